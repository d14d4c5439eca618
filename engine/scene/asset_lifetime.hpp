// Freeing textures and images without waiting for the program's garbage collector.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// A texture or a material, through whose wrapper the program can still reach an image. The other is 0.
struct ImageHolder {
    Slot image = 0;
    Slot texture = 0;
    Slot material = 0;
};

/// Of these images, those that only the program's wrappers hold are no longer shared by address, so a new texture reads
/// its file afresh. This gives their holders.
Result<Buffer<ImageHolder>> retireIdleImages(Assets& assets, std::span<const Slot> images);

/// Takes the texture off every node, material and scene, and frees it even though it has wrappers.
void destroyTexture(World& world, Slot texture);

} // namespace fwgl
