#pragma once

#include "render/webgl2/physical_backend.hpp"

namespace fwgl::webgl2 {

/// What the part registers as PhysicalBackend::create.
std::unique_ptr<PhysicalBackend> createPhysicalBackend(const PhysicalBackend::Context& context);

} // namespace fwgl::webgl2
