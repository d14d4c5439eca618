// Images, textures and materials. Each lives for as long as it has users.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/color.hpp"
#include "core/hash_index.hpp"
#include "core/pool.hpp"
#include "core/tracked_buffer.hpp"
#include "scene/material.hpp"
#include "scene/reference.hpp"
#include "scene/shader_code.hpp"

namespace fwgl {

enum class ImageState : uint8_t { loading, ready, failed };
enum class Alpha : uint8_t { opaque, cutOut, blended };

/// How an image's file is to be read. web/lib/loading/decode-image.ts has the same bits.
namespace reading {
/// For a surface that is opaque whatever its image says, which must keep the colour of transparent pixels.
constexpr uint32_t ignoreAlpha = 1;
/// For a model's textures: the programs that laid them out pay no heed to a photo's EXIF rotation.
constexpr uint32_t ignoreOrientation = 2;
/// The file is a custom shader. It has no pixels, but it is fetched, shared and saved as images are.
constexpr uint32_t asShader = 4;
/// There is no file: it shows a label's text.
constexpr uint32_t asLettering = 8;
} // namespace reading

/// Where pixels come from: the engine holds them, draws them for each frame, or has the page upload them. Or it
/// has `numbers` in their place.
enum class Supply : uint8_t { stored, camera, video, numbers };

/// A texture whose source is this and an id shows what that camera sees.
constexpr std::string_view cameraPrefix = "camera:";

/// In render/.
struct Environment;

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
    Buffer<std::byte> pixels;  ///< RGBA, top row first, not premultiplied.
    Buffer<uint32_t> radiance; ///< For an HDR file: the same pixels in linear light, as packRadiance gives them.
    /// For a custom shader to read.
    TrackedBuffer<vec4> numbers;
    Stamp changed = 0;
    Supply supply = Supply::stored;
    Reference camera; ///< For a camera's picture. `address` keeps what it was first called.
    std::shared_ptr<ShaderCode> shader;
    std::shared_ptr<Environment> environment; ///< Made when it first lights a scene.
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
    dvec2 resolution{512}; ///< Of a camera's picture.

    bool operator==(const Mapping&) const = default;
};

/// Takes (u, v, 1) to the image's coordinates, from its bottom left. These are the matrix's two rows.
std::array<dvec3, 2> uvMatrix(const Mapping& mapping);

struct Texture : Mapping {
    std::string source; ///< As its author wrote it.
    Slot image = 0;
    bool isShader = false;
    uint32_t origin = 0;
    uint32_t users = 1;
    uint32_t wrappers = 0; ///< How many of its users are the program's objects for it.
};

/// Takes (u, v, 1) to the image's coordinates, from its top left. `x.w` is the set of UVs.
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
    /// Of any material. It is no part of `latest`, or particles would have shadows drawn again in every frame.
    Stamp copiesChanged = 0;

    /// Images of labels, which wait for whoever has fonts. Some may have been freed since.
    Buffer<Handle> unlettered;

    /// These give the caller a reference to release.
    Result<Slot> addMaterial(const Material& material = {});
    Result<Slot> addTexture(std::string_view source);

    /// A texture for a label. If its image is new, it joins `unlettered`, with the font, a line break and the text as
    /// its address.
    Result<Slot> addLettering(std::string_view font, std::string_view text);

    /// These ignore slot 0.
    void retainMaterial(Slot slot);
    void retainTexture(Slot slot);
    void releaseMaterial(Slot slot);
    void releaseTexture(Slot slot);

    /// The same, for the references of the program's wrapper objects, which are counted apart.
    void wrapMaterial(Slot slot);
    void wrapTexture(Slot slot);
    void unwrapMaterial(Slot slot);
    void unwrapTexture(Slot slot);
    [[nodiscard]] bool isOnlyWrapped(Slot material) const {
        return materials[material].users == materialWrappers_[material];
    }

    void updateMaterial(Slot slot, const Material& material);
    void updateTexture(Slot slot, const Mapping& mapping);

    /// Gives a new texture its image. True if that image is new too, and so waits for its pixels.
    Result<bool> linkImage(Slot texture, std::string_view address, uint32_t howToRead = 0);
    /// Or gives it one that exists. Slot 0 is ignored, and so is a texture that has one.
    void shareImage(Slot texture, Slot image);
    /// It may be given new pixels any number of times.
    Status finishImage(Slot image, uint32_t width, uint32_t height, Buffer<std::byte> pixels);
    Status finishShader(Slot image, std::string_view name, std::string_view text);
    void failImage(Slot image);
    /// A later texture of its address gets an image of its own.
    void unshare(Slot image);

    /// These take slot 0 too.
    [[nodiscard]] Slot imageOf(Slot texture) const { return texture ? textures[texture].image : 0; }
    [[nodiscard]] ImageState stateOf(Slot image) const { return image ? images[image].state : ImageState::loading; }
    /// Null unless the material has one that has loaded.
    [[nodiscard]] const ShaderCode* shaderOf(Slot material) const;
    /// Material::copies, for slot 0 too.
    [[nodiscard]] int32_t copiesOf(Slot material) const { return material ? materials[material].copies : -1; }
    [[nodiscard]] bool hasCameraImages() const { return cameraImages_ > 0; }
    /// When a material, a texture or an image was last written.
    [[nodiscard]] Stamp latest() const {
        return std::max({materialRows.latest(), textureRows.latest(), imagesChanged_});
    }

    /// Changes when objects that could be drawn together may no longer be, or the reverse.
    [[nodiscard]] uint32_t batchRevision() const { return batchRevision_; }

private:
    HashIndex imagesByAddress_;
    Buffer<uint32_t> materialWrappers_; ///< By slot.
    uint32_t batchRevision_ = 0;
    uint32_t cameraImages_ = 0;
    Stamp imagesChanged_ = 0;
};

} // namespace fwgl
