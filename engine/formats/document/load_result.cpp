#include "formats/document/load_result.hpp"

#include "core/memory.hpp"

namespace fwgl {

Result<Slot> LoadResult::requestModel(int line, std::string_view source) {
    if (!hasRoomFor(growthOf(models) + (source.size() * 2))) return outOfMemory();
    models.push_back({line, std::string(source)});
    return awaitsModels() ? 0 : built[models.size() - 1];
}

AssetScope::~AssetScope() {
    for (const Slot slot : materials_) assets_->releaseMaterial(slot);
    for (const Held& held : textures_) assets_->releaseTexture(held.texture);
}

Result<Slot> AssetScope::addMaterial(const Material& material) {
    if (!materials_.reserve(materials_.size() + 1)) return outOfMemory();
    FWGL_LET(slot, assets_->addMaterial(material));
    materials_.pushReserved(slot);
    return slot;
}

Result<Slot> AssetScope::addTexture(std::string_view source, uint32_t imageFlags) {
    if (!textures_.reserve(textures_.size() + 1)) return outOfMemory();
    FWGL_LET(slot, assets_->addTexture(source));
    textures_.pushReserved({slot, imageFlags});
    return slot;
}

Status AssetScope::listTextures(LoadResult& loaded) {
    // A material that nothing uses would make its maps look used, and they would be gone before they were fetched.
    for (const Slot slot : materials_) assets_->releaseMaterial(slot);
    materials_.clear();
    for (const auto [slot, imageFlags] : textures_) {
        const Texture& texture = assets_->textures[slot];
        if (texture.users == 1 || texture.image) continue;
        if (!loaded.images.push(
                {assets_->textures.handleOf(slot), texture.isShader ? image_flags::asShader : imageFlags}))
            return outOfMemory();
    }
    return {};
}

} // namespace fwgl
