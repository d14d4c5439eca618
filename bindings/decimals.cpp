// Takes the place of core/decimals.cpp, whose libraries are a large download. JavaScript has the same conversions.
#include "core/decimals.hpp"

#include <emscripten/em_js.h>

#include <array>

// clang-format off
// NOLINTBEGIN: the bodies are JavaScript
EM_JS(double, readInScript, (const char* start, size_t length), {
    let text = "";
    for (let at = start; at < start + length; at++) text += String.fromCharCode(HEAPU8[at]);
    return Number(text);
});

EM_JS(size_t, writeInScript, (double number, int digits, char* start), {
    const text = String(Number(number.toPrecision(digits)));
    for (let i = 0; i < text.length; i++) HEAPU8[start + i] = text.charCodeAt(i);
    return text.length;
});
// NOLINTEND
// clang-format on

namespace fwgl {

double readDecimal(std::string_view text) { return readInScript(&text.front(), text.size()); }

std::string writeDecimal(double number, int digits) {
    std::array<char, 32> text{};
    return {text.data(), writeInScript(number, digits, text.data())};
}

} // namespace fwgl
