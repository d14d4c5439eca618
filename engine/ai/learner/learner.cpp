#include "ai/learner/learner.hpp"

#include <cmath>

namespace fwgl::ai {
namespace {

/// Sums of these stay finite for longer than a game can run.
constexpr double mostReward = 1e30;

} // namespace

double Learner::worthOfNext(const Event& event) const {
    if (!event.nextState) return 0;
    const auto row = memory.row(*event.nextState);
    if (settings.method == Method::sarsa && event.nextAction) return row[*event.nextAction].utility;
    const double greatest = row[best(*event.nextState, memory.known).value_or(event.action)].utility;
    if (settings.method == Method::qLearning) return greatest;
    // SARSA was not told what came next, so it takes the average over what it would choose.
    double total = 0;
    for (size_t action = 0; action < row.size(); ++action) total += memory.known[action] ? row[action].utility : 0;
    return std::lerp(greatest, total / static_cast<double>(memory.known.count()), settings.epsilon);
}

Status Learner::observe(const Event& event) {
    if (std::isnan(event.reward) || std::abs(event.reward) > mostReward)
        return invalid({"The reward must be a finite number from -1e30 to 1e30, not ", event.reward, "."});
    FWGL_LET(row, memory.open(event.state));
    memory.known[event.action] = true;
    for (Experience& each : row) each.utility *= 1 - settings.forgetting;
    auto& [utility, count] = row[event.action];
    if (settings.method == Method::sum) utility += event.reward;
    else utility += settings.learningRate * (event.reward + settings.discount * worthOfNext(event) - utility);
    ++count;
    return {};
}

std::optional<size_t> Learner::best(Key state, const Actions& allowed) const {
    const auto row = memory.row(state);
    std::optional<size_t> found;
    for (size_t action = 0; action < row.size(); ++action) {
        if (allowed[action] && memory.known[action] && (!found || row[action].utility > row[*found].utility))
            found = action;
    }
    return found;
}

template <class Weight>
size_t Learner::draw(const Actions& candidates, Weight weightOf) {
    double total = 0;
    for (size_t action = 0; action < memory.actionCount(); ++action) total += candidates[action] ? weightOf(action) : 0;
    double left = random_.fraction() * total;
    size_t drawn = 0;
    // If rounding leaves something over, the last that has any weight takes it.
    for (size_t action = 0; action < memory.actionCount() && left >= 0; ++action) {
        if (!candidates[action] || weightOf(action) == 0) continue;
        drawn = action;
        left -= weightOf(action);
    }
    return drawn;
}

std::optional<size_t> Learner::choose(Key state, const Actions& allowed) {
    const std::optional<size_t> first = best(state, allowed);
    if (!first) return {};
    const Actions candidates = allowed & memory.known;
    if (random_.fraction() < settings.epsilon) return draw(candidates, [](size_t) { return 1.0; });
    const auto row = memory.row(state);
    const double greatest = row[*first].utility;
    if (settings.method == Method::sum && greatest > 0)
        return draw(candidates, [&](size_t action) { return std::max(row[action].utility, 0.0); });
    return draw(candidates, [&](size_t action) { return row[action].utility == greatest ? 1.0 : 0.0; });
}

} // namespace fwgl::ai
