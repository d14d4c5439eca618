// KHR_texture_transform. glTF's v axis points down, it scales before it rotates, and it rotates clockwise in radians
// about the top left corner.
#pragma once

#include "scene/assets/assets.hpp"

namespace fwgl::gltf {

constexpr std::string_view transformPath = "/extensions/KHR_texture_transform/";

/// How far the engine's tiling and rotation, in degrees, move the surface's top left corner in the image.
inline dvec2 cornerShift(const dvec2& tiling, double rotation) {
    TextureSettings mapping;
    mapping.tiling = tiling;
    mapping.rotation = rotation;
    mapping.tilesFirst = true;
    const auto [u, v] = uvMatrix(mapping);
    return {u.y + u.z, v.y + v.z};
}

inline dvec2 offsetFromGltf(const dvec2& offset, const dvec2& tiling, double rotation) {
    return dvec2(offset.x, 1 - offset.y) - cornerShift(tiling, rotation);
}

inline dvec2 offsetToGltf(const dvec2& offset, const dvec2& tiling, double rotation) {
    const dvec2 corner = offset + cornerShift(tiling, rotation);
    return {corner.x, 1 - corner.y};
}

} // namespace fwgl::gltf
