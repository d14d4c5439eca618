#pragma once

#include "core/warnings.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// A model file that a scene names.
struct ModelRequest {
    int line = 0;
    std::string source;
};

/// A texture that waits for the image that its `source` names, or for the decoding of the file that its image has.
struct ImageRequest {
    Handle texture;
    uint32_t reading = 0;
    bool isPath = false;
};

/// What a reader made, and the further files that it needs: the engine does no I/O.
struct Loaded {
    Slot root = 0;
    size_t nodeCount = 0;
    Buffer<ImageRequest> images;
    std::vector<ModelRequest> models;
    /// The answer to each of `models`, in the second reading of a scene.
    std::span<const Slot> built;
    /// V-ART scenes name files by their paths, and give MTL's shininess another scale.
    bool isVart = false;
    /// It needs the world to have its Motion before it is built, or for a scene, read again.
    bool animates = false;
    bool isAction = false; ///< A V-ART action, which comes as the one declaration of an empty scene.
    Warnings warnings;

    /// The built model, or 0 in the first reading.
    Result<Slot> requestModel(int line, std::string_view source);
    [[nodiscard]] bool awaitsModels() const { return built.size() < models.size(); }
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
    Result<Slot> addTexture(std::string_view source, uint32_t howToRead = 0);
    /// Lets go of the materials, and then lists the textures that something still uses, and that wait for a file.
    Status listTextures(Loaded& loaded);

private:
    Assets* assets_;
    Buffer<Slot> materials_;
    struct Held {
        Slot texture = 0;
        uint32_t reading = 0;
    };
    Buffer<Held> textures_;
};

} // namespace fwgl
