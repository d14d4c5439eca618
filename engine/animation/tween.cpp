#include "animation/tween.hpp"

namespace fwgl::animation {
namespace {

constexpr const char* easings = "ease linear in out back bounce";
enum class Easing : uint8_t { ease, linear, in, out, back, bounce };

/// A fall and three bounces, each with half the speed of the last, and so a quarter of its height.
double bounce(double part) {
    double time = part * 2.75;
    if (time < 1) return time * time;
    time -= 1;
    double half = 0.5;
    while (half > 0.125 && time > half * 2) {
        time -= half * 2;
        half /= 2;
    }
    return 1 - (time * ((2 * half) - time));
}

double eased(Easing easing, double part) {
    const double left = 1 - part;
    switch (easing) {
    case Easing::linear: return part;
    case Easing::in: return part * part;
    case Easing::out: return 1 - (left * left);
    // It goes a tenth too far, and comes back.
    case Easing::back: return 1 - (left * left * ((2.7 * left) - 1.7));
    case Easing::bounce: return bounce(part);
    default: return ease(part);
    }
}

bool isRotation(const Target& target) {
    return target.type == Target::Type::rotation ||
           (target.type == Target::Type::ofNode && allProperties()[target.index].name == "rotation");
}

} // namespace

Status Tween::addChanges(Context& context, Slot node, const Named& wanted) {
    FWGL_LET(aspect, findAspect(context, node, wanted.name));
    Result<dvec4> to = aspect.parse(wanted.value);
    if (!to) return to.status().within({wanted.name});
    if (aspect.quantity == Quantity::quaternion)
        *to = std::bit_cast<vec4>(normalized(std::bit_cast<Float4>(vec4(*to))));
    for (Target target : aspect.targets) {
        // As the property, so that the angles read back as they are set, and can go past a whole turn.
        if (aspect.quantity == Quantity::degrees) {
            const auto index = static_cast<uint32_t>(findProperty(Kind::group, "rotation") - allProperties().data());
            target = {target.node, index, Target::Type::ofNode};
        }
        if (!changes_.push({target, aspect.isDiscrete(), *to})) return outOfMemory();
    }
    return {};
}

Status Tween::read(Context& context, Slot node, const Clause& clause, Warnings& warnings) {
    FWGL_TRY(clause.check(warnings));
    duration = 1;
    loops = false;
    FWGL_TRY(clause.read("seconds", duration, notNegative));
    FWGL_TRY(clause.read("delay", delay_, notNegative));
    FWGL_TRY(clause.read("easing", easings, easing_));
    FWGL_TRY(clause.read("loop", loops));
    FWGL_TRY(clause.read("back", returns_));
    if (returns_) duration *= 2;
    for (const Clause& values : clause.children) {
        for (const Named& wanted : values.attributes) FWGL_TRY(clause.at(addChanges(context, node, wanted)));
    }
    if (changes_.empty()) return clause.at(invalid({"It needs values to go to, such as { position: [0, 1, 0] }."}));
    return {};
}

Status Tween::advance(Context& context, double seconds) {
    const double waited = std::min(delay_, seconds);
    delay_ -= waited;
    if (delay_ > 0 || !tick(context, std::max(seconds - waited, duration == 0 ? 1.0 : 0.0))) return {};
    double part = state == State::ended ? 1 : time / duration;
    const bool isReturning = returns_ && part > 0.5;
    if (returns_) part = 1 - std::abs(1 - (2 * part));
    const double way = part == 0 || part == 1 ? part : eased(Easing{easing_}, part);
    for (Change& change : changes_) {
        if (!hasBegun_) {
            change.before = Snapshot::of(context, change.target);
            change.from = change.before.form == Snapshot::Form::unset ? change.to : readTarget(context, change.target);
        }
        if (isReturning && change.hasHome) change.from = change.home;
        dvec4 value = way == 1 ? change.to : glm::mix(change.from, change.to, change.isDiscrete ? 0 : way);
        if (change.target.type == Target::Type::rotation) {
            const auto floats = [](const dvec4& q) { return std::bit_cast<Float4>(vec4(q)); };
            value = std::bit_cast<vec4>(slerp(floats(change.from), floats(change.to), static_cast<float>(way)));
        }
        FWGL_TRY(writeTarget(context, change.target, value));
    }
    hasBegun_ = true;
    if (state == State::ended) stop(context, 0);
    return {};
}

void Tween::yieldTo(Context& context, Tween& later) {
    // So that a button which is pressed twice still comes back to its own size.
    for (Change& other : later.changes_) {
        const Change* own = std::ranges::find(changes_, other.target, &Change::target);
        if (own == changes_.end() || !returns_ || !later.returns_ || !(hasBegun_ || own->hasHome)) continue;
        other.hasHome = true;
        other.home = own->hasHome ? own->home : own->from;
    }
    const auto isWanted = [&](const Change& own) {
        return std::ranges::any_of(later.changes_, [&](const Change& other) {
            return own.target == other.target || (isRotation(own.target) && isRotation(other.target));
        });
    };
    changes_.truncate(changes_.size() - std::ranges::remove_if(changes_, isWanted).size());
    if (changes_.empty()) stop(context, 0);
}

bool Tween::listRest(Buffer<Snapshot>& snapshots) const {
    return !hasBegun_ || std::ranges::all_of(changes_, [&](const Change& each) { return snapshots.push(each.before); });
}

} // namespace fwgl::animation
