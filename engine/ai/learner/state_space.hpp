#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace fwgl::ai {

constexpr size_t mostFeatures = 64;

/// A state, packed. Each feature is one digit of it, in a base of its own, so no two states have the same key.
using Key = uint64_t;

/// The features that a game describes its states with.
class StateSpace {
public:
    /// Refuses a feature that would make the keys too wide.
    Status add(std::string_view name, double valueCount);

    [[nodiscard]] size_t featureCount() const { return features_.size(); }
    /// `values` starts with one for each feature.
    [[nodiscard]] Result<Key> pack(std::span<const double> values) const;
    void unpack(Key key, std::span<double> values) const;

private:
    struct Feature {
        std::string name;
        uint32_t valueCount = 0;
        Key weight = 0;
    };

    std::vector<Feature> features_;
    uint64_t stateCount_ = 1;
};

/// Whether it is a whole number from `least` to `most`. NaN is not.
bool isWhole(double value, double least, double most);

} // namespace fwgl::ai
