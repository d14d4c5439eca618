#pragma once

#include "core/error.hpp"
#include "core/tracked_buffer.hpp"
#include "render/webgl2/gl_object.hpp"
#include "render/webgl2/texture_units.hpp"

namespace fwgl::webgl2 {

/// A TrackedBuffer's copy in a texture, 512 rows to a line. A row is one uint, one uvec4, or up to four vec4s,
/// which fills the 2,048 texels that WebGL2 promises. shaders/common.glsl reads them.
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
