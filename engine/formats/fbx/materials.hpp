#pragma once

#include "formats/fbx/textures.hpp"

namespace fwgl::fbx {

/// What a mesh takes from its material.
struct MaterialBinding {
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    std::optional<dvec4> color;
    /// The names of the UV sets that become the engine's first and second. An empty one is a mesh's first set.
    std::vector<std::string_view> uvSets;
    bool hasNormalMap = false;
    bool hasLinearColors = false;
};

class MaterialReader {
public:
    MaterialReader(File& file, Warnings& warnings, std::set<std::string>* pathsToPack = nullptr);

    /// With no `material`, it gives the default one.
    Result<const MaterialBinding*> read(const ufbx_material* material, bool isDoubleSided = false);

private:
    File* file_;
    Warnings* warnings_;
    TextureReader textures_;
    /// The names that some mesh gives to a UV set other than its first. Any other name means the first.
    std::set<std::string_view> laterUvSets_;
    std::map<std::pair<const ufbx_material*, bool>, MaterialBinding> bindings_;
};

} // namespace fwgl::fbx
