#include "animation/context.hpp"

#include "scene/joints.hpp"

namespace fwgl::animation {

Status Context::playJoint(Slot node, const dvec3& angles) {
    if (world->joint(node).angles == angles) return {};
    if (!joints_.resize(std::max<size_t>(joints_.size(), world->joints.endSlot()))) return outOfMemory();
    joints_[world->componentOf(node)] = {world->graph.handleOf(node), authoredAngles(node), angles};
    world->joint(node).angles = angles;
    return bend(*world, node);
}

dvec3 Context::authoredAngles(Slot node) const {
    const dvec3& angles = world->joint(node).angles;
    const Slot component = world->componentOf(node);
    if (component >= joints_.size()) return angles;
    const PlayedJoint& joint = joints_[component];
    return joint.node == world->graph.handleOf(node) && joint.played == angles ? joint.authored : angles;
}

bool Context::isIn(Slot scene, Slot node) const {
    const Space* space = world->graph.spaceOf[node];
    return (space ? space->scene : world->graph.rootOf(node)) == scene;
}

} // namespace fwgl::animation
