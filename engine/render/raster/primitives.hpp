// Turns draws into polygons, lines and points, cut to the view. The rasteriser and the SVG writer both start here.
#pragma once

#include "render/raster/surface.hpp"

namespace fwgl::raster {

struct Corner {
    dvec4 clip{0};
    Varyings at;
};

/// Is given each primitive while the Surface is set to its object.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink(Sink&&) = delete;
    Sink& operator=(const Sink&) = delete;
    Sink& operator=(Sink&&) = delete;
    virtual ~Sink() = default;

    /// It is convex. `whole` is the triangle that it was cut from, and `flat` has its side and its normal.
    virtual void polygon(std::span<const Corner> corners, const std::array<const Corner*, 3>& whole,
                         const Fragment& flat) = 0;
    /// A point is a line whose ends are the same.
    virtual void line(const Corner& from, const Corner& to) = 0;
    /// True if it has taken the label, which otherwise comes as polygons. `height` is in the eye's units.
    virtual bool label(const Mark& /*mark*/, const Corner& /*anchor*/, double /*height*/) { return false; }
};

class Primitives {
public:
    Primitives(const World& world, const Pass& pass, Surface& surface, Sink& sink)
        : world_(&world), pass_(&pass), surface_(&surface), sink_(&sink), projection_(pass.projection) {}

    Status send(const Draw& draw, bool withBacks = false);

private:
    /// False if the sink has taken the whole object.
    bool transform(const SpaceInFrame& shown, uint32_t row, const MeshData& mesh);
    void sendTriangle(const std::array<const Corner*, 3>& corners, bool isMirrored, bool withBacks);
    void sendLine(Corner from, Corner to);

    const World* world_;
    const Pass* pass_;
    Surface* surface_;
    Sink* sink_;
    dmat4 projection_;
    Buffer<Corner> corners_;
};

Corner between(const Corner& from, const Corner& to, double part);

/// In pixels from the picture's top left, with a depth from 0 to 1.
dvec3 screenPoint(const dvec4& clip, const dvec2& size);

} // namespace fwgl::raster
