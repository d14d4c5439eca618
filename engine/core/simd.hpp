// Four floats at a time. The compilers' vector extension gives wasm SIMD, SSE or NEON from one source.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace fwgl::simd {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

/// Needs no alignment.
inline Float4 load(const void* from) {
    Float4 value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
inline void store(void* to, Float4 value) { std::memcpy(to, &value, sizeof value); }

inline Float4 splat(float value) { return Float4{value, value, value, value}; }

/// Lanes 0-3 are those of `a`, and 4-7 those of `b`.
template <int X, int Y, int Z, int W>
Float4 shuffle(Float4 a, Float4 b) {
    return __builtin_shufflevector(a, b, X, Y, Z, W);
}
template <int X, int Y, int Z, int W>
Float4 shuffle(Float4 a) {
    return shuffle<X, Y, Z, W>(a, a);
}
template <int Lane>
Float4 lane(Float4 a) {
    return shuffle<Lane, Lane, Lane, Lane>(a);
}

inline Float4 mask(Float4 a, Int4 bits) { return std::bit_cast<Float4>(std::bit_cast<Int4>(a) & bits); }
inline Float4 abs(Float4 a) { return mask(a, Int4{INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}); }
inline Float4 min(Float4 a, Float4 b) { return b < a ? b : a; }
inline Float4 max(Float4 a, Float4 b) { return a < b ? b : a; }

/// The sum of the four lanes, in every lane.
inline Float4 sum(Float4 a) {
    const Float4 pairs = a + shuffle<1, 0, 3, 2>(a);
    return pairs + shuffle<2, 3, 0, 1>(pairs);
}

/// Hides `constants` from the optimiser. V8 rebuilds a vector constant at each use, which takes four instructions,
/// while a loaded vector stays in its register for a whole loop.
template <class T>
const T& opaque(const T& constants) {
    const T* pointer = &constants;
    asm("" : "+r"(pointer));
    return *pointer;
}

inline bool any(Int4 condition) {
    using Long2 = int64_t __attribute__((vector_size(16)));
    const auto halves = std::bit_cast<Long2>(condition);
    return (halves[0] | halves[1]) != 0;
}

} // namespace fwgl::simd
