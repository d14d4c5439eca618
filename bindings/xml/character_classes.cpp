// tinyxml2 calls these two functions of the C library for nearly every character. A side module would import them from
// the main module, so they are defined here, for the "C" locale, where the linker can inline them.
#include <cctype>

extern "C" {

int isalpha(int c) { return static_cast<int>((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')); }

int isspace(int c) { return static_cast<int>(c == ' ' || (c >= '\t' && c <= '\r')); }
}
