// Learns which action pays in which state, from events that a game reports. docs/learning.md has the formulas.
#pragma once

#include <optional>

#include "ai/learner/memory.hpp"
#include "ai/learner/random.hpp"

namespace fwgl::ai {

enum class Method : uint8_t { sum, qLearning, sarsa };

/// Each number is from 0 to 1.
struct Settings {
    Method method = Method::sum;
    double epsilon = 0.1;
    double learningRate = 0.1;
    double discount = 0.9;
    double forgetting = 0;
};

struct Event {
    Key state = 0;
    size_t action = 0;
    double reward = 0;
    /// Absent at the end of an episode.
    std::optional<Key> nextState;
    std::optional<size_t> nextAction;
};

class Learner {
public:
    Learner(size_t actionCount, uint64_t seed) : memory(actionCount), random_(seed) {}

    Status observe(const Event& event);
    /// One of the allowed actions that it knows, if there are any.
    std::optional<size_t> choose(Key state, const Actions& allowed);
    /// The first of those with the greatest utility. It draws no random number.
    [[nodiscard]] std::optional<size_t> best(Key state, const Actions& allowed) const;

    StateSpace space;
    Settings settings;
    Memory memory;

private:
    [[nodiscard]] double worthOfNext(const Event& event) const;
    /// One of the candidates, each as likely as its weight.
    template <class Weight>
    size_t draw(const Actions& candidates, Weight weightOf);

    Random random_;
};

} // namespace fwgl::ai
