#include "formats/document/part_order.hpp"

#include "scene/graph/nodes.hpp"

namespace fwgl {
namespace {

/// `placed` are some of the parent's children, sorted by index.
Status orderChildren(World& world, Slot parent, std::span<const PartPosition> placed) {
    for (const PartPosition& each : placed) FWGL_TRY(moveToEnd(world, parent, each.node));
    Buffer<Slot> others;
    for (Slot at = world.graph.nodes[parent].firstChild; at != placed[0].node; at = world.graph.nodes[at].next) {
        if (!others.push(at)) return outOfMemory();
    }
    for (size_t p = 0, o = 0; p < placed.size() || o < others.size();) {
        const bool isDue = p < placed.size() && (o == others.size() || placed[p].index <= static_cast<double>(p + o));
        FWGL_TRY(moveToEnd(world, parent, isDue ? placed[p++].node : others[o++]));
    }
    return {};
}

} // namespace

Status moveToEnd(World& world, Slot parent, Slot child) {
    const bool isCamera = world.kindOf(child) == Kind::camera;
    const uint64_t attachOrder = isCamera ? world.camera(child).attachOrder : 0;
    FWGL_TRY(attach(world, parent, child));
    if (isCamera) world.camera(child).attachOrder = attachOrder;
    return {};
}

Status orderParts(World& world, std::span<PartPosition> positions) {
    const auto parentOf = [&](const PartPosition& each) { return world.graph.nodes[each.node].parent; };
    std::ranges::sort(positions, {}, [&](const PartPosition& each) { return std::pair(parentOf(each), each.index); });
    while (!positions.empty()) {
        const Slot parent = parentOf(positions[0]);
        size_t count = 1;
        while (count < positions.size() && parentOf(positions[count]) == parent) ++count;
        FWGL_TRY(orderChildren(world, parent, positions.first(count)));
        positions = positions.subspan(count);
    }
    return {};
}

} // namespace fwgl
