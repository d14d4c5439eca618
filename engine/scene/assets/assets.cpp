#include "scene/assets/assets.hpp"

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/assets/alpha_class.hpp"

namespace fwgl {

std::array<dvec3, 2> uvMatrix(const TextureSettings& settings) {
    // The image is rotated anticlockwise about the middle of the surface, tiled and offset.
    const auto [sin, cos] = sinCosDegrees(settings.rotation);
    const auto rowFor = [&](const dvec2& rotated, double tiling, double offset) {
        const dvec2 row = rotated * (settings.tilesFirst ? settings.tiling : dvec2(tiling));
        return dvec3(row, ((tiling - row.x - row.y) / 2) + offset);
    };
    return {rowFor({cos, sin}, settings.tiling.x, settings.offset.x),
            rowFor({-sin, cos}, settings.tiling.y, settings.offset.y)};
}

Result<Slot> Assets::addMaterial(const Material& material) {
    if (!materialRows.grow(materials.endSlot() + 2) || !materialWrappers_.resize(materials.endSlot() + 2))
        return outOfMemory();
    materialRows.update(0, {});
    FWGL_LET(slot, materials.add());
    updateMaterial(slot, material);
    return slot;
}

Result<Slot> Assets::addTexture(std::string_view source) {
    if (!textureRows.grow(textures.endSlot() + 2) || !hasRoomFor(source.size())) return outOfMemory();
    FWGL_LET(slot, textures.add());
    textures[slot].source = source;
    if (source.starts_with(cameraPrefix)) {
        Result<bool> linked = hasRoomFor(source.size() * 2) ? linkImage(slot, "") : outOfMemory();
        if (!linked) {
            textures.remove(slot);
            return linked.status();
        }
        Image& image = images[textures[slot].image];
        image.address = source;
        image.camera = {.type = findReferenceType("texture", "src"),
                        .text = std::string(source.substr(cameraPrefix.size()))};
        image.pixelSource = PixelSource::camera;
        image.state = ImageState::ready;
        ++cameraImages_;
    }
    updateTexture(slot, {});
    return slot;
}

void Assets::retainMaterial(Slot slot) {
    if (!slot) return;
    ++materials[slot].users;
    materials[slot].hasBeenUsed = true;
}

void Assets::retainTexture(Slot slot) {
    if (!slot) return;
    ++textures[slot].users;
    textures[slot].hasBeenUsed = true;
}

void Assets::releaseMaterial(Slot slot) {
    if (!slot || --materials[slot].users > 0) return;
    for (const Slot map : materials[slot].maps) releaseTexture(map);
    materials.remove(slot);
}

void Assets::releaseTexture(Slot slot) {
    if (!slot || --textures[slot].users > 0) return;
    if (const Slot image = textures[slot].image; image && --images[image].users == 0) {
        if (images[image].pixelSource == PixelSource::camera) --cameraImages_;
        unshare(image);
        images.remove(image);
    }
    textures.remove(slot);
}

void Assets::wrapMaterial(Slot slot) {
    if (!slot) return;
    ++materialWrappers_[slot];
    ++materials[slot].users;
}

void Assets::wrapTexture(Slot slot) {
    if (!slot) return;
    ++textures[slot].wrappers;
    ++textures[slot].users;
}

void Assets::unwrapMaterial(Slot slot) {
    if (slot) --materialWrappers_[slot];
    releaseMaterial(slot);
}

void Assets::unwrapTexture(Slot slot) {
    if (slot) --textures[slot].wrappers;
    releaseTexture(slot);
}

void Assets::updateMaterial(Slot slot, const Material& material) {
    Material& stored = materials[slot];
    const uint32_t users = stored.users;
    const bool hasBeenUsed = stored.hasBeenUsed;
    if (hasBeenUsed && !isBatchedAlike(stored, material)) ++batchRevision_;
    for (const Slot map : material.maps) retainTexture(map);
    for (const Slot map : stored.maps) releaseTexture(map);
    stored = material;
    stored.users = users;
    stored.hasBeenUsed = hasBeenUsed;
    usesPhysicalMaterials = usesPhysicalMaterials || material.isPhysical();
    materialRows.set(slot, rowOf(material));
}

void Assets::updateTexture(Slot slot, const TextureSettings& settings) {
    Texture& stored = textures[slot];
    if (stored.hasBeenUsed && static_cast<const SamplerState&>(stored) != static_cast<const SamplerState&>(settings))
        ++batchRevision_;
    static_cast<TextureSettings&>(stored) = settings;
    const auto [u, v] = uvMatrix(settings);
    textureRows.set(slot, {vec4(u, settings.uvSet), vec4(dvec3(0, 0, 1) - v, 0)});
    if (!stored.image || images[stored.image].pixelSource != PixelSource::camera) return;
    images[stored.image].width = static_cast<uint32_t>(settings.resolution.x);
    images[stored.image].height = static_cast<uint32_t>(settings.resolution.y);
}

Result<bool> Assets::linkImage(Slot texture, std::string_view address, uint32_t flags) {
    const size_t hash = hashText(address);
    Slot image = imagesByAddress_.find(
        hash, [&](Slot slot) { return images[slot].address == address && images[slot].reading == flags; });
    const bool isNew = image == 0;
    if (isNew) {
        if (!hasRoomFor(address.size())) return outOfMemory();
        FWGL_LET(added, images.add());
        image = added;
        images[image].address = address;
        images[image].reading = flags;
        images[image].users = 0;
        if (!address.empty() && !imagesByAddress_.add(hash, image)) {
            images.remove(image);
            return outOfMemory();
        }
    }
    shareImage(texture, image);
    return isNew;
}

void Assets::shareImage(Slot texture, Slot image) {
    if (!image || textures[texture].image) return;
    ++images[image].users;
    textures[texture].image = image;
    if (textures[texture].hasBeenUsed) ++batchRevision_;
}

Status Assets::finishImage(Slot image, uint32_t width, uint32_t height, Buffer<std::byte> pixels) {
    FWGL_TRY(limits::checkImageSize(width, height));
    if (pixels.size() != size_t{width} * height * 4) {
        return invalid({"An image of ", width, " x ", height, " pixels takes ", size_t{width} * height * 4,
                        " bytes (red, green, blue and alpha), not ", pixels.size(), "."});
    }
    Image& stored = images[image];
    const bool isOpaque = (stored.reading & image_flags::ignoreAlpha) != 0;
    for (size_t i = 3; isOpaque && i < pixels.size(); i += 4) pixels[i] = std::byte{UINT8_MAX};
    const AlphaClass alpha = isOpaque ? AlphaClass::opaque : classifyAlpha(pixels);
    stored.pixels = std::move(pixels);
    stored.isHeldByPage = false;
    markReady(image, width, height, alpha);
    return {};
}

Status Assets::finishPageImage(Slot image, uint32_t width, uint32_t height) {
    FWGL_TRY(limits::checkImageSize(width, height));
    Image& stored = images[image];
    stored.isHeldByPage = true;
    stored.pixels = {};
    markReady(image, width, height, AlphaClass::opaque);
    return {};
}

void Assets::markReady(Slot image, uint32_t width, uint32_t height, AlphaClass alpha) {
    Image& stored = images[image];
    stored.state = ImageState::ready;
    stored.width = width;
    stored.height = height;
    if (std::exchange(stored.alpha, alpha) != alpha) ++batchRevision_;
    stored.environment.reset();
    stored.changed = imagesChanged_ = nextStamp();
}

Status Assets::loadPixels(Slot image) const {
    const Image& stored = images[image];
    if (!stored.isHeldByPage || !stored.pixels.empty()) return {};
    if (!stored.pixels.resizeUninitialized(size_t{stored.width} * stored.height * 4)) return outOfMemory();
    readPageImage(images.handleOf(image), stored.pixels.data());
    return {};
}

Status Assets::finishShader(Slot image, std::string_view name, std::string_view text) {
    FWGL_LET(code, ShaderCode::read(name, text));
    images[image].shader = std::make_shared<ShaderCode>(std::move(code));
    images[image].state = ImageState::ready;
    imagesChanged_ = nextStamp();
    ++batchRevision_;
    return {};
}

const ShaderCode* Assets::shaderOf(Slot material) const {
    const Slot image = imageOf(materials[material].map(MaterialMap::shader));
    return image ? images[image].shader.get() : nullptr;
}

void Assets::failImage(Slot image) {
    images[image].state = ImageState::failed;
    imagesChanged_ = nextStamp();
    // A later texture of the same address tries again.
    unshare(image);
}

void Assets::unshare(Slot image) { imagesByAddress_.remove(hashText(images[image].address), image); }

} // namespace fwgl
