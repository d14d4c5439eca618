#include "ai/learner/state_space.hpp"

#include <cmath>

namespace fwgl::ai {

bool isWhole(double value, double least, double most) {
    return value >= least && value <= most && value == std::floor(value);
}

Status StateSpace::add(std::string_view name, double valueCount) {
    if (!isWhole(valueCount, 1, UINT32_MAX)) {
        return invalid({"The feature ", quoted(name), " must have a whole number of values, from 1 to ", UINT32_MAX,
                        ", not ", valueCount, "."});
    }
    if (features_.size() == maxFeatures)
        return fail(ErrorCode::limitExceeded, {"A learner has at most ", maxFeatures, " features."});
    const auto count = static_cast<uint32_t>(valueCount);
    if (stateCount_ > UINT64_MAX / count) {
        return fail(ErrorCode::limitExceeded,
                    {"With the feature ", quoted(name),
                     " there are too many states for a key of 64 bits. Use fewer features, or fewer values for each."});
    }
    features_.push_back({std::string(name), count, stateCount_});
    stateCount_ *= count;
    return {};
}

Result<StateKey> StateSpace::pack(std::span<const double> values) const {
    StateKey key = 0;
    for (size_t i = 0; i < features_.size(); ++i) {
        const auto& [name, valueCount, placeValue] = features_[i];
        if (!isWhole(values[i], 0, valueCount - 1)) {
            return invalid({"The feature ", quoted(name), " must be a whole number from 0 to ", valueCount - 1,
                            ", not ", values[i], "."});
        }
        key += static_cast<StateKey>(values[i]) * placeValue;
    }
    return key;
}

void StateSpace::unpack(StateKey key, std::span<double> values) const {
    for (size_t i = 0; i < features_.size(); ++i)
        values[i] = static_cast<double>(key / features_[i].placeValue % features_[i].valueCount);
}

} // namespace fwgl::ai
