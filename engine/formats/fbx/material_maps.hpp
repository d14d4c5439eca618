// Gives one material its textures, and warns of those that it cannot have.
#pragma once

#include "formats/fbx/materials.hpp"
#include "scene/assets/material.hpp"

namespace fwgl::fbx {

/// The image that a material's property shows, or null.
const ufbx_texture* imageIn(const ufbx_material_map& map);

/// Which of a material's factors have been replaced by a map.
struct RoughnessMaps {
    bool hasRoughness = false;
    bool hasMetalness = false;
};

class MaterialMaps {
public:
    MaterialMaps(TextureReader& textures, const std::set<std::string_view>& laterUvSets, MaterialBinding& binding)
        : textures_(&textures), laterUvSets_(&laterUvSets), binding_(&binding) {}

    /// These do nothing with a null texture. The base comes first, as it chooses the first UV set.
    /// Returns whether the opacity is now in the base texture's alpha.
    Result<bool> addBase(const ufbx_material_map& color, const ufbx_texture* opacity, bool isPhysical);
    Status add(MaterialMap slot, const ufbx_texture* texture);
    Result<RoughnessMaps> addMetallicRoughness(const ChannelSource& roughness, const ufbx_texture* metalness,
                                               bool isMetallic);
    /// Returns whether it could be used.
    Result<bool> addGlossiness(const ChannelSource& glossiness);
    void useBaseAs(MaterialMap slot) { set(slot, binding_->texture); }

    void warnOfUnused(const ufbx_material& material, Warnings& warnings) const;

private:
    std::shared_ptr<TextureRecord> textureOf(const std::shared_ptr<ImageRecord>& image, const ufbx_texture& mapping);
    Status addLayers(const ufbx_texture& layered);
    void set(MaterialMap slot, std::shared_ptr<TextureRecord> texture);
    void noteUse(const ufbx_texture* texture);

    TextureReader* textures_;
    const std::set<std::string_view>* laterUvSets_;
    MaterialBinding* binding_;
    std::set<uint64_t> usedFiles_;
    bool hasThirdUvSet_ = false;
};

} // namespace fwgl::fbx
