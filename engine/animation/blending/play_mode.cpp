#include "animation/blending/play_mode.hpp"

#include "animation/root_motion/pinned_root.hpp"

namespace fwgl::animation {

Status PlayMode::read(const Element& element) {
    bool moves = root == RootMode::motion;
    bool stays = root == RootMode::inPlace;
    FWGL_TRY(readAttribute(element, schema::play::rootMotion, moves));
    FWGL_TRY(readAttribute(element, schema::play::inPlace, stays));
    FWGL_TRY(readAttribute(element, schema::play::additive, isAdditive));
    if (moves && stays && element.has("rootMotion") && element.has("inPlace"))
        return element.withLocation(invalid({"It cannot both move the node, with rootMotion, and stay inPlace."}));
    if (moves && (!stays || element.has("rootMotion"))) root = RootMode::motion;
    else root = stays ? RootMode::inPlace : RootMode::played;
    return {};
}

Status PlayMode::mixAltered(AnimationContext& context, Mixer& mixer, Slot owner, ClipSample sample) const {
    const auto add = [&] { return isAdditive ? mixer.addAdditive(sample) : mixer.add(context.world->graph, sample); };
    if (root == RootMode::played) return add();
    FWGL_LET(pinned, pinnedClipOf(context, mixer, owner, *sample.clip, root));
    sample.clip = &pinned->unchanged;
    FWGL_TRY(add());
    sample.clip = &pinned->replaced;
    return add();
}

} // namespace fwgl::animation
