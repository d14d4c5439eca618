#include "render/webgl2/gpu_images.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr GLenum unpackPremultiplyAlpha = 0x9241;

/// Premultiplied, so that filtering lets no colour out of transparent pixels.
void upload(uint32_t width, uint32_t height, const void* pixels) {
    glPixelStorei(unpackPremultiplyAlpha, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glPixelStorei(unpackPremultiplyAlpha, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

/// An image too large for the device is averaged down by a whole factor.
bool uploadImage(const Image& image, uint32_t largestSide) {
    const uint32_t step = (std::max(image.width, image.height) + largestSide - 1) / largestSide;
    if (step <= 1) {
        upload(image.width, image.height, image.pixels.data());
        return true;
    }
    const uint32_t width = (image.width + step - 1) / step;
    const uint32_t height = (image.height + step - 1) / step;
    Buffer<uint8_t> smaller;
    if (!smaller.resize(size_t{width} * height * 4)) return false;
    for (size_t i = 0; i < smaller.size(); ++i) {
        uint32_t total = 0;
        for (uint32_t k = 0; k < step * step; ++k) {
            const size_t x = std::min<size_t>((i / 4 % width * step) + (k % step), image.width - 1);
            const size_t y = std::min<size_t>((i / 4 / width * step) + (k / step), image.height - 1);
            total += static_cast<uint8_t>(image.pixels[(((y * image.width) + x) * 4) + (i % 4)]);
        }
        smaller[i] = static_cast<uint8_t>(total / step / step);
    }
    upload(width, height, smaller.data());
    return true;
}

void uploadChecker(uint32_t even, uint32_t odd) {
    constexpr uint32_t side = 64;
    constexpr uint32_t square = 8;
    std::array<uint32_t, size_t{side} * side> pixels{};
    for (uint32_t i = 0; i < pixels.size(); ++i)
        pixels[i] = ((i % side / square) + (i / side / square)) % 2 == 0 ? even : odd;
    upload(side, side, pixels.data());
}

} // namespace

Status GpuImages::bind(const Assets& assets, Slot image, const Sampling& sampling, TextureUnits& units) {
    const ImageState state = image ? assets.images[image].state : ImageState::loading;
    GlTexture* texture = state == ImageState::failed ? &checker_ : &grey_;
    if (state == ImageState::ready) texture = textures_.of(assets.images.handleOf(image));
    if (!texture) return outOfMemory();
    const bool isNew = !texture->exists();
    units.select(imageUnit, texture->name());
    glBindSampler(imageUnit, samplerFor(state == ImageState::ready ? sampling : Sampling{}));
    if (!isNew) return {};

    // The colours are 0xAABBGGRR.
    if (state == ImageState::failed) uploadChecker(0xFFFF00FF, 0xFFE0E0E0);
    if (state == ImageState::loading) uploadChecker(0xFFB0B0B0, 0xFFB0B0B0);
    if (state != ImageState::ready || uploadImage(assets.images[image], units.largestSide)) return {};
    texture->reset();
    return outOfMemory();
}

GLuint GpuImages::samplerFor(const Sampling& sampling) {
    const auto u = static_cast<size_t>(sampling.wrapU);
    const auto v = static_cast<size_t>(sampling.wrapV);
    const size_t filter = static_cast<size_t>(sampling.filter) + (sampling.mipmaps ? 2 : 0);
    GlSampler& sampler = samplers_[(((filter * 3) + v) * 3) + u];
    if (!sampler.exists()) {
        static constexpr std::array<GLint, 3> wraps = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
        static constexpr std::array<GLint, 4> filters = {GL_LINEAR, GL_NEAREST, GL_LINEAR_MIPMAP_LINEAR,
                                                         GL_NEAREST_MIPMAP_LINEAR};
        glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, wraps[u]);
        glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, wraps[v]);
        glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, filters[filter]);
        glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, filters[filter % 2]);
    }
    return sampler.name();
}

} // namespace fwgl::webgl2
