#pragma once

#include "render/pipeline/draw_groups.hpp"

namespace fwgl {

/// The same draws with a program that finds only what they cover, and does no shading.
inline DrawGroup coverageGroupOf(DrawGroup group, Role role) {
    SurfaceKey& key = group.key;
    key.role = role;
    key.isDepthOnly = true;
    key.isMatte = key.receivesShadow = key.flipsVertexNormals = false;
    if (key.isCustom) return group;
    key.maps = key.encodedMaps = key.packedMaps = key.features = 0;
    key.isPhysical = key.isGlass = key.hasTangents = false;
    if (key.isBlended || key.isMasked) return group;
    // All opaque surfaces can share a few programs.
    key.models = 0;
    key.isTextured = key.isTextureEncoded = key.hasVertexColors = key.hasSecondUvs = key.hasManyMaterials = false;
    return group;
}

} // namespace fwgl
