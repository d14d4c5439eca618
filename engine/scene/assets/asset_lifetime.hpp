// Frees textures and images without waiting for JavaScript's garbage collector.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// A texture or a material whose JavaScript wrapper keeps an image alive. One of the two slots is 0.
struct ImageHolder {
    Slot image = 0;
    Slot texture = 0;
    Slot material = 0;
};

/// Finds which of `images` are idle, that is, held only by JavaScript wrappers, and returns their holders. Idle images
/// leave the address cache, so a new texture loads its file again.
Result<Buffer<ImageHolder>> retireIdleImages(Assets& assets, std::span<const Slot> images);

/// Removes the texture from every node, material and scene, and frees it even if it has wrappers.
void destroyTexture(World& world, Slot texture);

} // namespace fwgl
