#pragma once

#include <bitset>

#include "ai/learner/state_space.hpp"
#include "core/hash_index.hpp"

namespace fwgl::ai {

constexpr size_t maxActions = 256;

using ActionMask = std::bitset<maxActions>;

/// The estimated value of one action in one state, and how often it has been observed.
struct ActionValue {
    double utility = 0;
    double count = 0;
};

/// A sparse Q-table: only visited states have a row.
class QTable {
public:
    explicit QTable(size_t actionCount = 0) : actionCount_(actionCount) {}

    [[nodiscard]] size_t actionCount() const { return actionCount_; }
    [[nodiscard]] size_t stateCount() const { return keys_.size(); }
    /// All zeros for an unvisited state. Valid until the next `findOrAdd`.
    [[nodiscard]] std::span<const ActionValue> row(StateKey state) const;
    Result<std::span<ActionValue>> findOrAdd(StateKey state);

    /// A flag for each action that is known; then for each state its features' values, its utilities and its counts.
    [[nodiscard]] Result<Buffer<double>> write(const StateSpace& space) const;
    static Result<QTable> read(std::span<const double> numbers, const StateSpace& space, size_t actionCount);

    /// The actions that have been observed or taught. Only these are ever chosen.
    ActionMask known;

private:
    /// The state's row number from 1, or 0 if it has none.
    [[nodiscard]] uint32_t find(StateKey state) const;
    Status readRow(std::span<const double> numbers, const StateSpace& space);

    size_t actionCount_;
    Buffer<StateKey> keys_;
    Buffer<ActionValue> rows_;
    HashIndex index_;
};

} // namespace fwgl::ai
