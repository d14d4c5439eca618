// glTF 2.0, into records. docs/models.md says what becomes of each part of it.
#pragma once

#include "formats/gltf/file.hpp"
#include "formats/model_file.hpp"

namespace fwgl::gltf {

struct ReadOptions {
    /// A scene's name or number. Empty for the file's own choice.
    std::string scene;
    bool prefersWebp = false;
    /// Assimp made it of an older format, whose colours are as a screen shows them, and whose addresses are paths.
    bool isImported = false;
    /// What to put for the image that Assimp makes up when a model names none. Empty leaves it out.
    std::string unnamedImage;
    bool isZUp = false;
};

/// The records point into the file.
Result<ModelFile> read(File& file, const ReadOptions& options);

// The rest is between the reader's own parts.

/// What a primitive takes from its material.
struct Look {
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    std::optional<dvec4> color;
    /// The engine's first set of texture coordinates is the one that the colour texture uses.
    std::array<int, 2> uvSets{0, 1};
};

/// The last is for primitives that have no material.
Result<std::vector<Look>> readMaterials(File& file, const ReadOptions& options, Warnings& warnings);

class MeshReader {
public:
    MeshReader(File& file, const ReadOptions& options, Warnings& warnings)
        : file_(&file), options_(&options), warnings_(&warnings) {}
    /// Null if the primitive has nothing to draw.
    Result<std::shared_ptr<MeshRecord>> read(const cgltf_primitive& primitive, const Look& look);

private:
    class Primitive;

    File* file_;
    const ReadOptions* options_;
    Warnings* warnings_;
    /// All zeros between primitives.
    Buffer<uint32_t> renumbered_;
};

/// A light's colour holds its intensity. One that starts dark keeps its colour, for a clip to bring it up.
inline double intensityInColor(const cgltf_light& light) { return light.intensity > 0 ? light.intensity : 1; }

/// The records that one node of the file became.
struct Placed {
    uint32_t node = 0;
    uint32_t camera = 0;
    uint32_t light = 0;
    std::vector<uint32_t> deformed;
};

/// By the file's own numbers.
struct Placement {
    std::span<const Placed> nodes;
    std::span<const Look> looks;
};

Status readRig(File& file, const Placement& placement, ModelFile& model);

} // namespace fwgl::gltf
