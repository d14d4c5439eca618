// A texture that shows a camera's picture holds a reference, like a declaration. But nodes share their textures, so a
// clone that has its own camera is given its own texture too, and its own material if that has the texture as a map.
#pragma once

#include "scene/node_copies.hpp"
#include "scene/world.hpp"

namespace fwgl {

struct TextureUse {
    Slot node = 0;
    Slot texture = 0;
};

Result<Buffer<TextureUse>> cameraTexturesIn(const World& world, Slot top);
/// Any node of a tree that shows it serves as its owner.
Reference& cameraReferenceOf(World& world, Slot texture);

Status bindCameraTextures(World& world, Slot top);
/// For bindParts and copyReferences.
Status bindCameraParts(World& world, NodeFinder& parts, Slot firstPart);
Status copyCameraTextures(World& world, Slot original, Slot copy, const NodeCopies& copies);

/// Brings the `source` of each up to date, for a file that holds the subtree of `top`.
Status spellCameraTextures(World& world, Slot top, Warnings& warnings);

} // namespace fwgl
