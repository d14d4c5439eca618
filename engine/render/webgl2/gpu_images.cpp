#include "render/webgl2/gpu_images.hpp"

#include "render/pipeline/material_features.hpp"
#include "render/texture_data.hpp"

namespace fwgl::webgl2 {
namespace {

struct GlFormat {
    GLint internal;
    GLenum layout;
    GLenum type;
};

GlFormat glFormatOf(TexelFormat format) {
    if (format == TexelFormat::rgb9e5) return {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV};
    return {format == TexelFormat::srgb8Alpha8 ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

/// To the bound texture.
Status uploadTexels(Result<TextureData> prepared) {
    FWGL_LET(texels, std::move(prepared));
    const auto [internal, layout, type] = glFormatOf(texels.format);
    const auto lastLevel = static_cast<GLint>(texels.mipLevels.size());
    for (GLint level = 0; level <= lastLevel; ++level) {
        const glm::ivec2 size(std::max(texels.width >> level, 1U), std::max(texels.height >> level, 1U));
        const std::span bytes = level == 0 ? texels.bytes : texels.mipLevels[static_cast<size_t>(level) - 1];
        glTexImage2D(GL_TEXTURE_2D, level, internal, size.x, size.y, 0, layout, type, bytes.data());
    }
    if (lastLevel == 0 && type == GL_UNSIGNED_BYTE) glGenerateMipmap(GL_TEXTURE_2D);
    else glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, lastLevel);
    return {};
}

} // namespace

Status GpuImages::bind(uint32_t unit, const Assets& assets, Slot image, const SamplerState& sampling, Use use) {
    if (use == Use::linear && staysEncoded(assets, image)) use = Use::encoded;
    const ImageState state = assets.stateOf(image);
    const bool isShown = state == ImageState::ready &&
                         (assets.images[image].hasPixels() ||
                          std::ranges::find(renderTargets, image, &RenderTarget::image) != renderTargets.end());
    units_->setSampler(unit, samplerFor(isShown ? sampling : SamplerState{}));
    if (isShown) return bindReady(unit, assets, image, use);

    GlTexture& placeholder = placeholders_[(state == ImageState::failed ? 2 : 0) + (use == Use::linear ? 1 : 0)];
    const bool isNew = !placeholder.exists();
    units_->select(unit, placeholder.name());
    return isNew ? uploadTexels(placeholderTexels(state, use == Use::linear)) : Status();
}

Status GpuImages::bindReady(uint32_t unit, const Assets& assets, Slot slot, Use use) {
    const Image& image = assets.images[slot];
    const Handle handle = assets.images.handleOf(slot);
    Copy* copy = copies_.of(handle);
    if (!copy) return outOfMemory();
    if (image.pixelSource == PixelSource::numbers) {
        sampleUnfiltered(unit);
        return copy->numbers.bind(static_cast<Unit>(unit), image.numbers.tracked(), *units_);
    }
    const auto index = static_cast<size_t>(use);
    const bool isCamera = image.pixelSource == PixelSource::camera;
    const bool isVideo = image.pixelSource == PixelSource::video && use == Use::encoded;
    const GLuint texture = isCamera ? copy->target.output.texture() : copy->textures[index].name();
    const bool isStale = copy->uploaded[index] < image.changed;
    if (isStale || isVideo || !units_->holds(unit, texture)) units_->select(unit, texture);
    if (isStale) {
        FWGL_TRY(upload(assets, slot, use));
        copy->uploaded[index] = image.changed;
    }
    if (isVideo) {
        const double frame = device_->uploadVideo(handle, copy->videoFrame);
        if (std::exchange(copy->videoFrame, frame) != frame) glGenerateMipmap(GL_TEXTURE_2D);
    }
    return {};
}

Status GpuImages::upload(const Assets& assets, Slot slot, Use use) const {
    const Image& image = assets.images[slot];
    if (use == Use::radiance) return uploadTexels(radianceTexels(image, device_->maxTextureSize));
    if (use == Use::environment) return uploadTexels(prefilteredTexels(*image.environment, device_->maxTextureSize));
    // A compressed image has already lost any levels that are too large.
    if (image.isCompressed || (image.isHeldByPage && std::max(image.width, image.height) <= device_->maxTextureSize)) {
        device_->uploadPageImage(assets.images.handleOf(slot), use == Use::linear ? GL_SRGB8_ALPHA8 : GL_RGBA8);
        return {};
    }
    FWGL_TRY(assets.loadPixels(slot));
    if (image.isHeldByPage && image.pixels.empty())
        return uploadTexels(placeholderTexels(ImageState::loading, use == Use::linear));
    Status status = uploadTexels(premultipliedTexels(image, use == Use::linear, device_->maxTextureSize));
    if (image.isHeldByPage) image.pixels = {};
    return status;
}

GpuImages::CameraTarget* GpuImages::targetOf(const Assets& assets, Slot image) {
    Copy* copy = copies_.of(assets.images.handleOf(image));
    return copy ? &copy->target : nullptr;
}

GLuint GpuImages::samplerFor(const SamplerState& sampling) {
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
