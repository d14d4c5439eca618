// A scene or a model as plain records. Every model reader makes one, the GLB writer takes one, and stored it is a
// .fwgl archive, so the tags here and the arrays' layouts are a format: see docs/archive.md before changing any.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "animation/rig.hpp"
#include "core/handle.hpp"
#include "geometry/mesh.hpp"
#include "scene/components/component_store.hpp"

namespace fwgl {

/// A property, by its attribute's name in scene files, or "quaternion". Without a value it is unset.
struct Setting {
    std::string name;
    std::optional<dvec4> value;
    std::string text; ///< For a property that is text.

    void fields(auto& field) {
        field(1, name);
        field(2, value);
        field(3, text);
    }
};

/// Applied in order. A property that is not listed has its default.
class Settings : public std::vector<Setting> {
public:
    void add(std::string_view name, const dvec4& value);
    void add(std::string_view name, const dvec3& value) { add(name, dvec4(value, 0)); }
    void add(std::string_view name, const dvec2& value) { add(name, dvec4(value, 0, 0)); }
    /// A number, a flag or a choice.
    template <class T>
        requires std::is_scalar_v<T>
    void add(std::string_view name, T value) {
        add(name, dvec4(static_cast<double>(value), 0, 0, 0));
    }

    [[nodiscard]] std::optional<dvec4> find(std::string_view name) const;
    [[nodiscard]] double number(std::string_view name, double otherwise = 0) const;
    template <class Enum>
    [[nodiscard]] bool is(std::string_view name, Enum choice) const {
        return number(name) == static_cast<double>(choice);
    }
};

// If the engine's layouts change, the records must keep these, and convert.
static_assert(offsetof(Vertex, normal) == 12 && offsetof(Vertex, uv) == 24 && offsetof(Vertex, color) == 32);
static_assert(sizeof(Vertex) == 36 && sizeof(Influence) == 24 && sizeof(MorphDelta) == 24);

/// Views of the arrays of MeshData, which may be in `owned`, in an archive's bytes, or in the engine.
struct MeshRecord {
    Topology topology = Topology::triangles;
    std::span<const Vertex> vertices;
    std::span<const uint32_t> indices;
    std::span<const vec4> tangents;
    std::span<const vec2> secondUvs;
    std::span<const Influence> influences;
    std::span<const MorphDelta> morphs;
    std::span<const Influence> secondInfluences;

    MeshData owned;
    Slot slot = 0; ///< Once the engine has it.

    void pointAt(const MeshData& data);
    [[nodiscard]] size_t morphTargetCount() const { return morphs.size() / vertices.size(); }
    void fields(auto& field) {
        field(1, topology);
        field(2, vertices);
        field(3, indices);
        field(4, tangents);
        field(5, secondUvs);
        field(6, influences);
        field(7, morphs);
        field(8, secondInfluences);
    }
};
std::shared_ptr<MeshRecord> recordOf(MeshData data);

/// An XMP packet, as glTF has it.
struct XmpPacket {
    std::string extension; ///< KHR_xmp_json_ld, or the older KHR_xmp.
    std::string json;
    std::string context; ///< For KHR_xmp, whose packets share one `@context`.

    void fields(auto& field) {
        field(1, extension);
        field(2, json);
        field(3, context);
    }
};

/// What a packet describes. A model's record has the packets of its file's asset, scene and clips.
enum class MetadataSubject : uint8_t { itself, mesh, asset, scene, clip };

struct MetadataRecord {
    std::shared_ptr<XmpPacket> packet;
    MetadataSubject subject = MetadataSubject::itself;
    std::string clip;

    void fields(auto& field) {
        field(1, packet);
        field(2, subject);
        field(3, clip);
    }
};
using Metadata = std::vector<MetadataRecord>;

/// An image as an encoded file, or else as pixels, or else only as a source to fetch.
struct ImageRecord {
    std::string source;
    bool isPath = false; ///< Rather than a URL.
    uint32_t reading = 0;
    std::span<const std::byte> file;
    uint32_t width = 0;
    uint32_t height = 0;
    std::span<const std::byte> pixels;
    uint8_t alpha = 0; ///< Its AlphaClass, if the writer had decoded it.
    Metadata metadata;

    Buffer<std::byte> owned;
    Slot slot = 0;   ///< Once the engine has it.
    Slot holder = 0; ///< The texture through which a Prefab holds it.

