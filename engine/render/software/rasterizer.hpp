#pragma once

#include "render/software/primitive_assembler.hpp"

namespace fwgl::software {

/// Rasterises primitives into a framebuffer. As in MSAA, each pixel is shaded once, at its centre.
class Rasterizer final : public PrimitiveSink {
public:
    Rasterizer(const SurfaceShader& surface, Framebuffer& framebuffer)
        : surface_(&surface), framebuffer_(&framebuffer), size_(framebuffer.width(), framebuffer.height()) {}

    void polygon(std::span<const ClipVertex> corners, const std::array<const ClipVertex*, 3>& triangle,
                 const Fragment& flat) override;
    void line(const ClipVertex& from, const ClipVertex& to) override;

private:
    void shadePixel(size_t pixel, uint32_t covered, const Framebuffer::Depths& depths, const Fragment& fragment);

    const SurfaceShader* surface_;
    Framebuffer* framebuffer_;
    dvec2 size_;
};

} // namespace fwgl::software
