// Writes clips that animate materials, textures, lights, cameras and visibility, as KHR_animation_pointer.
#pragma once

#include "formats/gltf/writer/node_tree.hpp"

namespace fwgl::gltf {

/// The samplers of the clip's `named` channels, by JSON pointer. A property that glTF lacks is a warning.
Result<std::map<std::string, json::Object>> writePointers(GlbBuilder& output, const Document& document, NodeTree& nodes,
                                                          const NodeDetails& model, const Clip& clip);

/// Writes the keys' accessors, and returns a sampler of them.
json::Object writeSampler(GlbBuilder& output, const Keyframes& keys, size_t width);

} // namespace fwgl::gltf
