#pragma once

#include "render/raster/primitives.hpp"

namespace fwgl::raster {

/// Fills primitives into samples, shading each pixel once, at its middle.
class Painter final : public Sink {
public:
    Painter(const Surface& surface, Samples& samples)
        : surface_(&surface), samples_(&samples), size_(samples.width(), samples.height()) {}

    void polygon(std::span<const Corner> corners, const std::array<const Corner*, 3>& whole,
                 const Fragment& flat) override;
    void line(const Corner& from, const Corner& to) override;

private:
    void paint(size_t pixel, uint32_t covered, const Samples::Depths& depths, const Fragment& fragment);

    const Surface* surface_;
    Samples* samples_;
    dvec2 size_;
};

} // namespace fwgl::raster
