#pragma once

#include "animation/rig.hpp"
#include "formats/gltf/file.hpp"

namespace fwgl::gltf {

/// glTF goes between a colour's keys in linear light, and the engine in sRGB. This makes the keys linear ones, and adds
/// more until the two ways differ by under half a step of 8 bits. `width` is 3, or 4 with alpha.
Status subdivideForSrgb(File& file, Keys& keys, size_t width);

} // namespace fwgl::gltf
