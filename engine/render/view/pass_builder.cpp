#include "render/view/pass_builder.hpp"

#include "scene/spaces/layout.hpp"

namespace fwgl {
namespace {

/// Front-to-back order only saves overdraw, so it is kept until the view has turned by about 45 degrees.
constexpr float minAlignment = 0.7F;

vec3 backwardIn(const PassSpace& passSpace) {
    return normalizeOr({passSpace.toEye[0].z, passSpace.toEye[1].z, passSpace.toEye[2].z}, {0, 0, 1});
}

} // namespace

Status PassBuilder::build(World& world, Slot scene, const dmat4& toEye, const dmat4& projection) {
    pass_.projection = projection;
    FWGL_TRY(cull(world, scene, toEye, projection));
    if (listedAt_ == 0) {
        if (!drawList_.listOpaque(pass_, visibility_)) return outOfMemory();
        for (size_t i = 0; i < listed_.size(); ++i) listed_[i].backward = backwardIn(pass_.spaces[i]);
        changed_ = listedAt_ = nextStamp();
    }
    return drawList_.listBlended(pass_, visibility_) ? Status() : outOfMemory();
}

Status PassBuilder::cull(World& world, Slot scene, const dmat4& toEye, const dmat4& projection) {
    const std::vector<Slot>& spaces = world.scene(scene).spaces;
    if (spaces.size() != listed_.size()) {
        listedAt_ = 0;
        listed_.resize(spaces.size());
        visibility_.resize(spaces.size());
        pass_.spaces.resize(spaces.size());
    }
    for (size_t i = 0; i < spaces.size(); ++i) {
        const Space& space = world.spaces[spaces[i]];
        if (const Handle handle = world.spaces.handleOf(spaces[i]); handle != listed_[i].space) {
            listedAt_ = 0;
            listed_[i].space = handle;
            visibility_[i] = {};
        }
        const dmat4 toWorld = spaceToWorld(world.graph, space);
        const dmat4 spaceToEye = multiply(toEye, toWorld);
        pass_.spaces[i] = {&space, toWorld, spaceToEye, glm::determinant(dmat3(spaceToEye)) < 0};
        FWGL_LET(changed, visibility_[i].update(space, multiply(projection, spaceToEye), world.layerLists, layers));
        const bool turned = glm::dot(backwardIn(pass_.spaces[i]), listed_[i].backward) < minAlignment;
        if (changed || turned || space.batchesChanged > listedAt_) listedAt_ = 0;
        changed_ = std::max(changed_, visibility_[i].tested());
    }
    return {};
}

} // namespace fwgl
