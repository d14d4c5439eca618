#include "scene/components/shapes.hpp"
#include "handles.hpp"
#include "procedural/builder.hpp"
#include "procedural/frustum_camera.hpp"
#include "procedural/point_lists.hpp"
#include "procedural/surface.hpp"

namespace fwgl::bindings {
namespace {

/// Makes the node a draft until `finishShape`.
Status openShape(double handle) {
    FWGL_LET(node, nodeAt(handle));
    world.procedural(node).isDraft = true;
    return {};
}

Status finishShape(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return buildProcedural(world, node);
}

/// Outbox: for each list of points, its count and its numbers. The second property, the holes, has several lists.
Status listPoints(double handle, double index, double width) {
    FWGL_LET(node, nodeAt(handle));
    Outbox out;
    for (std::string_view text = world.procedural(node).pointList(index == 0 ? 0 : 1); !text.empty();) {
        const std::string_view list = index == 0 ? std::exchange(text, {}) : procedural::takeList(text);
        FWGL_LET(points, procedural::parsePoints(list, static_cast<size_t>(width)));
        if (!points.empty()) out << points.size();
        for (const dvec3& point : points) {
            for (int i = 0; i < width; ++i) out << point[i];
        }
    }
    return out.send();
}

Result<double> getFrustumCamera(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const Slot camera = procedural::cameraOf(world, node);
    return world.procedural(node).camera.slot ? handleOfNode(camera) : 0;
}

Status setFrustumCamera(double handle, double cameraHandle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(camera, nodeAt(cameraHandle));
    world.procedural(node).camera = world.graph.handleOf(camera);
    world.procedural(node).cameraName.clear();
    return {};
}

/// Gives a mesh the triangles and the texture coordinates of a plane, for an update to move.
Status startSurface(double handle, double columns, double rows) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(mesh, world.meshes.acquire(PrimitiveDescriptor{Primitive::plane, static_cast<uint32_t>(columns),
                                                            static_cast<uint32_t>(rows)}));
    Shape shape = world.graph.shapes[node];
    shape.mesh = mesh;
    setShape(world, node, shape);
    world.meshes.release(mesh);
    return {};
}

/// For straight after an update.
Status finishSurface(double handle, double columns) {
    FWGL_LET(node, nodeAt(handle));
    procedural::smoothSeams(world.meshes.dynamicAt(world.graph.shapes[node].mesh), static_cast<uint32_t>(columns) + 1);
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(shapes) {
    procedural::install(world);
    expose<openShape>("openShape");
    expose<finishShape>("finishShape");
    expose<listPoints>("listPoints");
    expose<getFrustumCamera>("getFrustumCamera");
    expose<setFrustumCamera>("setFrustumCamera");
    expose<startSurface>("startSurface");
    expose<finishSurface>("finishSurface");
}

} // namespace fwgl::bindings