    void fields(auto& field) {
        field(1, source);
        field(2, isPath);
        field(3, reading);
        field(4, file);
        field(5, width);
        field(6, height);
        field(7, pixels);
        field(8, alpha);
        field(9, metadata);
    }
};

struct TextureRecord {
    std::shared_ptr<ImageRecord> image;
    Settings settings;
    uint32_t number = 0; ///< Among a Prefab's assets.

    void fields(auto& field) {
        field(1, image);
        field(2, static_cast<std::vector<Setting>&>(settings));
    }
};

struct MaterialRecord {
    std::string name;
    Settings settings;
    std::vector<std::shared_ptr<TextureRecord>> maps; ///< In the order of MaterialMap, with nulls for gaps.
    Metadata metadata;
    uint32_t number = 0; ///< Among a Prefab's assets.

    void fields(auto& field) {
        field(1, name);
        field(2, static_cast<std::vector<Setting>&>(settings));
        field(3, maps);
        field(4, metadata);
    }
};

/// What one of a model's material variants gives one of its parts.
struct VariantMapping {
    uint32_t variant = 0; ///< From 1. Variant 0 is the default, which also stands for any variant with no mapping.
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    dvec4 color{1};

    void fields(auto& field) {
        field(1, variant);
        field(2, material);
        field(3, texture);
        field(4, color);
    }
};

struct ComponentRecord : Component {
    /// Its element as component::encode gives it. A Prefab decodes it when it is opened.
    std::string encoded;

    void fields(auto& field) {
        field(1, encoded);
        field(2, files);
    }
};

/// Rarely used fields, kept out of NodeRecord to keep that small.
struct NodeDetails {
    Buffer<float> meshScale;        ///< Three numbers. For the GLB writer, which is given primitives as meshes.
    std::vector<dvec3> shear;       ///< Three columns.
    std::vector<dvec3> dofs;        ///< For each: the pivot, the axis, and min, max and rest.
    bool isSecondaryCamera = false; ///< The camera renders only if it is made the active one.
    std::string source;             ///< Of a model.
    std::shared_ptr<Rig> rig;
    Buffer<uint32_t> parts; ///< The record of each of the rig's parts, or 0 for a deleted node.
    std::vector<std::shared_ptr<TextureRecord>> maps; ///< Of a scene, in the order of SceneMap, with nulls for gaps.
    std::vector<ComponentRecord> components;
    std::vector<std::string> variants; ///< The names of a model's material variants.
    std::string variant;               ///< The one that its parts' records show, or empty for the default.
    /// For the variants of the nearest model above the node. The default comes first.
    std::vector<VariantMapping> mappings;
    Metadata metadata;
    std::vector<std::shared_ptr<MaterialRecord>> postEffects; ///< Of a scene.

    [[nodiscard]] uint32_t recordOf(uint32_t part) const { return part < parts.size() ? parts[part] : 0; }
    void fields(auto& field) {
        field(1, meshScale);
        field(2, shear);
        field(3, dofs);
        field(4, isSecondaryCamera);
        field(5, source);
        field(6, rig);
        field(7, parts);
        field(8, maps);
        field(9, components);
        field(10, variants);
        field(11, variant);
        field(12, mappings);
        field(13, metadata);
        field(14, postEffects);
    }
};

struct NodeRecord {
    std::string kind; ///< Its element's name.
    std::string name;
    uint32_t parent = 0;
    Settings settings;
    std::shared_ptr<MeshRecord> mesh;
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    std::shared_ptr<NodeDetails> details;

    NodeDetails& addDetails();
    /// Replaces any transform that the record has.
    void setMatrix(const dmat4& matrix);
    void addTrs(const dvec3& position, const dvec4& rotation, const dvec3& scale);
    void fields(auto& field) {
        field(1, kind);
        field(2, name);
        field(3, parent);
        field(4, static_cast<std::vector<Setting>&>(settings));
        field(5, mesh);
        field(6, material);
        field(7, texture);
        field(8, details);
    }
};

struct Document {
    /// Node 0 is the root, a scene or a model. Parents come before their children.
    std::vector<NodeRecord> nodes;
    uint32_t activeCamera = 0;

    /// A document with only a root, of the kind "model".
    static Document ofModel();
    /// These return the new node's number.
    uint32_t addNode(std::string_view kind, std::string_view name, uint32_t parent);
    uint32_t addMesh(std::shared_ptr<MeshRecord> mesh, std::string_view name, uint32_t parent);

    void fields(auto& field) {
        field(1, nodes);
        field(2, activeCamera);
    }
};

} // namespace fwgl
