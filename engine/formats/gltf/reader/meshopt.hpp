// EXT_meshopt_compression and KHR_meshopt_compression, which adds a second vertex codec and a filter for colours.
#pragma once

#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

/// cgltf knows only the older extension. This fills in the same fields from the newer.
void readKhrMeshopt(cgltf_data& data);

Status checkMeshopt(const cgltf_meshopt_compression& compression);
/// The settings must have been checked.
Result<Buffer<std::byte>> decodeMeshopt(const cgltf_meshopt_compression& compression, Bytes source);

} // namespace fwgl::gltf
