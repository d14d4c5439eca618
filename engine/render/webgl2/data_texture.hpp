#pragma once

#include "core/tracked_buffer.hpp"
#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {

/// A TrackedBuffer's copy in a texture, 512 rows to a line. Rows of 4 bytes are unsigned integers, and
/// larger ones are some vec4s. shaders/tables.glsl reads them.
class DataTexture {
public:
    /// Binds the texture to `unit`, and uploads the blocks that have changed.
    Status bind(Unit unit, const TrackedBytes& table, TextureUnits& units);

private:
    GlTexture texture_;
    uint32_t lines_ = 0;
    Stamp uploaded_ = 0;
};

} // namespace fwgl::webgl2
