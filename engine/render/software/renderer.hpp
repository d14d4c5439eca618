#pragma once

#include "render/software/primitive_assembler.hpp"

namespace fwgl::software {

/// Draws Frames on the CPU. As in the GPU backend, all of its state is a cache.
class Renderer {
public:
    /// RGBA, top row first, not premultiplied. It lasts until the next call.
    Result<std::span<const std::byte>> draw(const World& world, const Frame& frame);

private:
    Status drawFrame(const World& world, const Frame& frame);
    Status drawShadows(const World& world, const Frame& frame);
    Status drawLayer(const Assets& assets, const Pass& pass, std::span<const Draw> draws,
                     PrimitiveAssembler& assembler);
    Status drawGround(const World& world, const Lighting& lighting);
    Status drawSky(const Assets& assets, const Lighting& lighting);

    TextureCache images_;
    Framebuffer framebuffer_;
    std::vector<Framebuffer> shadowMaps_;
    Backdrop backdrop_;
    Buffer<std::byte> pixels_;
};

} // namespace fwgl::software
