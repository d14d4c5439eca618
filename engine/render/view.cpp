#include "render/view.hpp"

#include "render/lights.hpp"
#include "scene/nodes.hpp"
#include "scene/transform.hpp"
#include "scene/update.hpp"

namespace fwgl {
namespace {

/// The order by depth is only a saving, so it is kept until the view has turned by about 45 degrees.
constexpr float leastAlignment = 0.7F;

vec3 backwardIn(const SpaceInFrame& shown) {
    return directionOr({shown.toEye[0].z, shown.toEye[1].z, shown.toEye[2].z}, {0, 0, 1});
}

} // namespace

Status View::build(World& world, Slot scene, Slot camera, uint32_t width, uint32_t height) {
    FWGL_TRY(updateSpaces(world, scene));
    if (!camera) camera = activeCamera(world, scene);
    const double aspect = static_cast<double>(width) / height;
    FWGL_LET(lens, camera ? lensOf(world, camera, aspect) : framingLens(world, scene, aspect));

    frame_.width = width;
    frame_.height = height;
    frame_.background = world.scene(scene).background.value_or(Color(0));
    frame_.projection = lens.projection;
    frame_.orthographic = lens.orthographic;
    FWGL_TRY(cull(world, scene, lens));
    FWGL_TRY(list());
    if (!gatherLights(world, frame_)) return outOfMemory();
    count(world);
    return {};
}

Status View::cull(World& world, Slot scene, const Lens& lens) {
    const std::vector<Slot>& spaces = world.scene(scene).spaces;
    if (spaces.size() != listed_.size()) {
        listedAt_ = 0;
        listed_.resize(spaces.size());
        visibility_.resize(spaces.size());
        frame_.spaces.resize(spaces.size());
    }
    for (size_t i = 0; i < spaces.size(); ++i) {
        const Space& space = world.spaces[spaces[i]];
        if (const Handle handle = world.spaces.handleOf(spaces[i]); handle != listed_[i].space) {
            listedAt_ = 0;
            listed_[i].space = handle;
            visibility_[i] = {};
        }
        const dmat4 toEye = multiply(lens.toEye, worldMatrix(world.graph, space.anchor));
        frame_.spaces[i] = {&space, toEye, glm::determinant(dmat3(toEye)) < 0};
        FWGL_LET(changed, visibility_[i].update(space, multiply(lens.projection, toEye)));
        const bool turned = glm::dot(backwardIn(frame_.spaces[i]), listed_[i].backward) < leastAlignment;
        if (changed || turned || space.regrouped > listedAt_) listedAt_ = 0;
    }
    return {};
}

Status View::list() {
    if (listedAt_ == 0) {
        if (!lister_.listOpaque(frame_, visibility_)) return outOfMemory();
        for (size_t i = 0; i < listed_.size(); ++i) listed_[i].backward = backwardIn(frame_.spaces[i]);
        listedAt_ = nextStamp();
    }
    return lister_.listBlended(frame_, visibility_) ? Status() : outOfMemory();
}

void View::count(const World& world) {
    FrameStats& stats = frame_.stats = {.drawCalls = static_cast<double>(frame_.draws.size())};
    for (const Draw& draw : frame_.draws) {
        const BatchKey& key = frame_.keyOf(draw);
        stats.objects += draw.count;
        stats.triangles += static_cast<double>(world.meshes[key.mesh.slot].data.triangleCount()) * draw.count;
        if (key.image && world.assets.images[key.image].state == ImageState::failed) ++stats.failedImages;
    }
    stats.culled = lister_.drawableCount() - stats.objects;
}

} // namespace fwgl
