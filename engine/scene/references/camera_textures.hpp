// A texture that is a camera's render target holds a reference to that camera. Nodes share textures, so a clone that
// has its own camera gets its own texture too, and its own material if the texture is one of that material's maps.
#pragma once

#include "scene/graph/node_copies.hpp"
#include "scene/world.hpp"

namespace fwgl {

struct TextureUse {
    Slot node = 0;
    Slot texture = 0;
};

Result<Buffer<TextureUse>> cameraTexturesIn(const World& world, Slot top);
/// Any node of a tree that uses the texture can serve as this reference's owner.
Reference& cameraReferenceOf(World& world, Slot texture);

Status bindCameraTextures(World& world, Slot top);
/// For bindParts and copyReferences.
Status bindCameraParts(World& world, NodeFinder& parts, Slot firstPart);
Status copyCameraTextures(World& world, Slot original, Slot copy, const NodeCopies& copies);

/// Updates the `source` of each camera texture, for saving the subtree of `top`.
Status formatCameraSources(World& world, Slot top, Warnings& warnings);

} // namespace fwgl
