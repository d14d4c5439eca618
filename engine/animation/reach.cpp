#include "animation/reach.hpp"

#include "animation/chain.hpp"
#include "animation/target.hpp"
#include "core/limits.hpp"
#include "scene/joints.hpp"
#include "scene/nodes.hpp"
#include "scene/transform.hpp"

namespace fwgl::animation {
namespace {

Status readPoint(const Clause& clause, std::string_view name, dvec3& point) {
    if (!clause.has(name)) return {};
    Result<Value> value = parseValue({.type = ValueType::triple}, clause.text(name));
    if (value) point = value->numbers;
    return clause.at(value.status().within({name}));
}

} // namespace

Status Reach::read(World& world, Slot node, const Clause& clause, Warnings& warnings) {
    FWGL_TRY(clause.check(warnings));
    if (!clause.has("point")) FWGL_TRY(clause.require("target"));
    FWGL_TRY(readPoint(clause, "tip", tip_));
    FWGL_TRY(readPoint(clause, "point", point_));
    node_ = node;
    goalId_ = clause.text("target").substr(0, limits::nameBytes);
    const Slot from = findReferenced(world, *findReferenceType("reach", "from"), node, clause.text("from"));
    NameList names;
    bool hasJoints = false;
    for (Slot above = node; above && !outermost_; above = world.graph.nodes[above].parent) {
        if (world.kindOf(above) != Kind::joint) continue;
        hasJoints = true;
        names.add(nameOf(world, above));
        if (above == from) outermost_ = world.graph.handleOf(above);
    }
    if (clause.has("from") && !outermost_)
        return clause.at(names.notFound("joint above it called", clause.text("from")));
    if (!hasJoints) return clause.at(fail(ErrorCode::unknownName, {"The node is in no joint, so nothing can bend."}));
    if (goalId_.empty()) return {};
    // Only a warning, since the goal may be found once the node is in a scene.
    if (const Status found = clause.at(findGoal(world)); !found)
        warnings.add(found.error().code, {found.error().message});
    return {};
}

Status Reach::findGoal(World& world) {
    const Slot root = world.graph.rootOf(node_);
    searchedFrom_ = world.graph.handleOf(root);
    const ReferenceType* type = findReferenceType("reach", "target");
    FWGL_LET(declarations, world.declarationsOf(node_));
    // If there are several, the last one applies.
    for (const Declaration& declaration : declarations) {
        for (Reference& reference : declaration.references) {
            if (reference.type != type) continue;
            FWGL_LET(goal, resolve(world, node_, reference));
            goal_ = world.graph.handleOf(goal);
        }
    }
    return goal_ ? Status() : findPart(world, root, "node", goalId_).status();
}

Result<double> Reach::once(Context& context) const { return solve(context, point_, false); }

Status Reach::follow(Context& context) {
    const Graph& graph = context.world->graph;
    if (goalId_.empty()) return solve(context, point_, true).status();
    if (searchedFrom_ != graph.handleOf(graph.rootOf(node_))) std::ignore = findGoal(*context.world);
    if (!graph.holds(goal_)) return {};
    return solve(context, worldMatrix(graph, goal_.slot)[3], true).status();
}

Result<double> Reach::solve(Context& context, const dvec3& goal, bool isPlayback) const {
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
