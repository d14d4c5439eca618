// What a glTF file may have that the reader leaves out.
#pragma once

#include "formats/gltf/reader/file.hpp"

namespace fwgl::gltf {

Status checkRequiredExtensions(const cgltf_data& data);

/// Names each such extension and attribute that may change how the model looks or moves.
void warnOfUnsupported(const cgltf_data& data, Warnings& warnings);

} // namespace fwgl::gltf
