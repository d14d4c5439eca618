#include "render/webgl2/gpu_images.hpp"

#include "render/environment_map.hpp"
#include "render/texture_data.hpp"

namespace fwgl::webgl2 {
namespace {

Status uploadTexels(Result<Texels> prepared, GLint format) {
    FWGL_LET(texels, std::move(prepared));
    glTexImage2D(GL_TEXTURE_2D, 0, format, static_cast<GLsizei>(texels.width), static_cast<GLsizei>(texels.height), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, texels.bytes.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return {};
}

void uploadRadiance(uint32_t level, uint32_t width, std::span<const uint32_t> texels) {
    glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), GL_RGB9_E5, static_cast<GLsizei>(width),
                 static_cast<GLsizei>(texels.size() / width), 0, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(level));
}

} // namespace

Result<bool> GpuImages::bind(uint32_t unit, const Assets& assets, Slot image, const SamplerState& sampling, Use use) {
    const ImageState state = assets.stateOf(image);
    const bool isShown = state == ImageState::ready &&
                         (!assets.images[image].pixels.empty() ||
                          std::ranges::find(renderTargets, image, &RenderTarget::image) != renderTargets.end());
    units_->setSampler(unit, samplerFor(isShown ? sampling : SamplerState{}));
    if (isShown) return bindReady(unit, assets.images[image], assets.images.handleOf(image), use);

    GlTexture& standIn = state == ImageState::failed ? checker_ : grey_;
    const bool isNew = !standIn.exists();
    units_->select(unit, standIn.name());
    if (isNew) FWGL_TRY(uploadTexels(placeholderTexels(state), GL_RGBA8));
    return use == Use::asWritten;
}

Result<bool> GpuImages::bindReady(uint32_t unit, const Image& image, Handle handle, Use use) {
    Copy* copy = copies_.of(handle);
    if (!copy) return outOfMemory();
    if (image.pixelSource == PixelSource::numbers) {
        sampleUnfiltered(unit);
        FWGL_TRY(copy->numbers.bind(static_cast<Unit>(unit), image.numbers.tracked(), *units_));
        return true;
    }
    const bool lacksRadiance = image.radiance.empty() || std::max(image.width, image.height) > units_->largestSide;
    const bool isPossible = use == Use::environment ||
                            (image.pixelSource == PixelSource::stored && (use != Use::radiance || !lacksRadiance));
    const Use given = isPossible ? use : Use::asWritten;
    const auto index = static_cast<size_t>(given);
    units_->select(unit,
                   image.pixelSource == PixelSource::camera ? copy->target.texture() : copy->textures[index].name());
    if (copy->uploaded[index] < image.changed) {
        FWGL_TRY(upload(image, given));
        copy->uploaded[index] = image.changed;
    }
    if (image.pixelSource == PixelSource::video && given == Use::asWritten) {
        const double picture = uploadVideo_(handle, copy->videoPicture);
        if (std::exchange(copy->videoPicture, picture) != picture) glGenerateMipmap(GL_TEXTURE_2D);
    }
    return given == use;
}

Status GpuImages::upload(const Image& image, Use use) const {
    if (use == Use::asWritten || use == Use::linear) {
        return uploadTexels(premultipliedTexels(image, use == Use::linear, units_->largestSide),
                            use == Use::linear ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    }
    if (use == Use::radiance) uploadRadiance(0, image.width, image.radiance);
    for (uint32_t level = 0; use == Use::environment && level < EnvironmentMap::levelCount; ++level)
        uploadRadiance(level, EnvironmentMap::width >> level, image.environment->levels[level]);
    return {};
}

Target* GpuImages::targetOf(const Assets& assets, Slot image) {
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
