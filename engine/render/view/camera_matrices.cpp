#include "render/view/camera_matrices.hpp"

#include "scene/graph/nodes.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/rotation.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

double tanHalfFov(const Camera& camera) {
    const auto [sin, cos] = sinCosDegrees(camera.fovY / 2);
    return sin / cos;
}

CameraMatrices makeCameraMatrices(const Camera& camera, const dmat3& orientation, const dvec3& eye,
                                  double canvasAspect) {
    CameraMatrices cameraMatrices;
    cameraMatrices.toEye = dmat4(glm::transpose(orientation));
    cameraMatrices.toEye[3] = dvec4(transformPoint(cameraMatrices.toEye, -eye), 1);
    cameraMatrices.orthographic = camera.projection == Projection::orthographic;
    cameraMatrices.near = camera.near;
    cameraMatrices.far = camera.far;
    double aspect = camera.aspectRatio.value_or(canvasAspect);
    double half = cameraMatrices.orthographic ? camera.viewHeight / 2 : tanHalfFov(camera);
    if (camera.fit == Fit::contain) {
        half *= std::max(aspect / canvasAspect, 1.0);
        aspect = canvasAspect;
    }
    cameraMatrices.projection =
        projectionMatrix({half * aspect, half}, camera.near, camera.far, cameraMatrices.orthographic);
    return cameraMatrices;
}

/// Calls `visit(centre, radius)` with each drawable's bounding sphere. Spheres keep the framing steady as objects
/// rotate.
template <class Visit>
void forEachSphere(World& world, Slot scene, Visit visit) {
    for (const Slot slot : world.scene(scene).spaces) {
        const Space& space = world.spaces[slot];
        const dmat4 toWorld = spaceToWorld(world.graph, space);
        for (uint32_t at = 0; at < space.blockCount(); ++at) {
            forEachBit(space.blocks[at].drawable, at * blockRows, [&](uint32_t row) {
                const Batch& batch = space.batches[space.batchOf[row]];
                const vec3 size = space.instances[row].size;
                const dmat4 matrix = multiply(toWorld, matrixOf(space.matrices[row]));
                dvec3 extent(batch.halfSize * size);
                for (int i = 0; i < 3; ++i) extent[i] *= glm::length(matrix[i]);
                visit(transformPoint(matrix, batch.center * size), glm::length(extent));
                // A typical pose lies inside the bind pose's sphere, which then keeps the framing steady.
                if (!batch.key.deformed) return;
                const auto& [center, half] = space.posedBoxes[row];
                visit(transformPoint(toWorld, center), std::max({half.x, half.y, half.z}) * glm::length(toWorld[0]));
            });
        }
    }
}

CameraMatrices frameScene(World& world, Slot scene, double canvasAspect) {
    Box box;
    forEachSphere(world, scene, [&](const dvec3& centre, double radius) {
        box.add(centre - radius);
        box.add(centre + radius);
    });
    const dvec3 middle = box.empty() ? dvec3(0) : box.center();
    double sceneRadius = 0;
    forEachSphere(world, scene, [&](const dvec3& centre, double radius) {
        sceneRadius = std::max(sceneRadius, glm::distance(centre, middle) + radius);
    });
    if (sceneRadius == 0) sceneRadius = 1;

    Camera camera;
    const double tanHalf = tanHalfFov(camera) * std::min(canvasAspect, 1.0);
    const double distance = 1.05 * sceneRadius * std::sqrt(1 + (1 / (tanHalf * tanHalf)));
    camera.near = (distance - sceneRadius) / 2;
    camera.far = (distance + sceneRadius) * 2;
    const dmat3 orientation = basisAlong({3, 3, 5}, camera.up);
    return makeCameraMatrices(camera, orientation, middle + orientation[2] * distance, canvasAspect);
}

} // namespace

dmat4 projectionMatrix(const dvec2& halfSize, double near, double far, bool isOrthographic) {
    dmat4 projection(0);
    projection[0].x = 1 / halfSize.x;
    projection[1].y = 1 / halfSize.y;
    projection[2].z = (isOrthographic ? 2 : far + near) / (near - far);
    projection[3].z = (isOrthographic ? far + near : 2 * far * near) / (near - far);
    projection[isOrthographic ? 3 : 2].w = isOrthographic ? 1 : -1;
    return projection;
}

Result<CameraMatrices> cameraMatricesOf(World& world, Slot scene, Slot camera, double canvasAspect) {
    if (!camera) camera = activeCamera(world, scene);
    if (!camera) return frameScene(world, scene, canvasAspect);
    FWGL_TRY(checkPlanes(world.camera(camera)));
    const dmat4 matrix = worldMatrix(world.graph, camera);
    CameraMatrices matrices =
        makeCameraMatrices(world.camera(camera), orientationOf(matrix), dvec3(matrix[3]), canvasAspect);
    matrices.layers = world.layerLists.handleOf(styleOf(world, camera).layers);
    return matrices;
}

Ray CameraMatrices::rayThrough(const dvec2& point) const {
    const dvec3 across(point.x / projection[0][0], point.y / projection[1][1], 0);
    const dvec3 direction = (orthographic ? dvec3(0) : across) + dvec3(0, 0, -1);
    const double stretch = glm::length(direction);
    return Ray{orthographic ? across : dvec3(0), direction / stretch, near * stretch, far * stretch}.transformed(
        affineInverse(toEye));
}

} // namespace fwgl
