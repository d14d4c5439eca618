// Which parts of the sea to draw, and how finely.
//
// The sea is a quadtree of square patches, all drawn with one small grid. A patch of level n has cells 2^n times the
// finest. With distance each vertex slides onto a vertex of the next level, and from there to the next. Where it ends
// up depends on the vertex alone, not on its patch, so neighbours agree on their edge, and a patch has the very shape
// of its parent at the moment that it takes the parent's place.
#pragma once

#include "effects/wave/surface.hpp"

namespace fwgl::wave {

/// Cells are this many times narrower across the profile, where the surface bends most.
constexpr double profileDensity = 6;

/// One texel: its first vertex, counted in the finest cells, and its level.
struct Patch {
    float i = 0;
    float j = 0;
    float level = 0;
    float unused = 0;
};

struct Viewpoint {
    dvec3 eye{};
    /// The inward normals of the planes through the eye that bound the picture. Zero leaves a side open.
    std::array<dvec3, 4> sides{};
};

class Patches {
public:
    Status choose(const Surface& surface, const Viewpoint& viewpoint);
    /// The place at rest of vertex (i, j) of a patch. shaders/wave.glsl does the same.
    [[nodiscard]] dvec2 restOf(const Patch& patch, int i, int j) const;
    /// For a renderer with no shaders: each patch's vertices, row by row.
    Status trace(const Surface& surface, Buffer<SurfacePoint>& points) const;

    [[nodiscard]] const Buffer<Patch>& list() const { return list_; }
    /// Cells along a patch's side. It grows with the detail, so that the number of patches does not.
    [[nodiscard]] int side() const { return side_; }
    /// The level at which vertices stop sliding.
    [[nodiscard]] int top() const { return top_; }

    /// Of the finest cells.
    double cellSize = 1;
    /// How many of its own cells from the eye each level ends. With 0, there is one level everywhere.
    double detail = 0;

private:
    [[nodiscard]] dvec2 restOf(dvec2 vertex) const;
    [[nodiscard]] double distanceTo(dvec2 rest) const;
    [[nodiscard]] bool isSeen(dvec2 low, dvec2 high) const;

    Buffer<Patch> list_;
    Buffer<Patch> waiting_;
    Viewpoint viewpoint_;
    dvec2 half_{};
    dvec3 reach_{};
    double back_ = 0;
    double band_ = 0;
    int side_ = 4;
    int top_ = 0;
};

} // namespace fwgl::wave
