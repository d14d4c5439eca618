// What one model part of a 3MF says, by the Core, Materials and Production specifications. Resources refer to each
// other by id, and those references are not checked here.
#pragma once

#include <array>
#include <map>

#include "core/color.hpp"
#include "core/warnings.hpp"
#include "formats/3mf/xml_reader.hpp"
#include "formats/document/document.hpp"

namespace fwgl::threemf {

constexpr size_t maxLayers = 16;

using Rgba = std::array<uint8_t, 4>;

/// A list of properties that triangles choose from by index.
struct PropertyGroup {
    /// Composite materials are read as base materials of the mixed colours.
    enum class Type : uint8_t { materials, colors, uvs, multi };

    Type type = Type::colors;
    size_t size = 0;
    uint32_t displayId = none;
    Buffer<Rgba> colors;
    std::vector<std::string> names; ///< Of base materials.
    uint32_t textureId = none;
    Buffer<vec2> uvs;

    struct Layer {
        uint32_t groupId = none;
        bool multiplies = false;
    };
    std::vector<Layer> layers;
    Buffer<uint32_t> layerIndices; ///< For each property, an index in each layer's group.
};

/// How one material or colour reflects light.
struct DisplayProperties {
    Settings settings;
    std::optional<dvec3> attenuation; ///< Per metre, for a translucent one.
};

struct TextureResource {
    std::string path;
    Settings settings;
    bool hasBorder = false; ///< Its tile style is "none".
};

/// A build item or a component.
struct Instance {
    uint32_t objectId = 0;
    std::string path; ///< Of the object's part, if that is another.
    dmat4 transform{1};
};

struct MeshTriangle {
    std::array<uint32_t, 3> vertices{};
    uint32_t groupId = none;
    std::array<uint32_t, 3> properties{};
};

struct Object {
    std::string name;
    Buffer<dvec3> vertices;
    /// Their vertex indices are in range, and they have the object's properties where they give none.
    Buffer<MeshTriangle> triangles;
    std::vector<Instance> components;
};

struct ModelPart {
    std::string name;
    double metresPerUnit = 0.001;
    std::map<uint32_t, Object> objects;
    std::map<uint32_t, PropertyGroup> groups;
    std::map<uint32_t, std::vector<DisplayProperties>> displays;
    std::map<uint32_t, TextureResource> textures;
    std::vector<Instance> build;
};

/// Fills in all but the part's name.
Status readModelPart(std::string_view text, ModelPart& part, Warnings& warnings);

/// `#RRGGBB` or `#RRGGBBAA`.
std::optional<Rgba> parseHexColor(std::string_view text);

inline Color colorOf(const Rgba& bytes) { return Color(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0; }

/// Adds a warning unless there is one with these words already.
void warnOnce(Warnings& warnings, ErrorCode code, std::initializer_list<MessagePart> message);

} // namespace fwgl::threemf
