#pragma once

#include "animation/rig.hpp"
#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

/// glTF interpolates colours in linear space, and the engine in sRGB. This converts the keyframes to linear
/// interpolation, and subdivides them until the two differ by under half an 8-bit step. `width` is 3, or 4 with alpha.
Status subdivideForSrgb(File& file, Keyframes& keys, size_t width);

} // namespace fwgl::gltf
