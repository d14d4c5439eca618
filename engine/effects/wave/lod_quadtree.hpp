// Continuous level of detail (LOD) for the sea, with geomorphing.
//
// The sea is a quadtree of square patches, all drawn with one small grid. A patch of level n has cells 2^n times the
// finest. With distance, each vertex morphs onto a vertex of the next level, and from there to the next. The result
// depends on the vertex alone, not on its patch, so there are no cracks between neighbours, and no popping when a patch
// replaces its parent.
#pragma once

#include "effects/wave/water_surface.hpp"

namespace fwgl::wave {

/// Cells are this many times narrower across the profile, where the surface bends most.
constexpr double profileDensity = 6;

/// One texel: the patch's first vertex, in units of the finest cell, and its level.
struct LodPatch {
    float i = 0;
    float j = 0;
    float level = 0;
    float unused = 0;
};

struct Viewpoint {
    dvec3 eye{};
    /// The inward normals of the frustum's four side planes. A zero normal culls nothing.
    std::array<dvec3, 4> sides{};
};

class LodQuadtree {
public:
    Status select(const WaterSurface& surface, const Viewpoint& viewpoint);
    /// The morphed rest position of vertex (i, j) of a patch. shaders/wave.glsl must match.
    [[nodiscard]] dvec2 morphedRestPosition(const LodPatch& patch, int i, int j) const;
    /// For the software renderer: each patch's vertices, row by row.
    Status tessellate(const WaterSurface& surface, Buffer<SurfacePoint>& points) const;

    [[nodiscard]] const Buffer<LodPatch>& list() const { return list_; }
    /// Cells along a patch's side. It grows with the detail, so that the number of patches does not.
    [[nodiscard]] int side() const { return side_; }
    /// The coarsest level, at which vertices stop morphing.
    [[nodiscard]] int coarsestLevel() const { return coarsestLevel_; }

    /// The size of the finest cells.
    double cellSize = 1;
    /// The distance from the eye at which each level ends, in that level's cells. With 0, the grid is uniform.
    double detail = 0;

private:
    [[nodiscard]] dvec2 restPosition(dvec2 vertex) const;
    [[nodiscard]] double distanceTo(dvec2 rest) const;
    [[nodiscard]] bool isInFrustum(dvec2 low, dvec2 high) const;

    Buffer<LodPatch> list_;
    Buffer<LodPatch> stack_;
    Viewpoint viewpoint_;
    dvec2 half_{};
    dvec3 maxDisplacement_{};
    double back_ = 0;
    double band_ = 0;
    int side_ = 4;
    int coarsestLevel_ = 0;
};

} // namespace fwgl::wave
