// SplitMix64, after Steele, Lea and Flood: the same numbers on every platform, and unrelated ones from neighbouring
// seeds.
#pragma once

#include <cstdint>

namespace fwgl {

/// The finaliser: each input bit affects every output bit.
constexpr uint64_t mixBits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Advances `state` by one step.
constexpr uint64_t nextRandomBits(uint64_t& state) { return mixBits(state += 0x9e3779b97f4a7c15); }

} // namespace fwgl
