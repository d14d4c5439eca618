#pragma once

#include <cstdint>

namespace fwgl::ai {

/// Spreads every bit of a number over all of the result.
constexpr uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// SplitMix64: the same numbers on every platform, and unrelated ones from neighbouring seeds.
class Random {
public:
    explicit Random(uint64_t seed = 0) : state_(seed) {}

    /// From 0 up to, but not including, 1.
    double fraction() { return static_cast<double>(scramble(state_ += 0x9e3779b97f4a7c15) >> 11) * 0x1p-53; }

private:
    uint64_t state_;
};

} // namespace fwgl::ai
