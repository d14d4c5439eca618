// Dashes are measured in pixels along a line as it lies on the screen, and go on from one segment of a polyline to the
// next. So each frame works out where in the pattern each segment starts.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// One segment's dashes, in device pixels. shaders/dashes.glsl has the same layout.
struct SegmentDashes {
    /// How far into the pattern a pixel is: dot(phase, (x, y, 0, 1)), from the picture's bottom left.
    vec4 phase{0};
    /// Where the first dash, the first gap, the second dash and the whole pattern end. They are 0 for a solid line.
    vec4 ends{0};

    [[nodiscard]] float phaseAt(const vec2& pixel) const {
        return glm::mod(glm::dot(vec2(phase), pixel) + phase.w, ends.w);
    }
    [[nodiscard]] bool isGap(const vec2& pixel) const {
        if (ends.w == 0) return false;
        const float at = phaseAt(pixel);
        return at >= ends.z || (at >= ends.x && at < ends.y);
    }
};

/// Walks along the segments of one Lines, in order.
class DashWalker {
public:
    DashWalker(const DrawStyle& style, const FrameUniforms& constants);

    /// `edge` has the indices of the segment's two vertices, which are given in clip space.
    SegmentDashes next(std::span<const uint32_t, 2> edge, dvec4 from, dvec4 to);

private:
    dvec2 size_;
    vec4 ends_;
    double start_;
    double distance_ = 0;
    uint32_t lastVertex_ = UINT32_MAX;
};

/// Appends those of each segment of each of the draw's objects to `table`, from row `end` on, as two rows of float
/// bits.
Status listDashes(const World& world, const Frame& frame, const Pass& pass, const Draw& draw,
                  TrackedBuffer<uvec4>& table, uint32_t& end);

} // namespace fwgl
