#pragma once

#include <cgltf.h>

#include "core/warnings.hpp"

namespace fwgl::gltf {

Status checkRequiredExtensions(const cgltf_data& data);

/// Warns of unsupported optional extensions that would change the model's appearance or animation.
void warnOfUnusedExtensions(const cgltf_data& data, Warnings& warnings);

} // namespace fwgl::gltf
