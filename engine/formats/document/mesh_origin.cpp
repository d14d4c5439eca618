#include "formats/document/mesh_origin.hpp"

#include "core/numbers.hpp"
#include "formats/recenter.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {

Status moveOrigin(World& world, Slot node, const dvec3& origin) {
    if (origin == dvec3(0)) return {};
    const Graph& graph = world.graph;
    FWGL_TRY(translate(world, node, transformDirection(localMatrix(graph, node), origin)));
    for (Slot child = graph.nodes[node].firstChild; child; child = graph.nodes[child].next) {
        if (graph.transforms[child].has(Transform::isAimed)) {
            std::optional<dvec3>& target = world.aim(child).target;
            target = target.value_or(dvec3(0)) - origin;
        }
        FWGL_TRY(translate(world, child, -origin));
    }
    return {};
}

dvec3 originOfPositions(std::span<const double> positions) {
    Box bounds;
    for (size_t i = 0; i + 2 < positions.size(); i += 3) bounds.add({positions[i], positions[i + 1], positions[i + 2]});
    const dvec3 origin = Recenterer().originFor(bounds);
    // What the XML writer made of floats must read back as the same mesh at the same position.
    const auto isFloat = [](double number) { return parseNumber(formatNumber(static_cast<float>(number))) == number; };
    return origin == dvec3(0) || std::ranges::all_of(positions, isFloat) ? dvec3(0) : origin;
}

} // namespace fwgl
