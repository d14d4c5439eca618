// Writes a Document as GLB. docs/saving.md says what glTF cannot hold.
#pragma once

#include <map>

#include "core/color_space.hpp"
#include "core/warnings.hpp"
#include "formats/document/document.hpp"
#include "formats/gltf/writer/json.hpp"
#include "formats/gltf/writer/metadata.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl::gltf {

/// The RGBA of WebP, KTX2 and EXR files, whose decoders are in other wasm modules.
using DecodedElsewhere = std::map<const ImageRecord*, Buffer<std::byte>>;

/// The document must have its primitives as meshes.
/// @param decoded An empty entry is added for each image whose pixels are needed and missing. The caller then fills
/// those, and writes again.
Result<Buffer<std::byte>> writeGlb(const Document& document, Warnings& warnings, DecodedElsewhere* decoded = nullptr);

// The rest is internal to the writer.

enum class ComponentType : uint16_t { uint8 = 5121, uint16 = 5123, uint32 = 5125, float32 = 5126 };
enum class BufferTarget : uint8_t { other, vertices, indices };

struct AccessorFormat {
    size_t width = 1;
    ComponentType component = ComponentType::float32;
    BufferTarget use = BufferTarget::other;
    bool hasBounds = false;
    bool normalized = false;
};

/// Collects a GLB's JSON and binary chunks. A failed allocation is remembered, and reported by `finish`.
class GlbBuilder {
public:
    GlbBuilder(Warnings& warnings, DecodedElsewhere* pixels) : decoded(pixels), warnings_(&warnings) {}

    /// Adds to one of the lists at the top of the file. These return the new item's index.
    size_t add(const std::string& list, const json::Object& item) { return lists_[list].add(item.json()); }
    /// Like `add`, but reuses an equal item of the same `group`.
    size_t addOnce(const std::string& list, const json::Object& item, std::string_view group = {});
    size_t addView(std::span<const std::byte> bytes, BufferTarget use = BufferTarget::other);
    size_t addAccessor(std::span<const std::byte> bytes, const AccessorFormat& kind);
    size_t addLight(const json::Object& light);
    /// Models that have a variant of the same name share it.
    size_t addVariant(std::string_view name);

    /// Returns the name.
    std::string_view useExtension(std::string_view name, bool isRequired = false);
    /// Repeats of a message are dropped.
    void warn(std::initializer_list<MessagePart> message);

    Result<Buffer<std::byte>> finish();

    MetadataWriter metadata;
    DecodedElsewhere* decoded; ///< It may be null.

private:
    Warnings* warnings_;
    std::map<std::string, json::Array> lists_;
    std::map<std::string, size_t> known_;
    json::Array lights_;
    json::Array variants_;
    Buffer<std::byte> binary_;
    bool fits_ = true;
};

/// A material, and what it needs of a mesh.
struct WrittenMaterial {
    size_t material = 0;
    bool usesUvs = false;
    bool usesSecondUvs = false;
    /// A faded material has to blend, so the vertices' alpha, which it does not show, must be left out.
    bool dropsVertexAlpha = false;
    /// A texture whose transform glTF cannot express, so it is baked into the UVs.
    const TextureRecord* baked = nullptr;
    json::Object primitiveExtensions;
};

TextureSettings mappingOf(const TextureRecord& texture);

inline dvec4 linearOf(const dvec4& color) { return {toLinear(color.r), toLinear(color.g), toLinear(color.b), color.a}; }

class MaterialWriter;

struct WrittenMesh {
    size_t mesh = 0;
    size_t material = 0;
};

class MeshWriter {
public:
    MeshWriter(GlbBuilder& output, MaterialWriter& materials) : output_(&output), materials_(&materials) {}
    Result<WrittenMesh> write(const NodeRecord& node, std::span<const std::string> morphNames, std::string_view group);

private:
    struct Geometry {
        json::Object attributes;
        json::Array targets;
        size_t indices = 0;
        bool hasUvs = false;
        bool hasColors = false;
        bool hasTranslucentVertices = false;
        std::map<const TextureRecord*, size_t> uvs;
        std::map<bool, size_t> colors; ///< By whether their alpha is dropped.
    };

    Geometry writeGeometry(const MeshRecord& mesh);
    size_t writeColors(const MeshRecord& mesh, Geometry& geometry, bool dropsAlpha);
    size_t writeUvs(const MeshRecord& mesh, Geometry& geometry, const TextureRecord* baked);

    GlbBuilder* output_;
    MaterialWriter* materials_;
    std::map<const MeshRecord*, Geometry> geometries_;
};

} // namespace fwgl::gltf
