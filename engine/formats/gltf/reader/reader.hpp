// Reads glTF 2.0 into a Document. docs/models.md says how each feature is mapped.
#pragma once

#include "formats/document/model_file.hpp"
#include "formats/gltf/material_table.hpp"
#include "formats/gltf/reader/metadata.hpp"

namespace fwgl::gltf {

struct ReadOptions {
    /// A scene's name or number. Empty for the file's own choice.
    std::string scene;
    /// Assimp converted the file from an older format, so its colours are sRGB and its URIs are file paths.
    bool isImported = false;
    /// What to put for the image that Assimp makes up when a model names none. Empty leaves it out.
    std::string unnamedImage;
};

/// The records point into the file.
Result<ModelFile> read(File& file, const ReadOptions& options);

// The rest is internal to the reader.

/// What a primitive takes from its material.
struct MaterialBinding {
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    std::optional<dvec4> color;
    /// The engine's first set of texture coordinates is the one that the colour texture uses.
    std::array<int, 2> uvSets{0, 1};
    Workflow workflow = Workflow::metallicRoughness;
};

/// The last is for primitives that have no material.
Result<std::vector<MaterialBinding>> readMaterials(File& file, const ReadOptions& options,
                                                   const MetadataReader& metadata, Warnings& warnings);

inline const MaterialBinding& bindingOf(const File& file, const cgltf_material* material,
                                        std::span<const MaterialBinding> bindings) {
    return material ? bindings[static_cast<size_t>(material - file->materials)] : bindings.back();
}

/// The names of KHR_materials_variants, made unique.
std::vector<std::string> readVariantNames(const cgltf_data& data);
/// Gives a primitive's record its mappings, if it has any.
Status readVariantMappings(File& file, const cgltf_primitive& primitive, std::span<const MaterialBinding> bindings,
                           NodeRecord& record);
/// Gives a primitive's mesh the tangents that a variant needs, and warns of one that needs other UV sets.
Status prepareForVariants(File& file, const cgltf_primitive& primitive, std::span<const MaterialBinding> bindings,
                          MeshRecord& mesh, Warnings& warnings);

class MeshReader {
public:
    MeshReader(File& file, const ReadOptions& options, Warnings& warnings)
        : file_(&file), options_(&options), warnings_(&warnings) {}
    /// Null if the primitive has nothing to draw.
    Result<std::shared_ptr<MeshRecord>> read(const cgltf_primitive& primitive, const MaterialBinding& binding);

private:
    class Primitive;

    File* file_;
    const ReadOptions* options_;
    Warnings* warnings_;
    /// All zeros between primitives.
    Buffer<uint32_t> renumbered_;
};

/// The part of a light's intensity that is multiplied into its colour. It is 1 for a light that starts at 0, which
/// keeps its colour for a clip to fade it in.
inline double intensityInColor(const cgltf_light& light) { return light.intensity > 0 ? light.intensity : 1; }

/// The records that one node of the file became.
struct NodeRecords {
    uint32_t node = 0;
    uint32_t camera = 0;
    uint32_t light = 0;
    std::vector<uint32_t> deformed;
};

/// What the file's nodes and materials became, by their glTF indices.
struct ImportMap {
    std::span<const NodeRecords> nodes;
    std::span<const MaterialBinding> bindings;
};

inline std::string clipNameOf(const cgltf_data& data, const cgltf_animation& animation) {
    const std::string name = textOf(animation.name);
    return name.empty() ? concat({"clip", &animation - data.animations + 1}) : name;
}

Status readRig(File& file, const ImportMap& importMap, ModelFile& model);

} // namespace fwgl::gltf
