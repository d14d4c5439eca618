#include "ai/learner/learner.hpp"

#include <cmath>

namespace fwgl::ai {

/// Sums of these stay finite for longer than a game can run.
constexpr double maxReward = 1e30;

double Learner::nextStateValue(const Experience& experience) const {
    if (!experience.nextState) return 0;
    const auto row = memory.row(*experience.nextState);
    if (settings.method == Algorithm::sarsa && experience.nextAction) return row[*experience.nextAction].utility;
    const double greatest = row[best(*experience.nextState, memory.known).value_or(experience.action)].utility;
    if (settings.method == Algorithm::qLearning) return greatest;
    // Without the next action, this is Expected SARSA: the mean utility under the epsilon-greedy policy.
    double total = 0;
    for (size_t action = 0; action < row.size(); ++action) total += memory.known[action] ? row[action].utility : 0;
    return std::lerp(greatest, total / static_cast<double>(memory.known.count()), settings.epsilon);
}

Status Learner::observe(const Experience& experience) {
    if (std::isnan(experience.reward) || std::abs(experience.reward) > maxReward)
        return invalid({"The reward must be a finite number from -1e30 to 1e30, not ", experience.reward, "."});
    FWGL_LET(row, memory.findOrAdd(experience.state));
    memory.known[experience.action] = true;
    for (ActionValue& each : row) each.utility *= 1 - settings.forgetting;
    auto& [utility, count] = row[experience.action];
    if (settings.method == Algorithm::sum) utility += experience.reward;
    else
        utility +=
            settings.learningRate * (experience.reward + settings.discount * nextStateValue(experience) - utility);
    ++count;
    return {};
}

std::optional<size_t> Learner::best(StateKey state, const ActionMask& allowed) const {
    const auto row = memory.row(state);
    std::optional<size_t> found;
    for (size_t action = 0; action < row.size(); ++action) {
        if (allowed[action] && memory.known[action] && (!found || row[action].utility > row[*found].utility))
            found = action;
    }
    return found;
}

template <class Weight>
size_t Learner::sample(const ActionMask& candidates, Weight weightOf) {
    double total = 0;
    for (size_t action = 0; action < memory.actionCount(); ++action) total += candidates[action] ? weightOf(action) : 0;
    double remaining = random_.uniform() * total;
    size_t chosen = 0;
    // Roulette-wheel selection. Any remainder from rounding goes to the last candidate that has weight.
    for (size_t action = 0; action < memory.actionCount() && remaining >= 0; ++action) {
        if (!candidates[action] || weightOf(action) == 0) continue;
        chosen = action;
        remaining -= weightOf(action);
    }
    return chosen;
}

std::optional<size_t> Learner::choose(StateKey state, const ActionMask& allowed) {
    const std::optional<size_t> first = best(state, allowed);
    if (!first) return {};
    const ActionMask candidates = allowed & memory.known;
    if (random_.uniform() < settings.epsilon) return sample(candidates, [](size_t) { return 1.0; });
    const auto row = memory.row(state);
    const double greatest = row[*first].utility;
    if (settings.method == Algorithm::sum && greatest > 0)
        return sample(candidates, [&](size_t action) { return std::max(row[action].utility, 0.0); });
    return sample(candidates, [&](size_t action) { return row[action].utility == greatest ? 1.0 : 0.0; });
}

} // namespace fwgl::ai
