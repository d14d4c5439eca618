#include "render/texture_data.hpp"

#include "core/color_space.hpp"
#include "render/environment_map.hpp"

namespace fwgl {
namespace {

using Pixel = std::array<uint8_t, 4>;

Pixel pixelAt(const Image& image, uint32_t x, uint32_t y, bool linear) {
    Pixel pixel{};
    const size_t at = (size_t{std::min(y, image.height - 1)} * image.width) + std::min(x, image.width - 1);
    std::memcpy(pixel.data(), &image.pixels[at * 4], sizeof pixel);
    if (pixel[3] == UINT8_MAX) return pixel;
    const vec4 color = vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0F;
    const vec3 product = linear && color.a > 0 ? toSrgb(toLinear(vec3(color)) * color.a) : vec3(color) * color.a;
    for (int k = 0; k < 3; ++k) pixel[static_cast<size_t>(k)] = toColorByte(product[k]);
    return pixel;
}

TexelFormat formatFor(bool linear) { return linear ? TexelFormat::srgb8Alpha8 : TexelFormat::rgba8; }

bool isOpaque(const Image& image) {
    std::byte alpha{UINT8_MAX};
    for (size_t i = 3; i < image.pixels.size(); i += 4) alpha &= image.pixels[i];
    return alpha == std::byte{UINT8_MAX};
}

} // namespace

Result<TextureData> premultipliedTexels(const Image& image, bool linear, uint32_t maxSize) {
    const uint32_t step = (std::max(image.width, image.height) + maxSize - 1) / maxSize;
    TextureData texels{(image.width + step - 1) / step, (image.height + step - 1) / step, image.pixels,
                       formatFor(linear)};
    if (step == 1 && isOpaque(image)) return texels;
    if (!texels.owned.reserve(size_t{texels.width} * texels.height * 4)) return outOfMemory();
    for (uint32_t i = 0; i < texels.width * texels.height; ++i) {
        std::array<uint32_t, 4> totals{};
        for (uint32_t k = 0; k < step * step; ++k) {
            const Pixel pixel =
                pixelAt(image, (i % texels.width * step) + (k % step), (i / texels.width * step) + (k / step), linear);
            for (size_t channel = 0; channel < 4; ++channel) totals[channel] += pixel[channel];
        }
        for (const uint32_t total : totals) texels.owned.pushReserved(static_cast<std::byte>(total / step / step));
    }
    texels.bytes = texels.owned;
    return texels;
}

Result<TextureData> placeholderTexels(ImageState state, bool linear) {
    constexpr uint32_t side = 64;
    constexpr uint32_t square = 8;
    TextureData texels{side, side, {}, formatFor(linear)};
    for (uint32_t i = 0; i < side * side; ++i) {
        Pixel pixel{0xB0, 0xB0, 0xB0, 0xFF};
        if (state == ImageState::failed)
            pixel = ((i % side / square) + (i / side / square)) % 2 == 0 ? Pixel{0xFF, 0, 0xFF, 0xFF}
                                                                         : Pixel{0xE0, 0xE0, 0xE0, 0xFF};
        if (!texels.owned.append(std::as_bytes(std::span(pixel)))) return outOfMemory();
    }
    texels.bytes = texels.owned;
    return texels;
}

Result<TextureData> radianceTexels(const Image& image, uint32_t maxSize) {
    const uint32_t step = (std::max(image.width, image.height) + maxSize - 1) / maxSize;
    TextureData texels{(image.width + step - 1) / step, (image.height + step - 1) / step, image.radiance.bytes(),
                       TexelFormat::rgb9e5};
    if (step == 1) return texels;
    for (size_t y = 0; y < image.height; y += step) {
        for (size_t x = 0; x < image.width; x += step) {
            if (!texels.owned.append(texels.bytes.subspan(((y * image.width) + x) * 4, 4))) return outOfMemory();
        }
    }
    texels.bytes = texels.owned;
    return texels;
}

TextureData prefilteredTexels(const EnvironmentMap& map, uint32_t maxSize) {
    uint32_t first = 0;
    while (EnvironmentMap::width << map.mirrorLevels >> first > maxSize) ++first;
    const uint32_t width = EnvironmentMap::width << map.mirrorLevels >> first;
    TextureData texels{width, width / 2, map.levels[first].bytes(), TexelFormat::rgb9e5};
    for (uint32_t level = first + 1; level < map.mirrorLevels + EnvironmentMap::levelCount; ++level)
        texels.mipLevels.push_back(map.levels[level].bytes());
    return texels;
}

vec2 billboardScale(const BatchKey& key, const InstanceData& instance, const dmat4& toEye,
                    const FrameUniforms& constants) {
    dvec2 scale = dvec2(instance.size) * dvec2(glm::length(toEye[0]), glm::length(toEye[1]));
    scale.x *= instance.size.z;
    const double depth = constants.perspective > 0 ? -toEye[3].z : 1;
    return key.pixels > 0 ? scale * (key.pixels * constants.pixelRatio * 2 * depth /
                                     (constants.size.y * constants.projectionScale.y))
                          : scale;
}

} // namespace fwgl
