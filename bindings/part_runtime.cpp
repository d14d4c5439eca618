// A part links its own copy of what it uses of libc, so that the main module need not hold it for every page. These
// take the place of the functions that cannot be copied as they are.
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-*): the names are libc's
extern "C" {

/// As in exchange.cpp.
void abort() { __builtin_trap(); }

/// The engine never exits, so no destructor of a static object is kept.
int __cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*module*/) { return 0; }

// libc's are weak symbols, which a side module exports, and the main module would then import. Each is one instruction.
void* memcpy(void* to, const void* from, size_t size) { return __builtin_memcpy(to, from, size); }
void* memmove(void* to, const void* from, size_t size) { return __builtin_memmove(to, from, size); }
void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
}
// NOLINTEND(bugprone-reserved-identifier,readability-*)
