// Vertex processing, primitive assembly and clipping, shared by the rasteriser and the SVG writer.
#pragma once

#include "render/software/surface_shader.hpp"
#include "render/view/clipping.hpp"

namespace fwgl::software {

struct ClipVertex {
    dvec4 clip{0};
    Varyings at;
};

/// Receives each primitive while the SurfaceShader is bound to its object.
class PrimitiveSink {
public:
    virtual ~PrimitiveSink() = default;

    /// `corners` is convex, and was clipped from `triangle`. `flat` holds its facing and its face normal.
    virtual void polygon(std::span<const ClipVertex> corners, const std::array<const ClipVertex*, 3>& triangle,
                         const Fragment& flat) = 0;
    /// A point is a line whose ends are the same.
    virtual void line(const ClipVertex& from, const ClipVertex& to) = 0;
    /// Comes before a translucent wide line, with the earlier lines that join it, in clip space.
    virtual void setNeighbors(std::span<const std::array<dvec4, 2>> /*lines*/) {}
    /// True if the sink handles the label, which is otherwise sent as polygons. `height` is in eye-space units, and 0
    /// if its anchor is clipped.
    virtual bool label(const DrawStyle& /*style*/, const ClipVertex& /*anchor*/, double /*height*/) { return false; }
};

/// Which faces are drawn.
enum class Faces : uint8_t { ofMaterial, front, back, both };

class PrimitiveAssembler {
public:
    PrimitiveAssembler(const World& world, const Pass& pass, SurfaceShader& surface, PrimitiveSink& sink)
        : world_(&world), pass_(&pass), surface_(&surface), sink_(&sink), projection_(pass.projection) {}

    Status submit(const Draw& draw, Faces faces = Faces::ofMaterial);

private:
    void submitLines(Slot node, std::span<const uint32_t> edges, std::span<const uint32_t> neighbors);
    Status submitLabels(const Draw& draw);
    /// False if the sink has handled the whole object.
    bool transformVertices(const PassSpace& passSpace, uint32_t row, const MeshData& mesh);
    void clipTriangle(const std::array<const ClipVertex*, 3>& corners, bool isMirrored, Faces faces);
    [[nodiscard]] std::span<const vec4> clipPlanes() const {
        return std::span(clipEquations_).first(surface_->key().clipPlaneCount);
    }
    /// Whether the nodes' clipping planes cut this vertex away.
    [[nodiscard]] bool isCutAway(const ClipVertex& vertex) const;
    void findNeighbors(std::span<const uint32_t> ends, std::span<const uint32_t> farEnds);
    void clipLine(ClipVertex from, ClipVertex to);

    const World* world_;
    const Pass* pass_;
    SurfaceShader* surface_;
    PrimitiveSink* sink_;
    dmat4 projection_;
    Buffer<ClipVertex> corners_;
    MeshData labelMesh_;
    ClipEquations clipEquations_{};
};

/// The width of a line or a point, in CSS pixels.
inline float widthOf(const BatchKey& key, const ClipVertex& vertex) {
    const vec3& normal = vertex.at.localNormal;
    return key.drawMode == DrawMode::points && normal.z == sizedPointMark ? normal.x : key.pixels;
}

ClipVertex interpolate(const ClipVertex& from, const ClipVertex& to, double t);

/// The viewport transform: pixels from the top left, and a depth from 0 to 1.
dvec3 toScreen(const dvec4& clip, const dvec2& size);

} // namespace fwgl::software
