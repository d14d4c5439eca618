#pragma once

#include "core/split_mix.hpp"

namespace fwgl::ai {

class Random {
public:
    explicit Random(uint64_t seed = 0) : state_(seed) {}

    /// From 0 up to, but not including, 1.
    double uniform() { return static_cast<double>(nextRandomBits(state_) >> 11) * 0x1p-53; }

private:
    uint64_t state_;
};

} // namespace fwgl::ai
