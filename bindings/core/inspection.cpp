#include "render/view/camera_matrices.hpp"
#include "render/view/diagnosis.hpp"
#include "render/view/picking.hpp"
#include "views.hpp"

namespace fwgl::bindings {
namespace {

/// Outbox: the path from the node that was hit up to the scene. Scratch: the rest of the RayHit, and its
/// triangle again, or -1 for a line or a point.
Status sendHit(Slot scene, Result<RayHit> found) {
    FWGL_LET(hit, std::move(found));
    const auto& [node, point, normal, uv, distance, triangle] = hit;
    scratch = {point.x,  point.y, point.z, normal.x, normal.y,
               normal.z, uv.x,    uv.y,    distance, static_cast<double>(triangle)};
    const bool isMark = node != 0 && world.meshes[world.graph.shapes[node].mesh].data.topology != Topology::triangles;
    scratch[10] = isMark ? -1 : scratch[9];
    return sendPath(scene, node);
}

/// Scratch, from 8: the handles of `within` and `ignored`, which may be 0, and then the rest of the RayFilter.
Result<RayFilter> readFilter() {
    FWGL_LET(within, scratch[8] != 0 ? nodeAt(scratch[8]) : Slot{0});
    FWGL_LET(ignored, scratch[9] != 0 ? nodeAt(scratch[9]) : Slot{0});
    return RayFilter{within, ignored, scratch[10] != 0, static_cast<Marks>(scratch[11]), scratch[12]};
}

Status setHasListeners(double handle, double hasListeners) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(annotations, world.annotations.findOrAdd(node));
    annotations->hasListeners = hasListeners != 0;
    return {};
}

/// Scratch: the ray's origin and direction, and a filter.
Status cast(double handle, double maxDistance) {
    FWGL_LET(scene, nodeAt(handle));
    FWGL_TRY(checkNumbers("The ray's origin and direction", std::span(scratch).first(6)));
    const Ray ray{{scratch[0], scratch[1], scratch[2]},
                  normalizeOr({scratch[3], scratch[4], scratch[5]}, dvec3(0)),
                  0,
                  maxDistance};
    if (ray.direction == dvec3(0)) return invalid({"The ray's direction cannot be (0, 0, 0)."});
    FWGL_LET(filter, readFilter());
    return sendHit(scene, castRay(world, scene, ray, filter));
}

Status pickAt(double scene, double camera, double x, double y) {
    FWGL_LET(viewSettings, viewSettingsOf(scene, camera));
    FWGL_LET(filter, readFilter());
    return sendHit(viewSettings.scene, pick(world, viewSettings, {x, y}, filter));
}

/// For after `pickAt`, which brings the scene's spaces up to date. Scratch: the Ray that it cast.
Status getPickRay(double scene, double camera, double x, double y) {
    FWGL_LET(viewSettings, viewSettingsOf(scene, camera));
    FWGL_LET(matrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    const auto [origin, direction, near, far] = matrices.rayThrough({(x * 2) - 1, 1 - (y * 2)});
    scratch = {origin.x, origin.y, origin.z, direction.x, direction.y, direction.z, near, far};
    return {};
}

Status diagnoseFrom(double scene, double camera, double topHandle) {
    FWGL_LET(viewSettings, viewSettingsOf(scene, camera));
    FWGL_LET(top, nodeAt(topHandle));
    FWGL_LET(text, diagnose(world, viewSettings, top));
    return (Outbox() << text).send();
}

} // namespace

EMSCRIPTEN_BINDINGS(inspection) {
    expose<setHasListeners>("setHasListeners");
    expose<cast>("castRay");
    expose<pickAt>("pick");
    expose<getPickRay>("getPickRay");
    expose<diagnoseFrom>("diagnose");
}

} // namespace fwgl::bindings
