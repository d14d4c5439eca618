#include "ai/learner/q_table.hpp"

#include <array>
#include <cmath>

#include "ai/learner/random.hpp"

namespace fwgl::ai {
namespace {

/// Far above what rewards can add up to, and low enough that a row's sum is finite.
constexpr double maxUtility = 1e100;

size_t hashOf(StateKey state) { return static_cast<size_t>(mixBits(state)); }

} // namespace

uint32_t QTable::find(StateKey state) const {
    return index_.find(hashOf(state), [&](uint32_t number) { return keys_[number - 1] == state; });
}

std::span<const ActionValue> QTable::row(StateKey state) const {
    static constexpr std::array<ActionValue, maxActions> zeros{};
    const uint32_t number = find(state);
    return {number ? &rows_[(number - 1) * actionCount_] : zeros.data(), actionCount_};
}

Result<std::span<ActionValue>> QTable::findOrAdd(StateKey state) {
    uint32_t number = find(state);
    if (!number) {
        number = static_cast<uint32_t>(keys_.size() + 1);
        if (!keys_.reserve(number) || !rows_.reserve(number * actionCount_) || !index_.add(hashOf(state), number))
            return outOfMemory();
        keys_.pushReserved(state);
        for (size_t action = 0; action < actionCount_; ++action) rows_.pushReserved({});
    }
    return std::span(&rows_[(number - 1) * actionCount_], actionCount_);
}

Result<Buffer<double>> QTable::write(const StateSpace& space) const {
    Buffer<double> numbers;
    if (!numbers.reserve(actionCount_ + keys_.size() * (space.featureCount() + 2 * actionCount_))) return outOfMemory();
    for (size_t action = 0; action < actionCount_; ++action) numbers.pushReserved(known[action]);
    std::array<double, maxFeatures> values{};
    for (const StateKey state : keys_) {
        space.unpack(state, values);
        for (size_t i = 0; i < space.featureCount(); ++i) numbers.pushReserved(values[i]);
        for (const ActionValue& each : row(state)) numbers.pushReserved(each.utility);
        for (const ActionValue& each : row(state)) numbers.pushReserved(each.count);
    }
    return numbers;
}

Status QTable::readRow(std::span<const double> numbers, const StateSpace& space) {
    FWGL_LET(state, space.pack(numbers));
    if (find(state)) return invalid({"It is there twice."});
    FWGL_LET(values, findOrAdd(state));
    for (size_t action = 0; action < actionCount_; ++action) {
        const double utility = numbers[space.featureCount() + action];
        const double count = numbers[space.featureCount() + actionCount_ + action];
        if (std::isnan(utility) || std::abs(utility) > maxUtility) return invalid({utility, " is not a utility."});
        if (!isWhole(count, 0, 0x1p53)) return invalid({count, " is not a count."});
        values[action] = {utility, count};
    }
    return {};
}

Result<QTable> QTable::read(std::span<const double> numbers, const StateSpace& space, size_t actionCount) {
    const size_t width = space.featureCount() + 2 * actionCount;
    if (numbers.size() < actionCount || (numbers.size() - actionCount) % width != 0)
        return invalid({"It ends in the middle of a state."});
    QTable memory(actionCount);
    for (size_t action = 0; action < actionCount; ++action) memory.known[action] = numbers[action] != 0;
    for (size_t at = actionCount, ordinal = 1; at < numbers.size(); at += width, ++ordinal)
        FWGL_TRY(memory.readRow(numbers.subspan(at, width), space).within({"State ", ordinal}));
    return memory;
}

} // namespace fwgl::ai
