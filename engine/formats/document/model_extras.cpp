#include "formats/document/model_extras.hpp"

namespace fwgl {

ModelExtras::~ModelExtras() {
    for (const auto& [origin, byVariant] : appearances) {
        for (const Appearance& each : byVariant) {
            assets_->releaseMaterial(each.material);
            assets_->releaseTexture(each.texture);
        }
    }
}

void ModelExtras::addPart(uint32_t origin, std::vector<Appearance> byVariant) {
    for (const Appearance& each : byVariant) {
        assets_->retainMaterial(each.material);
        assets_->retainTexture(each.texture);
    }
    appearances[origin] = std::move(byVariant);
}

size_t ModelExtras::numberOf(std::string_view variant) const {
    const auto found = std::ranges::find(variants, variant);
    return found == variants.end() ? 0 : static_cast<size_t>(found - variants.begin()) + 1;
}

std::span<const Appearance> ModelExtras::appearancesOf(uint32_t origin) const {
    const auto found = appearances.find(origin);
    return found == appearances.end() ? std::span<const Appearance>() : found->second;
}

std::span<const MetadataRecord> ModelExtras::metadataOf(uint32_t origin) const {
    const auto found = metadata.find(origin);
    return found == metadata.end() ? std::span<const MetadataRecord>() : found->second;
}

ModelExtras* extrasOf(World& world, Slot node) {
    return node && world.kindOf(node) == Kind::model ? world.model(node).extras.get() : nullptr;
}

} // namespace fwgl
