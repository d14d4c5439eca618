// Images, textures and materials. Each lives for as long as it has users.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/color.hpp"
#include "core/hash_index.hpp"
#include "core/pool.hpp"
#include "core/tracked_buffer.hpp"

namespace fwgl {

enum class ImageState : uint8_t { loading, ready, failed };
enum class Alpha : uint8_t { opaque, cutOut, blended };

/// How an image's file is to be read. web/lib/loading/decode-image.ts has the same bits.
namespace reading {
/// For a surface that is opaque whatever its image says, which must keep the colour of transparent pixels.
constexpr uint32_t ignoreAlpha = 1;
/// For a model's textures: the programs that laid them out pay no heed to a photo's EXIF rotation.
constexpr uint32_t ignoreOrientation = 2;
} // namespace reading

/// Pixels, shared by all textures of one address, so a `new Texture` for each object is still one draw.
struct Image {
    std::string address; ///< Empty if it is not to be shared.
    uint32_t reading = 0;
    std::string foundAt;    ///< The URL that had it, if one did.
    Buffer<std::byte> file; ///< What the pixels were decoded from, kept for saving.
    ImageState state = ImageState::loading;
    Alpha alpha = Alpha::opaque;
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer<std::byte> pixels; ///< RGBA, top row first, not premultiplied.
    uint32_t users = 1;
};

enum class Wrap : uint8_t { repeat, clamp, mirror };
enum class Filter : uint8_t { linear, nearest };

struct Sampling {
    Wrap wrapU = Wrap::repeat;
    Wrap wrapV = Wrap::repeat;
    Filter filter = Filter::linear;
    bool mipmaps = true;

    bool operator==(const Sampling&) const = default;
};

/// How an image lies on a surface.
struct Mapping : Sampling {
    dvec2 tiling{1};
    dvec2 offset{0};
    double rotation = 0;
    bool tilesFirst = false;
    uint32_t uvSet = 0;

    bool operator==(const Mapping&) const = default;
};

/// Takes (u, v, 1) to the image's coordinates, from its bottom left. These are the matrix's two rows.
std::array<dvec3, 2> uvMatrix(const Mapping& mapping);

struct Texture : Mapping {
    std::string source; ///< As its author wrote it.
    Slot image = 0;
    uint32_t origin = 0;
    uint32_t users = 1;
};

enum class Shading : uint8_t { phong, unlit, pbr };
enum class AlphaMode : uint8_t { automatic, opaque, mask, blend };

/// A material's textures, beside the one that its object has for colour.
enum class Map : uint8_t { normal, metallicRoughness, occlusion, emissive };
constexpr size_t mapCount = 4;

struct Material {
    Shading model = Shading::phong;
    /// Where unset, these are the object's colour or texture, times `tint`.
    std::optional<Color> ambient;
    std::optional<Color> diffuse;
    std::optional<Color> specular;
    Color tint = white;
    Color emissive = black;
    double shininess = 32;
    double opacity = 1;
    bool doubleSided = false;
    AlphaMode alphaMode = AlphaMode::automatic;
    double alphaCutoff = 0.5;
    double metallic = 0;
    double roughness = 0.5;
    double emissiveStrength = 1;
    double normalScale = 1;
    double occlusionStrength = 1;
    std::array<Slot, mapCount> maps{};
    std::string name;
    uint32_t origin = 0;
    uint32_t users = 1;
};

/// A material as shaders read it. Bits 0-2 of `flags` say which of the first three are multiplied by the
/// object's colour, bit 3 means unlit, and bit 4 that light is added up in linear terms.
struct MaterialRow {
    vec3 ambient{0};
    float flags = 0;
    vec3 diffuse{0};
    float opacity = 0;
    vec3 specular{0};
    float shininess = 0;
    vec3 emissive{0};
    float alphaCutoff = 0;
};

/// Takes (u, v, 1) to the image's coordinates.
struct TextureRow {
    vec4 x{0};
    vec4 y{0};
};

class Assets {
public:
    Pool<Image> images;
    Pool<Texture> textures;
    Pool<Material> materials;
    /// By slot. Row 0 is never read.
    TrackedBuffer<MaterialRow> materialRows;
    TrackedBuffer<TextureRow> textureRows;

    /// These give the caller a reference to release.
    Result<Slot> addMaterial(const Material& material = {});
    Result<Slot> addTexture(std::string_view source);

    /// These ignore slot 0.
    void retainMaterial(Slot slot);
    void retainTexture(Slot slot);
    void releaseMaterial(Slot slot);
    void releaseTexture(Slot slot);

    void updateMaterial(Slot slot, const Material& material);
    void updateTexture(Slot slot, const Mapping& mapping);

    /// Gives a new texture its image. True if that image is new too, and so waits for its pixels.
    Result<bool> linkImage(Slot texture, std::string_view address, uint32_t howToRead = 0);
    /// Or gives it one that exists. Slot 0 is ignored.
    void shareImage(Slot texture, Slot image);
    Status finishImage(Slot image, uint32_t width, uint32_t height, Buffer<std::byte> pixels);
    void failImage(Slot image);

    /// Changes when objects that could be drawn together may no longer be, or the reverse.
    [[nodiscard]] uint32_t batchRevision() const { return batchRevision_; }

private:
    void unshare(Slot image);

    HashIndex imagesByAddress_;
    uint32_t batchRevision_ = 0;
};

} // namespace fwgl
