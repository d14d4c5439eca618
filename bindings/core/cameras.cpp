#include "render/view/camera_matrices.hpp"
#include "render/view/framing.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/spaces/update.hpp"
#include "views.hpp"

namespace fwgl::bindings {
namespace {

/// Scratch: the viewport, and afterwards the view or the projection matrix. With a camera, `scene` may be any node.
Status getCameraMatrix(double scene, double camera, double isProjection) {
    FWGL_LET(viewSettings, viewSettingsOf(scene, camera));
    if (!viewSettings.camera && !activeCamera(world, viewSettings.scene))
        FWGL_TRY(updateSpaces(world, viewSettings.scene));
    FWGL_LET(matrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    std::copy_n(&(isProjection != 0 ? matrices.projection : matrices.toEye)[0].x, scratch.size(), scratch.begin());
    return {};
}

dvec3 scratchVector(size_t at) { return {scratch[at], scratch[at + 1], scratch[at + 2]}; }

/// Scratch: the first four members of a FramingRequest, and afterwards the Framing.
Status getFraming(double topHandle, double cameraHandle, double turntable, double recenter) {
    FWGL_LET(top, nodeAt(topHandle));
    FWGL_LET(camera, nodeAt(cameraHandle));
    const FramingRequest request{.back = scratchVector(0),
                                 .up = scratchVector(3),
                                 .tanHalf = {scratch[6], scratch[7]},
                                 .extra = {scratchVector(8), scratchVector(11)},
                                 .camera = camera,
                                 .turntable = turntable != 0,
                                 .recenter = recenter != 0,
                                 .isOrthographic = world.camera(camera).projection == Projection::orthographic};
    FWGL_LET(framing, frameSubtree(world, top, request));
    const auto& [center, radius, distance, halfSize] = framing;
    scratch = {center.x, center.y, center.z, radius, distance, halfSize.x, halfSize.y};
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(cameras) {
    expose<getCameraMatrix>("getCameraMatrix");
    expose<getFraming>("getFraming");
}

} // namespace fwgl::bindings
