#pragma once

#include <bitset>

#include "ai/learner/state_space.hpp"
#include "core/hash_index.hpp"

namespace fwgl::ai {

constexpr size_t mostActions = 256;

using Actions = std::bitset<mostActions>;

/// What is known of one action in one state.
struct Experience {
    double utility = 0;
    double count = 0;
};

/// A row of experience for each state that has been met, so unvisited states cost nothing.
class Memory {
public:
    explicit Memory(size_t actionCount = 0) : actionCount_(actionCount) {}

    [[nodiscard]] size_t actionCount() const { return actionCount_; }
    [[nodiscard]] size_t stateCount() const { return keys_.size(); }
    /// All zeros for a state that has not been met. It is good until the next `open`.
    [[nodiscard]] std::span<const Experience> row(Key state) const;
    /// Adds the row if it is new.
    Result<std::span<Experience>> open(Key state);

    /// A flag for each action that is known; then for each state its features' values, its utilities and its counts.
    [[nodiscard]] Result<Buffer<double>> write(const StateSpace& space) const;
    static Result<Memory> read(std::span<const double> numbers, const StateSpace& space, size_t actionCount);

    /// Those that have been seen done.
    Actions known;

private:
    /// Counted from 1, or 0.
    [[nodiscard]] uint32_t find(Key state) const;
    Status readRow(std::span<const double> numbers, const StateSpace& space);

    size_t actionCount_;
    Buffer<Key> keys_;
    Buffer<Experience> rows_;
    HashIndex index_;
};

} // namespace fwgl::ai
