#pragma once

#include <GLES3/gl3.h>

#include "render/pipeline/uniform_blocks.hpp"

namespace fwgl::webgl2 {

/// While it lives, triangles are a little nearer or further. Two programs need not give a vertex the same depth.
class DepthBias {
public:
    enum class Direction : uint8_t { nearer, further };

    DepthBias(Direction direction, const ClipConvention& clip) {
        const float sign = (direction == Direction::further) != clip.isReversed ? 1 : -1;
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(sign / 16, sign * 4);
    }
    DepthBias(const DepthBias&) = delete;
    DepthBias(DepthBias&&) = delete;
    DepthBias& operator=(const DepthBias&) = delete;
    DepthBias& operator=(DepthBias&&) = delete;
    ~DepthBias() { glDisable(GL_POLYGON_OFFSET_FILL); }
};

} // namespace fwgl::webgl2
