#include "effects/wave/bounds.hpp"

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// One of the nine Bézier points around a control point, as an offset along z and y. A bicubic patch lies in the convex
/// hull of its Bézier points. A Catmull-Rom curve has them to either side, by a sixth of the vector between the
/// neighbouring control points.
dvec2 bezierPoint(const ControlNet& net, int row, int column, int rowSide, int columnSide) {
    const dvec3 rowWeights(-rowSide / 6.0, 1, rowSide / 6.0);
    const dvec3 columnWeights(-columnSide / 6.0, 1, columnSide / 6.0);
    dvec2 point(0);
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            point += dvec2(net.at(row + i - 1, column + j - 1).shape) * (rowWeights[i] * columnWeights[j]);
    return point;
}

void addProfile(const ControlNet& net, double halfDepth, Bounds& box) {
    const auto add = [&](const dvec3& point) { box = {glm::min(box.min, point), glm::max(box.max, point)}; };
    const int last = net.columns() - 1;
    const double gap = (net.front - net.back) / last;
    for (int column = 0; column <= last; ++column) {
        const double rest = net.back + column * gap;
        // The end columns shape all the sea beyond them.
        if ((rest < -halfDepth - gap && column < last) || (rest > halfDepth + gap && column > 0)) continue;
        for (int row = 0; row < net.rows(); ++row) {
            for (int side = 0; side < 9; ++side) {
                const int columnSide = side % 3 - 1;
                const dvec2 offset = bezierPoint(net, row, column, side / 3 - 1, columnSide);
                add({0, offset.y, rest + columnSide * gap / 3 + offset.x});
                if (column == 0) add({0, offset.y, offset.x - halfDepth});
                if (column == last) add({0, offset.y, offset.x + halfDepth});
            }
        }
    }
}

} // namespace

Bounds boundsOf(const WaterSurface& surface) {
    const dvec3 half(surface.size.x / 2, 0, surface.size.y / 2);
    Bounds box{-half, half};
    if (!surface.net.empty()) addProfile(surface.net, half.z, box);
    for (const Swell& swell : surface.swells()) {
        const dvec2 horizontal = glm::abs(glm::normalize(swell.cyclesPerMetre)) * swell.horizontalAmplitude;
        box.min -= dvec3(horizontal.x, swell.amplitude, horizontal.y);
        box.max += dvec3(horizontal.x, swell.amplitude, horizontal.y);
    }
    return box;
}

} // namespace fwgl::wave
