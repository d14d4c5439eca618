#pragma once

#include <bit>
#include <cstdint>

namespace fwgl {

/// An index into a store. Slot 0 is never used, and means "none".
using Slot = uint32_t;

/// A generational handle. A slot's generation changes with each object that it holds, so a stale handle matches
/// nothing. JavaScript gets it packed into one exact double:
///
///     | engine run: 6 | reuses of the slot: 22 | slot: 24 |
struct Handle {
    static constexpr uint32_t slotBits = 24;
    static constexpr uint32_t reuseBits = 22;
    static constexpr uint32_t runBits = 6;
    static constexpr Slot lastSlot = (1U << slotBits) - 1;

    Slot slot = 0;
    uint32_t generation = 0;

    bool operator==(const Handle&) const = default;
    explicit operator bool() const { return slot != 0; }

    [[nodiscard]] double pack() const { return static_cast<double>((int64_t{generation} << slotBits) | slot); }
    static Handle unpack(double packed) {
        // Adding 2^52 leaves the integer in the mantissa, which is faster than wasm's checked conversion.
        const uint64_t bits = std::bit_cast<uint64_t>(packed + 0x1p52) & ((uint64_t{1} << 52) - 1);
        return {static_cast<Slot>(bits) & lastSlot, static_cast<uint32_t>(bits >> slotBits)};
    }
};

namespace generation {

/// Set in a slot's generation while it holds nothing. No handle has this bit.
constexpr uint32_t vacant = 1U << 31;

/// The generation of new slots. It differs for each run of the engine in a page, so an earlier run's handles stay
/// invalid.
extern uint32_t first;

inline void startRun(uint32_t run) { first = (run % (1U << Handle::runBits)) << Handle::reuseBits; }

/// Marks a slot vacant. False if its generation has wrapped around: the slot must then be retired, or stale handles
/// would match again.
[[nodiscard]] inline bool vacate(uint32_t& generation) {
    generation = (generation + 1) | vacant;
    return (generation & ((1U << Handle::reuseBits) - 1)) != 0;
}

} // namespace generation
} // namespace fwgl
