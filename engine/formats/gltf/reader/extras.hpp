#pragma once

#include "formats/document/document.hpp"
#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

/// Makes a node's `extras` its `data`, together with its mesh's. The node's own members win.
Status readExtras(File& file, const cgltf_node& node, Settings& settings, Warnings& warnings);

} // namespace fwgl::gltf
