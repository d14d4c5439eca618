#include "scene/assets/asset_lifetime.hpp"

#include "scene/assets/maps.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl {
namespace {

/// Visits each reference to a texture from a wrapper, or from a material that only wrappers hold.
void forEachIdleReference(const Assets& assets, auto visit) {
    for (Slot texture = 1; texture < assets.textures.endSlot(); ++texture) {
        if (!assets.textures.isUsed(texture)) continue;
        for (uint32_t i = 0; i < assets.textures[texture].wrappers; ++i) visit(texture, Slot{0});
    }
    for (Slot material = 1; material < assets.materials.endSlot(); ++material) {
        if (!assets.materials.isUsed(material) || !assets.isOnlyWrapped(material)) continue;
        for (const Slot texture : assets.materials[material].maps) {
            if (texture) visit(texture, material);
        }
    }
}

void clearMaps(World& world, Kind kind, Slot owner, Slot texture) {
    const std::span<const Slot> maps = mapsOf(world, kind, owner);
    for (size_t i = 0; i < maps.size(); ++i) {
        if (maps[i] == texture) setMap(world, kind, owner, i, 0);
    }
}

} // namespace

Result<Buffer<ImageHolder>> retireIdleImages(Assets& assets, std::span<const Slot> images) {
    Buffer<bool> isIdle;
    Buffer<uint32_t> idleUsers;
    if (!isIdle.resize(assets.images.endSlot() + 1) || !idleUsers.resize(assets.textures.endSlot()))
        return outOfMemory();
    for (const Slot image : images) isIdle[image] = true;
    forEachIdleReference(assets, [&](Slot texture, Slot /*material*/) { ++idleUsers[texture]; });
    for (Slot texture = 1; texture < assets.textures.endSlot(); ++texture) {
        if (assets.textures.isUsed(texture) && assets.textures[texture].users > idleUsers[texture])
            isIdle[assets.imageOf(texture)] = false;
    }

    Buffer<ImageHolder> holders;
    bool fits = true;
    forEachIdleReference(assets, [&](Slot texture, Slot material) {
        const Slot image = assets.imageOf(texture);
        if (isIdle[image]) fits = fits && holders.push({image, material ? 0 : texture, material});
    });
    if (!fits) return outOfMemory();
    for (const Slot image : images) {
        if (isIdle[image]) assets.unshare(image);
    }
    return holders;
}

void destroyTexture(World& world, Slot texture) {
    Assets& assets = world.assets;
    Texture& stored = assets.textures[texture];
    const auto isInUse = [&] { return stored.users > stored.wrappers; };
    for (Slot material = 1; isInUse() && material < assets.materials.endSlot(); ++material) {
        if (assets.materials.isUsed(material)) clearMaps(world, Kind::material, material, texture);
    }
    for (Slot node = 1; isInUse() && node < world.graph.transforms.size(); ++node) {
        if ((world.graph.transforms[node].generation & generation::vacant) != 0) continue;
        if (world.kindOf(node) == Kind::scene) clearMaps(world, Kind::scene, node, texture);
        else if (world.graph.shapes[node].texture == texture) setTexture(world, node, 0);
    }
    for (uint32_t left = stored.wrappers; left > 0; --left) assets.unwrapTexture(texture);
}

} // namespace fwgl
