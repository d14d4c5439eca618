// A tween is each of its values, and then its start. web/lib/animation/tween.ts is the other side.
#include "animation/animation_system.hpp"
#include "handles.hpp"

namespace fwgl::bindings {
namespace {

using namespace animation;

TweenValues tweenValues;
size_t tweensTaken = 0;

/// The inbox has a property's name.
Status nameTweenProperty(double number) {
    const Inbox name;
    return tweenValues.setName(static_cast<size_t>(number), name.text());
}

/// The value is `count` numbers of the scratch array, or with none, the inbox. It gives 0 for numbers that must come
/// again as text.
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

/// `flags` is the easing times 4, 2 to loop and 1 to come back. It gives the count of tweens that have finished.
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

/// Puts as many ids as fit in the scratch array, and gives their count.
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

/// Whether a program may be waiting for anything in a subtree. The outbox then has the handle of each player that it
/// holds, and the id of each tween, negated.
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
