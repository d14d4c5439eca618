#include "animation/ik/ik_constraint.hpp"

#include "animation/ik/ik_chain.hpp"
#include "animation/target.hpp"
#include "core/limits.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

Status readPoint(const Element& element, std::string_view name, dvec3& point) {
    if (!element.has(name)) return {};
    Result<Value> value = parseValue({.type = ValueType::triple}, element.text(name));
    if (value) point = value->numbers;
    return element.withLocation(value.status().within({name}));
}

} // namespace

Status IkConstraint::read(World& world, Slot node, const Element& element, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    if (!element.has("point")) FWGL_TRY(requireAttributes(element, "target"));
    FWGL_TRY(readPoint(element, "tip", tip_));
    FWGL_TRY(readPoint(element, "point", point_));
    node_ = node;
    goalId_ = element.text("target").substr(0, limits::nameBytes);
    const Slot from = findReferenced(world, *findReferenceType("reach", "from"), node, element.text("from"));
    NameList names;
    bool hasJoints = false;
    for (Slot above = node; above && !outermost_; above = world.graph.nodes[above].parent) {
        if (world.kindOf(above) != Kind::joint) continue;
        hasJoints = true;
        names.add(nameOf(world, above));
        if (above == from) outermost_ = world.graph.handleOf(above);
    }
    if (element.has("from") && !outermost_)
        return element.withLocation(names.notFound("joint above it called", element.text("from")));
    if (!hasJoints)
        return element.withLocation(fail(ErrorCode::unknownName, {"The node is in no joint, so nothing can bend."}));
    if (goalId_.empty()) return {};
    // Only a warning, since the goal may be found once the node is in a scene.
    if (const Status found = element.withLocation(findGoal(world)); !found)
        warnings.add(found.error().code, {found.error().message});
    return {};
}

Status IkConstraint::findGoal(World& world) {
    const Slot root = world.graph.rootOf(node_);
    searchedFrom_ = world.graph.handleOf(root);
    const ReferenceType* type = findReferenceType("reach", "target");
    FWGL_LET(components, world.componentsOf(node_));
    // If there are several, the last one applies.
    for (const Component& component : components) {
        for (Reference& reference : component.references) {
            if (reference.type != type) continue;
            FWGL_LET(goal, resolve(world, node_, reference));
            goal_ = world.graph.handleOf(goal);
        }
    }
    return goal_ ? Status() : findPart(world, root, "node", goalId_).status();
}

Result<double> IkConstraint::solveOnce(AnimationContext& context) const { return solve(context, point_, false); }

Status IkConstraint::follow(AnimationContext& context) {
    const Graph& graph = context.world->graph;
    if (goalId_.empty()) return solve(context, point_, true).status();
    if (searchedFrom_ != graph.handleOf(graph.rootOf(node_))) std::ignore = findGoal(*context.world);
    if (!graph.holds(goal_)) return {};
    return solve(context, worldMatrix(graph, goal_.slot)[3], true).status();
}

Result<double> IkConstraint::solve(AnimationContext& context, const dvec3& goal, bool isPlayback) const {
    World& world = *context.world;
    IkChain chain;
    FWGL_TRY(chain.build(world, node_, tip_, outermost_));
    const double distance = chain.solve(goal);
    for (const IkChain::Link& link : chain.links()) {
        dvec3 angles = world.joint(link.node).angles;
        angles[link.dofIndex] = link.angle;
        FWGL_TRY(isPlayback ? context.playJoint(link.node, angles) : setJointAngles(world, link.node, angles));
    }
    return distance;
}

} // namespace fwgl::animation
