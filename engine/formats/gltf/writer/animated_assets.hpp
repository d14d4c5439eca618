// Which materials and textures a document's clips animate, and where in the GLB each has been written.
#pragma once

#include <map>

#include "formats/document/document.hpp"
#include "formats/gltf/material_table.hpp"

namespace fwgl::gltf {

/// A property of a MaterialRecord or a TextureRecord, or of neither if `asset` is null.
struct AssetProperty {
    const void* asset = nullptr;
    std::string_view name;

    /// What a channel of this name animates on the node.
    static AssetProperty of(const NodeRecord& node, std::string_view channel);
};

class AnimatedAssets {
public:
    /// The JSON pointers of a factor or of a textureInfo. A texture's have no factor.
    using Pointers = std::map<std::string, const MaterialFactor*>;

    explicit AnimatedAssets(const Document& document);

    /// These are null unless a clip animates it. The material writer fills them in.
    Pointers* pointersOf(const MaterialRecord* material, std::string_view name);
    Pointers* pointersOf(const TextureRecord* texture);

    /// These keep materials from being merged if they are equal at rest, but are animated differently. They are empty
    /// if no clip changes the record's colour, or the node's material and textures.
    [[nodiscard]] std::string colorGroupOf(size_t record) const;
    [[nodiscard]] std::string assetGroupOf(const NodeRecord& node) const;

private:
    struct Asset {
        size_t number = 0;
        std::map<std::string_view, Pointers> pointers; ///< By property. A texture's are under the empty name.
    };

    void note(const NodeRecord& node, std::string_view channel);
    Pointers* find(const void* asset, std::string_view name);

    std::map<const void*, Asset> assets_;
    /// By record: the record of the node whose clips animate its colour.
    std::map<size_t, size_t> colorOwners_;
};

} // namespace fwgl::gltf
