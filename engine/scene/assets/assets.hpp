// Images, textures and materials, all reference-counted.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/color.hpp"
#include "core/hash_index.hpp"
#include "core/pool.hpp"
#include "core/tracked_buffer.hpp"
#include "scene/assets/material.hpp"
#include "scene/assets/shader_code.hpp"
#include "scene/references/reference.hpp"

namespace fwgl {

enum class ImageState : uint8_t { loading, ready, failed };
enum class AlphaClass : uint8_t { opaque, cutOut, blended };

/// Flags for decoding an image's file. web/lib/assets/decode-image.ts has the same bits.
namespace image_flags {
/// For an opaque material, which must keep the colour of transparent pixels.
constexpr uint32_t ignoreAlpha = 1;
/// For a model's textures: modelling programs ignore EXIF orientation.
constexpr uint32_t ignoreOrientation = 2;
/// The file is a custom shader. It has no pixels, but it is fetched, shared and saved as images are.
constexpr uint32_t asShader = 4;
} // namespace image_flags

/// Where pixels come from: wasm memory, a camera's render target, or a video that the page uploads. A data texture has
/// `numbers` instead of pixels.
enum class PixelSource : uint8_t { stored, camera, video, numbers };

/// A texture whose source is this prefix and a camera's id is that camera's render target.
constexpr std::string_view cameraPrefix = "camera:";

/// Defined in render/.
struct EnvironmentMap;

/// Pixels, shared by all textures with the same address, so objects that each have a `new Texture` are still one draw
/// call.
struct Image {
    std::string address; ///< Empty if it is not to be shared.
    uint32_t reading = 0;
    std::string foundAt;    ///< The URL that it was loaded from, if any.
    Buffer<std::byte> file; ///< The encoded file, kept for saving.
    ImageState state = ImageState::loading;
    AlphaClass alpha = AlphaClass::opaque;
    uint32_t width = 0;
    uint32_t height = 0;
    /// RGBA, top row first, not premultiplied. If `isHeldByPage`, it is empty until Assets::loadPixels.
    mutable Buffer<std::byte> pixels;
    /// The image is opaque, and the browser has decoded it, so it can go to the GPU without a copy in wasm memory.
    bool isHeldByPage = false;
    /// The page holds a KTX2 file's levels, transcoded for the GPU. Their alpha is straight, not premultiplied.
    bool isCompressed = false;
    Buffer<uint32_t> radiance; ///< For an HDR file: the same pixels in linear RGB9_E5.
    /// A data texture, for a custom shader.
    TrackedBuffer<vec4> numbers;
    Stamp changed = 0;
    PixelSource pixelSource = PixelSource::stored;
    Reference camera; ///< For a render target. `address` keeps the camera's original id.
    std::shared_ptr<ShaderCode> shader;
    std::shared_ptr<EnvironmentMap> environment; ///< Made when it is first used for image-based lighting.
    uint32_t users = 1;

    [[nodiscard]] bool hasPixels() const { return isHeldByPage || isCompressed || !pixels.empty(); }
};

/// A texture's sampler state and UV transform.
// NOLINTNEXTLINE(misc-multiple-inheritance): two generated sets of plain fields
struct TextureSettings : SamplerState, TextureProperties {
    bool operator==(const TextureSettings&) const = default;
};

/// The two rows of the UV transform, from (u, v, 1) to image coordinates with the origin at the bottom left.
std::array<dvec3, 2> uvMatrix(const TextureSettings& settings);

struct Texture : TextureSettings {
    std::string source; ///< As its author wrote it.
    Slot image = 0;
    bool isShader = false;
    bool hasBeenUsed = false; ///< By a node, a material or a scene. Until then, no batch can depend on it.
    uint32_t origin = 0;
    uint32_t users = 1;
    uint32_t wrappers = 0; ///< How many of its users are JavaScript wrappers.
};

/// The UV transform as shaders read it, with the origin at the image's top left. `x.w` is the UV set.
struct TextureRow {
    vec4 x{0};
    vec4 y{0};
};

class Assets {
public:
    Pool<Image> images;
    Pool<Texture> textures;
    Pool<Material> materials;
    /// By slot. Row 0 of the materials is the default one.
    TrackedBuffer<MaterialRow> materialRows;
    TrackedBuffer<TextureRow> textureRows;
    /// When any Material::instanceCount last changed. `latest` leaves it out, or particles would invalidate the shadow
    /// maps in every frame.
    Stamp instanceCountsChanged = 0;
    /// When any node's clipping planes last changed. They are uniforms, as a material's parameters are.
    Stamp clipPlanesChanged = 0;

