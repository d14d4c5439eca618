#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace fwgl::ai {

constexpr size_t maxFeatures = 64;

/// A state as a mixed-radix number with one digit for each feature, so no two states have the same key.
using StateKey = uint64_t;

/// The features that a game describes its states with.
class StateSpace {
public:
    /// Refuses a feature that would overflow a key.
    Status add(std::string_view name, double valueCount);

    [[nodiscard]] size_t featureCount() const { return features_.size(); }
    /// `values` has at least one value for each feature.
    [[nodiscard]] Result<StateKey> pack(std::span<const double> values) const;
    void unpack(StateKey key, std::span<double> values) const;

private:
    struct Feature {
        std::string name;
        uint32_t valueCount = 0;
        StateKey placeValue = 0;
    };

    std::vector<Feature> features_;
    uint64_t stateCount_ = 1;
};

/// Whether `value` is a whole number from `least` to `most`. NaN is not.
bool isWhole(double value, double least, double most);

} // namespace fwgl::ai
