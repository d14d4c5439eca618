// Between a node's own space and the world's.
#include <glm/gtc/quaternion.hpp>

#include "handles.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/transform/rotation.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::bindings {
namespace {

Result<dmat4> fromWorld(Slot node) {
    const dmat4 matrix = affineInverse(worldMatrix(world.graph, node));
    if (std::isfinite(matrix[3].x + matrix[3].y + matrix[3].z)) return matrix;
    return invalid({"A node that is scaled to 0, or is inside one, has no local space to convert to."});
}

/// Scratch: the point, which is replaced.
Status convertPoint(double handle, double toLocal) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_TRY(checkNumbers("point", std::span(scratch).first(3)));
    FWGL_LET(matrix, toLocal != 0 ? fromWorld(node) : worldMatrix(world.graph, node));
    const dvec3 point = transformPoint(matrix, {scratch[0], scratch[1], scratch[2]}) + 0.0;
    scratch = {point.x, point.y, point.z};
    return {};
}

bool isAimable(Slot node) { return world.kindOf(node) == Kind::camera || world.kindOf(node) == Kind::light; }

/// Scratch: its quaternion in world space, and then the direction that it faces.
Status getWorldOrientation(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const dmat3 basis = orientationOf(worldMatrix(world.graph, node));
    const dquat q = glm::quat_cast(basis);
    const dvec3 forward = (basis[2] * (isAimable(node) ? -1.0 : 1.0)) + 0.0;
    scratch = {q.x, q.y, q.z, q.w, forward.x, forward.y, forward.z};
    return {};
}

Status attachKeepingWorld(double parentHandle, double childHandle) {
    FWGL_LET(parent, nodeAt(parentHandle));
    FWGL_LET(child, nodeAt(childHandle));
    const Slot former = world.graph.nodes[child].parent;
    if (former == parent) return attach(world, parent, child);
    FWGL_LET(change, fromWorld(parent));
    if (former) change = multiply(change, worldMatrix(world.graph, former));
    if (change == dmat4(1)) return attach(world, parent, child);

    const dmat4 before = localMatrix(world.graph, child);
    const Aim aim = isAimable(child) ? world.aim(child) : Aim();
    // This comes first since it can be undone, as a move to another parent cannot.
    FWGL_TRY(setMatrix(world, child, multiply(change, before)));
    Status status = attach(world, parent, child);
    if (!status) FWGL_TRY(setMatrix(world, child, before));
    if (aim.target)
        setAim(world, child,
               status ? Aim{transformPoint(change, *aim.target), transformDirection(change, aim.up)} : aim);
    return status;
}

} // namespace

EMSCRIPTEN_BINDINGS(spaces) {
    expose<convertPoint>("convertPoint");
    expose<getWorldOrientation>("getWorldOrientation");
    expose<attachKeepingWorld>("attachKeepingWorld");
}

} // namespace fwgl::bindings
