// Tabular reinforcement learning (summed rewards, Q-learning or SARSA) with an epsilon-greedy policy. docs/learning.md
// has the formulas.
#pragma once

#include <optional>

#include "ai/learner/q_table.hpp"
#include "ai/learner/random.hpp"

namespace fwgl::ai {

enum class Algorithm : uint8_t { sum, qLearning, sarsa };

/// Each number is from 0 to 1.
struct Hyperparameters {
    Algorithm method = Algorithm::sum;
    double epsilon = 0.1;
    double learningRate = 0.1;
    double discount = 0.9;
    double forgetting = 0;
};

struct Experience {
    StateKey state = 0;
    size_t action = 0;
    double reward = 0;
    /// Absent at the end of an episode.
    std::optional<StateKey> nextState;
    std::optional<size_t> nextAction;
};

class Learner {
public:
    Learner(size_t actionCount, uint64_t seed) : memory(actionCount), random_(seed) {}

    Status observe(const Experience& experience);
    /// The policy's choice among the actions that are both allowed and known, if there are any.
    std::optional<size_t> choose(StateKey state, const ActionMask& allowed);
    /// The greedy action: the first of those with the greatest utility. It draws no random number.
    [[nodiscard]] std::optional<size_t> best(StateKey state, const ActionMask& allowed) const;

    StateSpace space;
    Hyperparameters settings;
    QTable memory;

private:
    [[nodiscard]] double nextStateValue(const Experience& experience) const;
    /// Picks a candidate with a probability proportional to its weight.
    template <class Weight>
    size_t sample(const ActionMask& candidates, Weight weightOf);

    Random random_;
};

} // namespace fwgl::ai
