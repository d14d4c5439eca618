#include "render/software/texture_cache.hpp"

#include "core/color_space.hpp"
#include "core/limits.hpp"

namespace fwgl::software {
namespace {

uint32_t wrapped(int texel, uint32_t count, Wrap wrap) {
    const auto size = static_cast<int>(count);
    if (texel >= 0 && texel < size) return static_cast<uint32_t>(texel);
    if (wrap == Wrap::clamp) return texel < 0 ? 0 : count - 1;
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int within = ((texel % period) + period) % period;
    return static_cast<uint32_t>(within < size ? within : period - 1 - within);
}

/// `fetch(index)` gives a texel.
template <class Fetch>
auto filter(uint32_t width, uint32_t height, const vec2& point, const SamplerState& sampling, Fetch fetch) {
    const bool isNearest = sampling.filter == Filter::nearest;
    // NaN becomes the low end.
    const vec2 position =
        glm::min(vec2(1e9F), glm::max(vec2(-1e9F), (point * vec2(width, height)) - (isNearest ? 0.0F : 0.5F)));
    const vec2 corner = glm::floor(position);
    const auto at = [&](int right, int down) {
        return fetch((size_t{wrapped(static_cast<int>(corner.y) + down, height, sampling.wrapV)} * width) +
                     wrapped(static_cast<int>(corner.x) + right, width, sampling.wrapU));
    };
    if (isNearest) return at(0, 0);
    const vec2 t = position - corner;
    return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

} // namespace

size_t cubeFaceOf(const vec3& direction) {
    const vec3 size = glm::abs(direction);
    int axis = size.y >= size.z ? 1 : 2;
    if (size.x >= size[axis]) axis = 0;
    return (static_cast<size_t>(axis) * 2) + (direction[axis] < 0 ? 1 : 0);
}

vec3 sampleRadiance(std::span<const uint32_t> texels, uint32_t width, const vec2& point, bool repeats) {
    return filter(width, static_cast<uint32_t>(texels.size() / width), point,
                  {repeats ? Wrap::repeat : Wrap::clamp, Wrap::clamp},
                  [&](size_t index) { return unpackRgb9e5(texels[index]); });
}

Status MipChain::fill(Result<TextureData> prepared, bool linear) {
    FWGL_LET(top, std::move(prepared));
    isLinear_ = linear;
    levels_.clear();
    Buffer<Level> levels;
    size_t total = 0;
    for (Level level{top.width, top.height};;
         level = {std::max(level.width / 2, 1U), std::max(level.height / 2, 1U), total}) {
        if (!levels.push(level)) return outOfMemory();
        total += size_t{level.width} * level.height;
        if (level.width == 1 && level.height == 1) break;
    }
    if (!texels_.resizeUninitialized(total)) return outOfMemory();
    std::memcpy(texels_.data(), top.bytes.data(), top.bytes.size());
    for (size_t n = 1; n < levels.size(); ++n) {
        const auto [width, height, start] = levels[n];
        for (uint32_t y = 0; y < height; ++y) {
            for (uint32_t x = 0; x < width; ++x) {
                vec4 mean =
                    sampleLevel(levels[n - 1], (vec2(x, y) + 0.5F) / vec2(width, height), {Wrap::clamp, Wrap::clamp});
                if (isLinear_) mean = {toSrgb(vec3(mean)), mean.a};
                Texel& texel = texels_[start + (size_t{y} * width) + x];
                for (int k = 0; k < 4; ++k) texel[static_cast<size_t>(k)] = toColorByte(mean[k]);
            }
        }
    }
    levels_ = std::move(levels);
    return {};
}

vec4 MipChain::sampleLevel(const Level& level, const vec2& point, const SamplerState& sampling) const {
    return filter(level.width, level.height, point, sampling, [&](size_t index) {
        const auto [r, g, b, a] = texels_[level.start + index];
        const vec4 plain = vec4(r, g, b, a) * (1 / 255.0F);
        return isLinear_ ? vec4(srgbByteToLinear(r), srgbByteToLinear(g), srgbByteToLinear(b), plain.a) : plain;
    });
}

vec4 MipChain::sample(const TextureFootprint& at, const SamplerState& sampling) const {
    const float stretch = std::max(glm::length(at.dFdx * size()), glm::length(at.dFdy * size()));
    const float lod =
        sampling.mipmaps && stretch > 1 ? std::min(std::log2(stretch), static_cast<float>(levels_.size() - 1)) : 0;
    const auto level = static_cast<size_t>(lod);
    vec4 texel = sampleLevel(levels_[level], at.point, sampling);
    if (const float t = lod - static_cast<float>(level); t > 0)
        texel = glm::mix(texel, sampleLevel(levels_[level + 1], at.point, sampling), t);
    return {vec3(texel) / std::max(texel.a, 1e-4F), texel.a};
}

Result<const MipChain*> TextureCache::of(const Assets& assets, Slot image, bool linear) {
    const ImageState state = assets.stateOf(image);
    const size_t version = linear ? 1 : 0;
    if (state == ImageState::ready) {
        const Image& source = assets.images[image];
        Copy* copy = copies_.of(assets.images.handleOf(image));
        if (!copy) return outOfMemory();
        if (copy->filled[version] < source.changed) FWGL_TRY(assets.loadPixels(image));
        // It has no pixels if it is a render target, or if the page is decoding it again.
        if (copy->filled[version] < source.changed && !source.pixels.empty()) {
            FWGL_TRY(copy->versions[version].fill(premultipliedTexels(source, linear, limits::imageSide), linear));
            copy->filled[version] = source.changed;
        }
        const bool isCurrent = source.hasPixels() ? copy->filled[version] >= source.changed
                                                  : samplesRenderTargets && copy->filled[version] > renderTargetsSince_;
        if (isCurrent) return &copy->versions[version];
    }
    MipChain& placeholder = (state == ImageState::failed ? checker_ : grey_).versions[version];
    if (placeholder.empty()) FWGL_TRY(placeholder.fill(placeholderTexels(state, linear), linear));
    return &placeholder;
}

Status TextureCache::storeRenderTarget(const Assets& assets, const RenderTarget& renderTarget,
                                       std::span<const std::byte> pixels) {
    Copy* copy = copies_.of(assets.images.handleOf(renderTarget.image));
    if (!copy) return outOfMemory();
    for (size_t version = 0; version < 2; ++version) {
        FWGL_TRY(copy->versions[version].fill(
            TextureData{renderTarget.frame->width, renderTarget.frame->height, pixels}, version == 1));
        copy->filled[version] = nextStamp();
    }
    return {};
}

} // namespace fwgl::software
