#include "formats/gltf/writer/derived_maps.hpp"

#include "formats/image/image_type.hpp"

namespace fwgl::gltf {
namespace {

dvec4 texelAt(const DecodedImage& image, int x, int y) {
    const size_t at = ((static_cast<size_t>(y) * static_cast<size_t>(image.width)) + static_cast<size_t>(x)) * 4;
    const auto* bytes = reinterpret_cast<const uint8_t*>(&image.pixels[at]);
    return dvec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0;
}

int wrapped(double texel, int size, Wrap wrap) {
    const auto whole = static_cast<int>(texel);
    return wrap == Wrap::repeat ? ((whole % size) + size) % size : std::clamp(whole, 0, size - 1);
}

/// Bilinear. The point is at most one texel outside the image, where mirroring is the same as clamping.
dvec4 sample(const DecodedImage& image, const dvec2& point, Wrap wrapU = Wrap::clamp, Wrap wrapV = Wrap::clamp) {
    if (image.pixels.empty()) return dvec4(1);
    const dvec2 at = (point * dvec2(image.width, image.height)) - 0.5;
    const dvec2 low = glm::floor(at);
    const auto along = [&](double y) {
        const int row = wrapped(y, image.height, wrapV);
        return glm::mix(texelAt(image, wrapped(low.x, image.width, wrapU), row),
                        texelAt(image, wrapped(low.x + 1, image.width, wrapU), row), at.x - low.x);
    };
    return glm::mix(along(low.y), along(low.y + 1), at.y - low.y);
}

/// How fast the red channel rises to the right and upward, for each width of the image.
dvec2 gradientOf(const DecodedImage& heights, const dvec2& point, const SamplerState& sampler) {
    const auto at = [&](double x, double y) {
        return sample(heights, point + dvec2(x / heights.width, y / heights.height), sampler.wrapU, sampler.wrapV).r;
    };
    return dvec2(at(1, 0) - at(-1, 0), at(0, -1) - at(0, 1)) * (heights.width / 2.0);
}

dvec3 decodeNormal(const dvec4& texel, double scale) { return ((dvec3(texel) * 2.0) - 1.0) * dvec3(scale, scale, 1); }

/// Exporters put normal maps in a bump map's place. shaders/features/bump-map.glsl has the same test.
bool isNormalMap(const DecodedImage& image) {
    dvec4 sum(0);
    for (int i = 0; i < image.width * image.height; ++i) sum += texelAt(image, i % image.width, i / image.width);
    const dvec3 mean = decodeNormal(sum / static_cast<double>(image.width * image.height), 1);
    return mean.z > std::max(0.5, std::min(mean.x, mean.y) + 0.4) && std::abs(glm::length(mean) - 0.9) < 0.2;
}

bool ignoresAlpha(const ImageRecord& image) { return (image.reading & image_flags::ignoreAlpha) != 0; }

/// For an image whose alpha the engine may have ignored, only the file can tell.
bool isOpaqueFile(const ImageRecord& image) {
    if (!image.file.empty() && !mayHaveAlpha(asText(image.file))) return true;
    return !ignoresAlpha(image) && image.width > 0 && static_cast<AlphaClass>(image.alpha) == AlphaClass::opaque;
}

} // namespace

Result<const ImageRecord*> DerivedMaps::derive(const Sources& sources, const std::string& recipe, auto pixelAt) {
    const auto [entry, isNew] = images_.try_emplace({sources, recipe});
    ImageRecord& made = entry->second;
    if (!isNew) return made.file.empty() ? nullptr : &made;
    Pixels pixels;
    glm::ivec2 size(1);
    for (size_t i = 0; i < sources.size(); ++i) {
        if (!sources[i]) continue;
        Result<DecodedImage> decoded = pixelsOf(*sources[i], output_->decoded);
        if (!decoded && decoded.error().code == ErrorCode::outOfMemory) return decoded.status();
        if (!decoded) {
            output_->warn(
                {"The image ", quoted(sources[i]->source), " cannot be converted for glTF. ", decoded.error().message});
            return nullptr;
        }
        pixels[i] = std::move(*decoded);
        size = glm::max(size, {pixels[i].width, pixels[i].height});
        if (made.source.empty()) made.source = sources[i]->source;
    }
    Buffer<std::byte> bytes;
    if (!bytes.reserve(static_cast<size_t>(size.x) * static_cast<size_t>(size.y) * 4)) return outOfMemory();
    for (int i = 0; i < size.x * size.y; ++i) {
        const glm::ivec2 texel(i % size.x, i / size.x);
        const dvec4 color = pixelAt(pixels, (dvec2(texel) + 0.5) / dvec2(size));
        for (int k = 0; k < 4; ++k) bytes.pushReserved(std::byte{toColorByte(color[k])});
    }
    FWGL_LET(png, encodePng(bytes, size.x, size.y));
    made.owned = std::move(png);
    made.file = made.owned;
    return &made;
}

Result<const ImageRecord*> DerivedMaps::pack(const ImageRecord* color, const ImageRecord* alpha) {
    if (alpha && ignoresAlpha(*alpha)) alpha = nullptr;
    if (color && alpha && (color == alpha || (!color->file.empty() && asText(color->file) == asText(alpha->file))))
        return alpha;
    if (color && !alpha && isOpaqueFile(*color)) return color;
    return derive({color, alpha}, "packed", [](const Pixels& pixels, const dvec2& point) {
        return dvec4(dvec3(sample(pixels[0], point)), sample(pixels[1], point).a);
    });
}

Result<const ImageRecord*> DerivedMaps::normals(const TextureRecord* bump, double bumpScale, const ImageRecord* normal,
                                                double normalScale) {
    const TextureSettings mapping = bump ? mappingOf(*bump) : TextureSettings();
    const std::string recipe = concat({formatNumber(bumpScale), " ", formatNumber(normalScale), " ",
                                       static_cast<int>(mapping.wrapU), static_cast<int>(mapping.wrapV)});
    std::optional<bool> holdsNormals;
    return derive({bump ? bump->image.get() : nullptr, normal}, recipe, [&](const Pixels& pixels, const dvec2& point) {
        if (!holdsNormals) holdsNormals = bump != nullptr && isNormalMap(pixels[0]);
        const dvec3 flat(0, 0, 1);
        const dvec3 base = normal ? decodeNormal(sample(pixels[1], point), normalScale) : flat;
        dvec3 detail = flat;
        if (*holdsNormals) detail = decodeNormal(sample(pixels[0], point), normalScale);
        else if (bump) detail = dvec3(gradientOf(pixels[0], point, mapping) * -bumpScale, 1);
        // Their slopes add up.
        const dvec3 sum((dvec2(base) * detail.z) + (dvec2(detail) * base.z), base.z * detail.z);
        return dvec4((normalizeOr(sum, flat) + 1.0) / 2.0, 1);
    });
}

} // namespace fwgl::gltf
