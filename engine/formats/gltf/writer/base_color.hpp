// An object's colour, its texture and its material's tint and opacity, as glTF's one base colour and alpha mode.
#pragma once

#include "formats/gltf/writer/writer.hpp"

namespace fwgl::gltf {

struct BaseColor {
    vec4 factor{1}; ///< Linear.
    const TextureRecord* texture = nullptr;
    std::optional<double> cutoff; ///< To bake into the texture's image.
    AlphaMode mode = AlphaMode::opaque;
    bool dropsVertexAlpha = false;
};

/// `settings` are those of the node's material.
BaseColor baseColorOf(GlbBuilder& output, const NodeRecord& node, const Settings& settings, bool isUnlit,
                      bool hasTranslucentVertices);

} // namespace fwgl::gltf
