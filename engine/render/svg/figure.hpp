// A frame as flat-shaded vector shapes.
#pragma once

#include "render/view/dashes.hpp"

namespace fwgl::svg {

/// A convex polygon, a line's two ends, or the one point of a dot or a label. Points are in eye space.
struct Patch {
    uint32_t first = 0; ///< In Figure::points.
    uint32_t count = 0;
    vec4 color{0};  ///< Not premultiplied.
    float size = 0; ///< In pixels: the width of a line or a dot, or the height of all of a label.
    const DrawStyle* label = nullptr;
    dvec4 plane{0};  ///< Of a polygon, with the eye in front.
    double area = 0; ///< Of a polygon, in square pixels.
    bool isOnTop = false;
    bool isDisc = false;
    SegmentDashes dashes;
};

struct Figure {
    Buffer<dvec3> points;
    Buffer<Patch> patches;

    [[nodiscard]] std::span<const dvec3> pointsOf(const Patch& patch) const {
        return std::span(points).subspan(patch.first, patch.count);
    }
};

/// Each face is lit at its centroid, and takes the mean colour of its texture.
Result<Figure> figureOf(const World& world, const Frame& frame);

/// The painter's algorithm: patch indices, back to front. A patch that crosses a large polygon's plane is split, and
/// the halves are appended to the figure.
Result<Buffer<uint32_t>> paintingOrder(Figure& figure, const Frame& frame);

Result<Buffer<char>> write(const World& world, const Frame& frame);

} // namespace fwgl::svg
