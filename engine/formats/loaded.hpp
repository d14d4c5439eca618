#pragma once

#include "formats/warnings.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// A model file that a scene names, and the node that waits for it.
struct ModelRequest {
    Slot node = 0;
    int line = 0;
    std::string source;
};

/// What a reader made, and the further files that it needs: the engine does no I/O.
struct Loaded {
    Slot root = 0;
    /// Each waits for the image that its `source` names.
    Buffer<Handle> textures;
    std::vector<ModelRequest> models;
    /// V-ART scenes name files by their paths, and give MTL's shininess another scale.
    bool isVart = false;
    Warnings warnings;

    Status requestModel(Slot node, int line, std::string_view source);
};

/// Holds a reader's own references to the materials and textures that it makes, until it has finished.
class AssetScope {
public:
    explicit AssetScope(Assets& assets) : assets_(&assets) {}
    AssetScope(const AssetScope&) = delete;
    AssetScope(AssetScope&&) = delete;
    AssetScope& operator=(const AssetScope&) = delete;
    AssetScope& operator=(AssetScope&&) = delete;
    ~AssetScope();

    Result<Slot> addMaterial(const Material& material = {});
    Result<Slot> addTexture(std::string_view source);
    /// Lists the textures that some object uses.
    Status listTextures(Loaded& loaded) const;

private:
    Assets* assets_;
    Buffer<Slot> materials_;
    Buffer<Slot> textures_;
};

} // namespace fwgl