    /// Some material has been Material::isPhysical, so the part `materials` is wanted.
    bool usesPhysicalMaterials = false;

    /// Fills in the RGBA of an image that the page holds.
    void (*readPageImage)(Handle image, std::byte* pixels) = nullptr;

    /// The caller must release the result.
    Result<Slot> addMaterial(const Material& material = {});
    Result<Slot> addTexture(std::string_view source);

    /// For references from nodes, materials and scenes. These ignore slot 0.
    void retainMaterial(Slot slot);
    void retainTexture(Slot slot);
    void releaseMaterial(Slot slot);
    void releaseTexture(Slot slot);

    /// The same for references from JavaScript wrappers, which are also counted separately.
    void wrapMaterial(Slot slot);
    void wrapTexture(Slot slot);
    void unwrapMaterial(Slot slot);
    void unwrapTexture(Slot slot);
    [[nodiscard]] bool isOnlyWrapped(Slot material) const {
        return materials[material].users == materialWrappers_[material];
    }

    void updateMaterial(Slot slot, const Material& material);
    void updateTexture(Slot slot, const TextureSettings& settings);

    /// Gives a new texture the image at `address`. True if that image is new too, and so must be loaded.
    Result<bool> linkImage(Slot texture, std::string_view address, uint32_t flags = 0);
    /// Gives a texture an existing image. Does nothing if `image` is 0, or the texture has one.
    void shareImage(Slot texture, Slot image);
    /// Sets the pixels. It may be called any number of times.
    Status finishImage(Slot image, uint32_t width, uint32_t height, Buffer<std::byte> pixels);
    /// The same for an opaque image whose pixels stay in the page.
    Status finishPageImage(Slot image, uint32_t width, uint32_t height);
    /// The last step of those, once the image's content has been set.
    void markReady(Slot image, uint32_t width, uint32_t height, AlphaClass alpha);
    /// Must come before reading the pixels of an image that the page may hold.
    Status loadPixels(Slot image) const;
    Status finishShader(Slot image, std::string_view name, std::string_view text);
    void failImage(Slot image);
    /// Removes the image from the address cache, so a later texture with that address gets a new one.
    void unshare(Slot image);

    /// These take slot 0 too.
    [[nodiscard]] Slot imageOf(Slot texture) const { return texture ? textures[texture].image : 0; }
    [[nodiscard]] ImageState stateOf(Slot image) const { return image ? images[image].state : ImageState::loading; }
    /// The material's custom shader, or null if it has none that has loaded.
    [[nodiscard]] const ShaderCode* shaderOf(Slot material) const;
    /// Material::instanceCount. It takes slot 0 too.
    [[nodiscard]] int32_t instanceCountOf(Slot material) const {
        return material ? materials[material].instanceCount : -1;
    }
    [[nodiscard]] bool hasCameraImages() const { return cameraImages_ > 0; }
    /// When a material, a texture or an image was last written.
    [[nodiscard]] Stamp latest() const {
        return std::max({materialRows.latest(), textureRows.latest(), imagesChanged_, clipPlanesChanged});
    }

    /// Changes whenever the batch key of any object may have changed.
    [[nodiscard]] uint32_t batchRevision() const { return batchRevision_; }

private:
    HashIndex imagesByAddress_;
    Buffer<uint32_t> materialWrappers_; ///< By slot.
    uint32_t batchRevision_ = 0;
    uint32_t cameraImages_ = 0;
    Stamp imagesChanged_ = 0;
};

} // namespace fwgl
