#include "render/view/floating_origin.hpp"

#include "scene/spaces/layout.hpp"

namespace fwgl {
namespace {

/// With the origin this many times as far away as the nearest object, rounding errors are about a twentieth of a pixel.
constexpr double maxDistanceRatio = 1024;

/// The point of the space's blocks that is nearest to the eye. It is the origin if there are none.
dvec3 nearestPoint(const Space& space, const dvec3& eye) {
    dvec3 nearest(0);
    double distance = largestNumber;
    for (const Block& block : std::span(space.blocks).first(space.blockCount())) {
        const dvec3 point = glm::clamp(eye, dvec3(block.center - block.halfSize), dvec3(block.center + block.halfSize));
        if (!block.drawable || glm::distance(point, eye) >= distance) continue;
        nearest = point;
        distance = glm::distance(point, eye);
    }
    return nearest;
}

} // namespace

bool recenterSpaces(World& world, Slot scene, const CameraMatrices& camera) {
    bool hasMoved = false;
    for (const Slot slot : world.scene(scene).spaces) {
        Space& space = world.spaces[slot];
        const dvec3 eye = affineInverse(multiply(camera.toEye, spaceToWorld(world.graph, space)))[3];
        if (!isUsable(eye) || glm::length(eye) < preciseDistance) continue;
        const dvec3 point = nearestPoint(space, eye);
        // An orthographic camera magnifies what is far away as much as what is near.
        const double scale = camera.orthographic ? 1 / camera.projection[1][1] : glm::distance(point, eye);
        if (glm::length(point) < std::max(preciseDistance, maxDistanceRatio * scale)) continue;
        const dvec3 origin = glm::round(space.origin + point);
        moveOrigin(space, glm::length(origin) < preciseDistance / 2 ? dvec3(0) : origin);
        hasMoved = true;
    }
    return hasMoved;
}

} // namespace fwgl
