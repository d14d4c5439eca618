#pragma once

#include <cgltf.h>

#include "core/warnings.hpp"

namespace fwgl::gltf {

Status checkRequiredExtensions(const cgltf_data& data);

/// Of those that the file can do without, but that would change how it looks or moves.
void warnOfUnusedExtensions(const cgltf_data& data, Warnings& warnings);

} // namespace fwgl::gltf
