#pragma once

#include "render/software/fragment_lists.hpp"
#include "render/software/primitive_assembler.hpp"

namespace fwgl::software {

/// Rasterises primitives into a framebuffer. As in MSAA, each pixel is shaded once, at its centre.
class Rasterizer final : public PrimitiveSink {
public:
    /// With a `mask`, it only sets a bit there for each sample that shows, for an outline.
    Rasterizer(const SurfaceShader& surface, Framebuffer& framebuffer, std::span<uint8_t> mask = {})
        : surface_(&surface), framebuffer_(&framebuffer), size_(framebuffer.width(), framebuffer.height()), mask_(mask),
          blended_(framebuffer) {}

    void polygon(std::span<const ClipVertex> corners, const std::array<const ClipVertex*, 3>& triangle,
                 const Fragment& flat) override;
    void line(const ClipVertex& from, const ClipVertex& to) override;
    void setNeighbors(std::span<const std::array<dvec4, 2>> lines) override;
    /// Blended fragments wait for this, or for glass, so that they can be sorted.
    void flush() { blended_.flush(); }

private:
    /// A bit for each sample of the pixel that the neighbours have drawn.
    [[nodiscard]] uint32_t drawnByNeighbors(const dvec2& pixel, double radius) const;
    void shadePixel(size_t pixel, uint32_t covered, const Framebuffer::Depths& depths, const Fragment& fragment);

    const SurfaceShader* surface_;
    Framebuffer* framebuffer_;
    dvec2 size_;
    std::span<uint8_t> mask_;
    FragmentLists blended_;
    double depthSlope_ = 0; ///< Of the present primitive, for each pixel.
    std::array<std::array<dvec2, 2>, 2> neighbors_{};
    size_t neighborCount_ = 0;
};

} // namespace fwgl::software
