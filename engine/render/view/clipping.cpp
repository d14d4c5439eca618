#include "render/view/clipping.hpp"

#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// The normal is transformed by the cofactor matrix, which needs no inverse.
dvec4 equationOf(const ClipPlane& plane, const dmat4& matrix) {
    const dmat3 cofactors(areaVector(dvec3(0), matrix[1], matrix[2]), areaVector(dvec3(0), matrix[2], matrix[0]),
                          areaVector(dvec3(0), matrix[0], matrix[1]));
    const double handedness = glm::dot(cofactors[0], dvec3(matrix[0])) < 0 ? -1 : 1;
    const dvec3 normal = normalizeOr(cofactors * plane.normal, dvec3(0)) * handedness;
    return {normal, -glm::dot(normal, transformPoint(matrix, plane.point))};
}

/// The next node up that has planes, or 0. The node must have a row.
Slot clipperAbove(const Graph& graph, Slot node) {
    const Slot parent = graph.nodes[node].parent;
    return parent ? graph.spaceOf[parent]->inherited[graph.transforms[parent].row()].clipper : 0;
}

} // namespace

ClipEquations clipEquationsOf(const World& world, const Pass& pass, const BatchKey& key) {
    ClipEquations equations{};
    size_t count = 0;
    for (Slot node = key.clipper; count < key.clipPlaneCount; node = clipperAbove(world.graph, node)) {
        const PassSpace& shown = *std::ranges::find(pass.spaces, world.graph.spaceOf[node], &PassSpace::space);
        const dmat4 toEye = multiply(shown.toEye, matrixOf(shown.space->matrices[world.graph.transforms[node].row()]));
        for (const ClipPlane& plane : styleOf(world, node).clipPlanes) {
            if (count == key.clipPlaneCount) break;
            // A face that lies in the plane is kept whole, and not speckled by rounding.
            const double margin = 2e-6 * glm::length(transformPoint(toEye, plane.point));
            equations[count++] = equationOf(plane, toEye) + dvec4(0, 0, 0, margin);
        }
    }
    return equations;
}

bool isClipped(const World& world, const BatchKey& key, const dvec3& point) {
    size_t count = 0;
    for (Slot node = key.clipper; count < key.clipPlaneCount; node = clipperAbove(world.graph, node)) {
        const dmat4 toWorld = worldMatrix(world.graph, node);
        for (const ClipPlane& plane : styleOf(world, node).clipPlanes) {
            const double margin = 2e-6 * glm::distance(point, dvec3(toWorld[3]));
            if (count++ < key.clipPlaneCount && glm::dot(equationOf(plane, toWorld), dvec4(point, 1)) < -margin)
                return true;
        }
    }
    return false;
}

} // namespace fwgl
