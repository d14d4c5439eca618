#include "scene/spaces/layout.hpp"

#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

constexpr uint32_t minHolesToCompact = 1024;

/// Counts the visible nodes of a subtree, or with `only`, the nodes that are in that space.
uint32_t countVisible(const Graph& graph, Slot top, const Space* only = nullptr) {
    uint32_t count = 0;
    for (Traversal walk(graph, top); walk; walk.step()) {
        const Slot node = walk.node();
        if (only ? graph.spaceOf[node] == only : node == top || graph.nodes[node].visible) ++count;
        else walk.skipChildren();
    }
    return count;
}

void assignRow(Graph& graph, Space& space, Slot node) {
    Transform& transform = graph.transforms[node];
    const bool isAnchor = node == space.anchor;
    const uint32_t parent = isAnchor ? 0 : graph.transforms[graph.nodes[node].parent].row();
    transform.setRow(space.addRow(node, parent, !isAnchor && space.isMirrored(parent) != transform.isMirrored()));
    graph.spaceOf[node] = &space;
}

void assignRows(Graph& graph, Space& space, Slot top) {
    for (Traversal walk(graph, top); walk; walk.step()) {
        if (graph.nodes[walk.node()].visible) assignRow(graph, space, walk.node());
        else walk.skipChildren();
    }
}

/// Moves the nodes of `from` into `to`, which must be empty, with its anchor set and enough rows reserved.
void moveRows(Graph& graph, const Space& from, Space& to) {
    for (Traversal walk(graph, to.anchor); walk; walk.step()) {
        if (graph.spaceOf[walk.node()] == &from) assignRow(graph, to, walk.node());
        else walk.skipChildren();
    }
}

} // namespace

Status makeAnchor(World& world, Slot node, Slot scene) {
    Graph& graph = world.graph;
    Space* former = graph.spaceOf[node];
    const uint32_t count = countVisible(graph, node);
    const uint32_t others = former ? former->endRow - former->holeCount - countVisible(graph, node, former) : count;
    // The larger part keeps the tables, here and on the GPU, and the smaller one moves out.
    const bool stays = count > others;

    FWGL_LET(slot, world.spaces.add());
    Space* space = &world.spaces[slot];
    if (!space->reserve(std::min(count, others)) ||
        (stays && !former->reserve(count - std::min(count, former->endRow)))) {
        world.spaces.remove(slot);
        return outOfMemory();
    }
    space->slot = slot;
    space->scene = scene;
    space->matrices.set(0, {});
    removeFromSpace(world, node);
    if (stays) {
        space->anchor = former->anchor;
        moveRows(graph, *former, *space);
        space = former;
        space->removeAllRows();
        moveOrigin(*space, dvec3(0));
    }
    space->anchor = node;
    assignRows(graph, *space, node);
    world.scene(scene).spaces.push_back(slot);
    return {};
}

Status reserveRowsFor(Graph& graph, Slot top, Slot parent) {
    Space* space = graph.spaceOf[parent];
    if (!space) return {};
    compactIfSparse(graph, *space);
    return space->reserve(countVisible(graph, top)) ? Status() : outOfMemory();
}

void addToSpace(Graph& graph, Slot top) {
    if (Space* space = graph.spaceOf[graph.nodes[top].parent]) assignRows(graph, *space, top);
}

void removeFromSpace(World& world, Slot top) {
    Graph& graph = world.graph;
    if (!graph.spaceOf[top]) return;
    const Slot scene = graph.spaceOf[top]->scene;
    for (Traversal walk(graph, top); walk; walk.step()) {
        Space* space = std::exchange(graph.spaceOf[walk.node()], nullptr);
        if (!space) walk.skipChildren();
        else if (space->anchor == walk.node()) space->anchor = 0;
        else if (space->anchor) space->removeRow(graph.transforms[walk.node()].row());
    }
    std::erase_if(world.scene(scene).spaces, [&](Slot slot) {
        if (world.spaces[slot].anchor) return false;
        world.spaces.remove(slot);
        return true;
    });
}

void flipMirror(Graph& graph, Slot top) {
    Space* space = graph.spaceOf[top];
    if (!space || space->anchor == top) return;
    for (Traversal walk(graph, top); walk; walk.step()) {
        if (graph.spaceOf[walk.node()] != space) {
            walk.skipChildren();
            continue;
        }
        const uint32_t row = graph.transforms[walk.node()].row();
        space->blocks[row / blockRows].mirrored ^= bitOf(row);
        space->dirtyInstances.add(row);
    }
}

dmat4 spaceToWorld(const Graph& graph, const Space& space) {
    dmat4 matrix = worldMatrix(graph, space.anchor);
    matrix[3] = dvec4(transformPoint(matrix, space.origin), 1);
    return matrix;
}

void moveOrigin(Space& space, const dvec3& origin) {
    space.origin = origin;
    space.matrices.set(0, {{vec4(1, 0, 0, -origin.x), vec4(0, 1, 0, -origin.y), vec4(0, 0, 1, -origin.z)}});
    for (uint32_t at = 0; at < space.blockCount(); ++at) space.dirtyTransforms.setWord(at, space.blocks[at].used);
    space.dirtyInstances.add(0);
}

void compactIfSparse(Graph& graph, Space& space) {
    if (space.holeCount < std::max(minHolesToCompact, space.endRow / 2)) return;
    space.removeAllRows();
    moveRows(graph, space, space);
}

} // namespace fwgl
