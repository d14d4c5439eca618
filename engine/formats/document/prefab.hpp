#pragma once

#include "formats/document/document.hpp"
#include "formats/document/load_result.hpp"

namespace fwgl {

/// A Document whose meshes and images are loaded into the engine, and which can be instantiated any number of times.
class Prefab {
public:
    Prefab(World& world, Document document) : world_(&world), document_(std::move(document)), held_(world.assets) {}
    Prefab(const Prefab&) = delete;
    Prefab& operator=(const Prefab&) = delete;
    ~Prefab();

    /// Does some of the copying for `open`, about `bytes` of it, and returns whether none is left.
    Result<bool> preload(LoadResult& loaded, size_t bytes);
    /// Copies what the document points at, and lists the images that have yet to be fetched or decoded.
    Status open(LoadResult& loaded, double shininessScale);

    /// Instantiates the nodes under `root`, with materials and textures of their own, and returns the node of each
    /// record. The textures get their images here, so those must have been linked.
    [[nodiscard]] Result<Buffer<Slot>> build(Slot root) const;

    [[nodiscard]] const std::vector<NodeRecord>& nodes() const { return document_.nodes; }
    /// The number of the record that a node was built from, or 0.
    [[nodiscard]] uint32_t partOf(Slot node) const;

    bool inMetres = false; ///< Whether its file was read with `units="metres"`.

private:
    class Builder;

    /// How far `preload` has come. With no budget left, a mesh or an image stays unopened, and is resumed later.
    struct Progress {
        size_t budget = SIZE_MAX;
        size_t node = 0;
        MeshData mesh;
        size_t hashedBytes = 0;
        uint32_t crc = 0;
        size_t hash = 0;
    };

    std::optional<std::string> addressOf(std::span<const std::byte> file);
    Status openMesh(MeshRecord& mesh);
    Status openMaterial(MaterialRecord* material, LoadResult& loaded, double shininessScale);
    Status openVariants(LoadResult& loaded);
    Status openTexture(TextureRecord* texture, LoadResult& loaded);
    Status openImage(ImageRecord& image, LoadResult& loaded);

    World* world_;
    Document document_;
    AssetScope held_;
    Buffer<Slot> meshes_;
    uint32_t assetCount_ = 0;
    uint32_t firstOrigin_ = 0;
    Progress progress_;
};

} // namespace fwgl
