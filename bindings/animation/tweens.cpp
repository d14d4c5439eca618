// To start a tween, web/lib/animation/tween.ts calls addTweenValue for each property, and then startTween.
#include "animation/animation_system.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

using namespace animation;

TweenValues tweenValues;
size_t tweensTaken = 0;

/// Interns a property's name, so that later calls can pass `number` instead. Inbox: the name.
Status nameTweenProperty(double number) {
    const Inbox name;
    return tweenValues.setName(static_cast<size_t>(number), name.text());
}

/// The end value is `count` numbers in the scratch array or, if `count` is 0, text in the inbox. Returns 0 if the
/// numbers cannot be used as they are, and must be sent again as text.
Result<double> addTweenValue(double handle, double name, double count, double isFirst) {
    FWGL_LET(node, nodeAt(handle));
    AnimationContext& context = AnimationSystem::of(world).context;
    if (isFirst != 0) tweenValues.endValues.clear();
    if (count == 0) {
        FWGL_TRY(tweenValues.addText(context, node, static_cast<size_t>(name), Inbox().text()));
        return 1.0;
    }
    FWGL_LET(isAdded, tweenValues.addNumbers(context, node, static_cast<size_t>(name),
                                             {scratch.data(), static_cast<size_t>(count)}));
    return isAdded ? 1.0 : 0.0;
}

/// In `flags`, bit 0 is yoyo, bit 1 is loop, and the rest are the Easing. Returns the number of finished tweens.
Result<double> startTween(double handle, double id, double seconds, double delay, double flags) {
    FWGL_LET(node, nodeAt(handle));
    AnimationContext& context = AnimationSystem::of(world).context;
    const auto bits = static_cast<uint32_t>(flags);
    const Tweens::Timing timing{seconds, delay, static_cast<Easing>(bits >> 2U), (bits & 2U) != 0, (bits & 1U) != 0};
    FWGL_TRY(context.tweens.start(context, node, static_cast<uint32_t>(id), timing, tweenValues.endValues));
    return static_cast<double>(context.tweens.finished.size());
}

Result<double> hasTween(double handle, double id) {
    FWGL_LET(node, nodeAt(handle));
    return AnimationSystem::of(world).context.tweens.has(node, static_cast<uint32_t>(id)) ? 1.0 : 0.0;
}

/// Moves as many finished tweens' ids as fit to the scratch array, and returns their count.
double takeFinishedTweens() {
    Buffer<uint32_t>& finished = AnimationSystem::of(world).context.tweens.finished;
    const size_t count = std::min(finished.size() - tweensTaken, scratch.size());
    std::copy_n(finished.begin() + tweensTaken, count, scratch.begin());
    tweensTaken += count;
    if (tweensTaken == finished.size()) {
        finished.clear();
        tweensTaken = 0;
    }
    return static_cast<double>(count);
}

/// Returns whether a subtree has any animation that a program could be awaiting. Outbox, if so: the handle of each
/// player that has one, and the negated id of each tween.
Result<double> listAwaited(double handle) {
    FWGL_LET(top, nodeAt(handle));
    AnimationSystem& animationSystem = AnimationSystem::of(world);
    Outbox out;
    bool hasAny = false;
    const auto add = [&](double number) {
        out << number;
        hasAny = true;
    };
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (!world.graph.nodes[walk.node()].hasAnimation) continue;
        animationSystem.context.tweens.forEachId(walk.node(), [&](uint32_t id) { add(-static_cast<double>(id)); });
        if (Animator* animator = animationSystem.animators.find(walk.node())) {
            animator->forEachPlayer([&](const auto& player) {
                if (player->handle) add(player->handle.pack());
            });
        }
    }
    if (hasAny) FWGL_TRY(out.send());
    return hasAny ? 1.0 : 0.0;
}

} // namespace

EMSCRIPTEN_BINDINGS(tweens) {
    expose<nameTweenProperty>("nameTweenProperty");
    expose<addTweenValue>("addTweenValue");
    expose<startTween>("startTween");
    expose<hasTween>("hasTween");
    expose<takeFinishedTweens>("takeFinishedTweens");
    expose<listAwaited>("listAwaited");
}

} // namespace fwgl::bindings
