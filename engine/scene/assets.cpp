#include "scene/assets.hpp"

#include "core/limits.hpp"
#include "core/memory.hpp"

namespace fwgl {
namespace {

size_t hashAddress(std::string_view address) { return std::hash<std::string_view>{}(address); }

/// Soft edges on an otherwise solid shape count as a cut-out, which needs no sorting.
Alpha classifyAlpha(std::span<const std::byte> pixels) {
    size_t clear = 0;
    size_t solid = 0;
    for (size_t i = 3; i < pixels.size(); i += 4) {
        const auto alpha = static_cast<uint8_t>(pixels[i]);
        clear += alpha < 8 ? 1 : 0;
        solid += alpha > 247 ? 1 : 0;
    }
    const size_t partial = (pixels.size() / 4) - clear - solid;
    if (clear + partial == 0) return Alpha::opaque;
    return partial * 8 <= std::min(solid, clear) ? Alpha::cutOut : Alpha::blended;
}

} // namespace

Result<Slot> Assets::addMaterial(const Material& material) {
    if (!materialRows.grow(materials.endSlot() + 2)) return outOfMemory();
    FWGL_LET(slot, materials.add());
    updateMaterial(slot, material);
    return slot;
}

Result<Slot> Assets::addTexture(std::string_view source) {
    if (!textureRows.grow(textures.endSlot() + 2) || !hasRoomFor(source.size())) return outOfMemory();
    FWGL_LET(slot, textures.add());
    textures[slot].source = source;
    updateTexture(slot, {});
    return slot;
}

void Assets::retainMaterial(Slot slot) {
    if (slot) ++materials[slot].users;
}

void Assets::retainTexture(Slot slot) {
    if (slot) ++textures[slot].users;
}

void Assets::releaseMaterial(Slot slot) {
    if (slot && --materials[slot].users == 0) materials.remove(slot);
}

void Assets::releaseTexture(Slot slot) {
    if (!slot || --textures[slot].users > 0) return;
    if (const Slot image = textures[slot].image; image && --images[image].users == 0) {
        unshare(image);
        images.remove(image);
    }
    textures.remove(slot);
}

void Assets::updateMaterial(Slot slot, const Material& material) {
    Material& stored = materials[slot];
    const uint32_t users = stored.users;
    // Whoever changes it is one user, so with no more than that it is on no object.
    if (users > 1 && (stored.doubleSided != material.doubleSided || (stored.opacity < 1) != (material.opacity < 1))) {
        ++batchRevision_;
    }
    stored = material;
    stored.users = users;
    const int flags = (material.ambient ? 0 : 1) + (material.diffuse ? 0 : 2) + (material.specular ? 0 : 4) +
                      (material.model == Shading::unlit ? 8 : 0);
    materialRows.set(slot, {.ambient = material.ambient.value_or(material.tint),
                            .flags = static_cast<float>(flags),
                            .diffuse = material.diffuse.value_or(material.tint),
                            .opacity = static_cast<float>(material.opacity),
                            .specular = material.specular.value_or(material.tint),
                            .shininess = static_cast<float>(material.shininess),
                            .emissive = material.emissive});
}

void Assets::updateTexture(Slot slot, const Mapping& mapping) {
    Texture& stored = textures[slot];
    if (stored.users > 1 && static_cast<const Sampling&>(stored) != mapping) ++batchRevision_;
    static_cast<Mapping&>(stored) = mapping;

    // The picture turns anticlockwise about the middle of the surface, then is tiled and slid.
    const auto [sin, cos] = sinCosDegrees(mapping.rotation);
    const dvec3 u = dvec3(cos, sin, (1 - cos - sin) / 2) * mapping.tiling.x + dvec3(0, 0, mapping.offset.x);
    const dvec3 v = dvec3(-sin, cos, (1 + sin - cos) / 2) * mapping.tiling.y + dvec3(0, 0, mapping.offset.y);
    textureRows.set(slot, {vec4(u, 0), vec4(dvec3(0, 0, 1) - v, 0)});
}

Result<bool> Assets::linkImage(Slot texture, std::string_view address) {
    const size_t hash = hashAddress(address);
    Slot image = imagesByAddress_.find(hash, [&](Slot slot) { return images[slot].address == address; });
    const bool isNew = image == 0;
    if (isNew) {
        if (!hasRoomFor(address.size())) return outOfMemory();
        FWGL_LET(added, images.add());
        image = added;
        images[image].address = address;
        if (!address.empty() && !imagesByAddress_.add(hash, image)) {
            images.remove(image);
            return outOfMemory();
        }
    } else {
        ++images[image].users;
    }
    textures[texture].image = image;
    if (textures[texture].users > 1) ++batchRevision_;
    return isNew;
}

Status Assets::finishImage(Slot image, uint32_t width, uint32_t height, Buffer<std::byte> pixels) {
    FWGL_TRY(limits::checkImageSize(width, height));
    if (pixels.size() != size_t{width} * height * 4) {
        return invalid({"An image of ", width, " x ", height, " pixels takes ", size_t{width} * height * 4,
                        " bytes (red, green, blue and alpha), not ", pixels.size(), "."});
    }
    Image& stored = images[image];
    stored.state = ImageState::ready;
    stored.width = width;
    stored.height = height;
    stored.alpha = classifyAlpha(pixels);
    stored.pixels = std::move(pixels);
    if (stored.alpha != Alpha::opaque) ++batchRevision_;
    return {};
}

void Assets::failImage(Slot image) {
    images[image].state = ImageState::failed;
    // A later texture of the same address tries again.
    unshare(image);
}

void Assets::unshare(Slot image) { imagesByAddress_.remove(hashAddress(images[image].address), image); }

} // namespace fwgl
