#include "animation/context.hpp"

#include "scene/transform/joints.hpp"

namespace fwgl::animation {

Status AnimationContext::playJoint(Slot node, const dvec3& angles, uint32_t dofs) {
    const Handle handle = world->graph.handleOf(node);
    dvec3 played = restAngles(node);
    const bool isShown = world->joint(node).angles == angles;
    if (isShown && played == angles) return {};
    for (int i = 0; i < 3; ++i) {
        if (((dofs >> static_cast<uint32_t>(i)) & 1U) != 0) played[i] = angles[i];
    }
    if (!joints_.resize(std::max<size_t>(joints_.size(), world->joints.endSlot()))) return outOfMemory();
    joints_[world->dataSlotOf(node)] = {handle, authoredAngles(node), played};
    // If a clip also drives the joint, the action's result becomes the rest value that the clip restores.
    if (const uint32_t number = rests.find(*world, anglesTarget(handle))) {
        RestValues::Rest& rest = rests[number];
        rest.value = rest.snapshot.value = {played, 0};
        rest.shown = {angles, 0};
    }
    world->joint(node).angles = angles;
    return updateDofMatrix(*world, node);
}

dvec3 AnimationContext::restAngles(Slot node) {
    const AnimationTarget target = anglesTarget(world->graph.handleOf(node));
    const uint32_t number = rests.find(*world, target);
    if (!number) return world->joint(node).angles;
    rests.adoptEdit(*this, number, target);
    return rests[number].snapshot.value;
}

dvec3 AnimationContext::authoredAngles(Slot node) {
    const dvec3 angles = restAngles(node);
    const Slot dataSlot = world->dataSlotOf(node);
    if (dataSlot >= joints_.size()) return angles;
    const PlayedJoint& joint = joints_[dataSlot];
    return joint.node == world->graph.handleOf(node) && joint.played == angles ? joint.authored : angles;
}

bool AnimationContext::isIn(Slot scene, Slot node) const {
    const Space* space = world->graph.spaceOf[node];
    return (space ? space->scene : world->graph.rootOf(node)) == scene;
}

} // namespace fwgl::animation
