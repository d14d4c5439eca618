// Assembles GLSL from the chunks in shaders/.
#pragma once

#include "render/pipeline/shader_key.hpp"

namespace fwgl::webgl2 {

/// The user's lines are numbered from here, which tells them from the engine's in a driver's log.
constexpr size_t firstCustomLine = 10000;

/// `custom` may be null.
std::string shaderSource(ShaderStage stage, const ShaderKey& key, const ShaderCode* custom, bool hasMultiDraw);

/// The GLSL name of a map's sampler.
std::string samplerNameOf(MaterialMap map);

} // namespace fwgl::webgl2
