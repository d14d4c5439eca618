// What a model keeps of its file beside its nodes: material variants and metadata. Clones share it. Parts, materials
// and textures are named by their origins, which clones keep.
#pragma once

#include <map>

#include "formats/document/document.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// What a variant gives a part.
struct Appearance {
    Slot material = 0;
    Slot texture = 0;
    Color color = white;
};

struct ModelExtras {
    explicit ModelExtras(Assets& assets) : assets_(&assets) {}
    ModelExtras(const ModelExtras&) = delete;
    ModelExtras(ModelExtras&&) = delete;
    ModelExtras& operator=(const ModelExtras&) = delete;
    ModelExtras& operator=(ModelExtras&&) = delete;
    ~ModelExtras();

    /// Retains their materials and textures.
    void addPart(uint32_t origin, std::vector<Appearance> byVariant);
    /// A variant's position in a part's appearances. It is 0, the default, for a name that the model lacks.
    [[nodiscard]] size_t numberOf(std::string_view variant) const;

    /// These are empty if it has none.
    [[nodiscard]] std::span<const Appearance> appearancesOf(uint32_t origin) const;
    [[nodiscard]] std::span<const MetadataRecord> metadataOf(uint32_t origin) const;

    std::vector<std::string> variants;
    /// The default, and then one for each variant.
    std::map<uint32_t, std::vector<Appearance>> appearances;
    Metadata ownMetadata;
    std::map<uint32_t, Metadata> metadata;

private:
    Assets* assets_;
};

/// The node's own extras, or null if it is not a model or has none.
ModelExtras* extrasOf(World& world, Slot node);

} // namespace fwgl
