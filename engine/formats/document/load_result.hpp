#pragma once

#include <optional>

#include "core/warnings.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// A model file that a scene names.
struct ModelRequest {
    int line = 0;
    std::string source;
    std::optional<bool> inMetres; ///< Without a value, it is as for the file that names it.
};

namespace image_flags {
/// Only in an ImageRequest: no part shows the image until a material variant is chosen, so it need not be loaded yet.
constexpr uint32_t isDeferred = 256;
} // namespace image_flags

/// A texture whose image must be fetched from its `source`, or decoded from the file that the image already holds.
struct ImageRequest {
    Handle texture;
    uint32_t reading = 0;
    bool isPath = false;
};

/// What a reader made, and the further files that it needs: the engine does no I/O.
struct LoadResult {
    Slot root = 0;
    size_t nodeCount = 0;
    Buffer<ImageRequest> images;
    std::vector<ModelRequest> models;
    /// The built model for each of `models`, in the second pass over a scene.
    std::span<const Slot> built;
    /// V-ART scenes name files by their paths, and give MTL's shininess another scale.
    bool isVart = false;
    /// The animation module must be loaded before the model is built, or before the scene's second pass.
    bool animates = false;
    bool lacksShapeBuilder = false; ///< The same goes for the builder of procedural shapes.
    bool hasSystemComponents = false;
    bool isAction = false; ///< A V-ART action, which comes as the one component of an empty scene.
    Warnings warnings;

    /// Returns the built model, or 0 in the first pass.
    Result<Slot> requestModel(int line, std::string_view source);
    void noteComponent(std::string_view name) { (isSystemComponent(name) ? hasSystemComponents : animates) = true; }
    [[nodiscard]] bool awaitsModels() const { return built.size() < models.size(); }
};

/// Holds a reader's own references to the materials and textures that it makes, until it has finished.
class AssetScope {
public:
    explicit AssetScope(Assets& assets) : assets_(&assets) {}
    AssetScope(const AssetScope&) = delete;
    AssetScope& operator=(const AssetScope&) = delete;
    ~AssetScope();

    Result<Slot> addMaterial(const Material& material = {});
    Result<Slot> addTexture(std::string_view source, uint32_t imageFlags = 0);
    /// Releases the materials, and then lists the textures that are still in use and have no image yet.
    Status listTextures(LoadResult& loaded);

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
