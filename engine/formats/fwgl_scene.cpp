// FWGL's own dialect: an element is a node, and nesting is the graph. docs/scene-files.md describes it.
#include "core/hash_index.hpp"
#include "core/numbers.hpp"
#include "formats/scene_reader.hpp"
#include "scene/nodes.hpp"
#include "scene/properties.hpp"
#include "scene/shapes.hpp"
#include "scene/transform.hpp"

namespace fwgl {
namespace {

using xml::Attribute, xml::Element;

constexpr std::string_view elementNames =
    "group model camera light cube plane sphere cylinder cone torus capsule mesh lines material texture";

/// The attributes of a kind that are not in the table of properties.
std::string_view otherAttributes(Kind kind) {
    switch (kind) {
    case Kind::scene: return "version camera";
    case Kind::material: return "id";
    case Kind::texture: return "id src";
    case Kind::model: return "id matrix src";
    case Kind::cube: return "id matrix material texture vertices";
    case Kind::mesh: return "id matrix material texture positions indices normals uvs colors";
    case Kind::lines: return "id matrix material texture positions indices colors";
    default: return hasShape(kind) ? "id matrix material texture" : "id matrix";
    }
}

std::string allAttributes(Kind kind) {
    std::string names(otherAttributes(kind));
    for (const Property& property : allProperties()) {
        if (property.belongsTo(kind)) names += concat({" ", property.attribute});
    }
    return names;
}

std::optional<Kind> kindOf(const Element& element) {
    if (indexOfWord(elementNames, element.Name()) < 0) return {};
    return static_cast<Kind>(indexOfWord(kindNames, element.Name()));
}

/// Materials or textures by name. The names point into the document.
class Names {
public:
    [[nodiscard]] Slot find(std::string_view name) const {
        const uint32_t number = index_.find(hash(name), [&](uint32_t n) { return entries_[n - 1].name == name; });
        return number ? entries_[number - 1].slot : 0;
    }
    Status add(std::string_view name, Slot slot) {
        if (find(name)) return invalid({"The id ", quoted(name), " is defined twice."});
        return entries_.push({name, slot}) && index_.add(hash(name), static_cast<uint32_t>(entries_.size()))
                   ? Status()
                   : outOfMemory();
    }

private:
    struct Entry {
        std::string_view name;
        Slot slot = 0;
    };
    static size_t hash(std::string_view name) { return std::hash<std::string_view>{}(name); }

    Buffer<Entry> entries_;
    HashIndex index_;
};

class Reader {
public:
    Reader(World& world, AssetScope& scope, Loaded& loaded) : world_(&world), scope_(&scope), loaded_(&loaded) {}

    Status read(const Element& root) {
        FWGL_TRY(checkVersion(root));
        FWGL_TRY(readProperties(root, Kind::scene, loaded_->root));
        // Definitions come first, wherever they stand among the scene's children.
        for (const Element* child = root.FirstChildElement(); child; child = child->NextSiblingElement()) {
            const auto kind = kindOf(*child);
            if (!kind || isNode(*kind)) continue;
            if (!xml::attribute(*child, "id"))
                return xml::at(*child, invalid({"Outside an object, it needs an id for objects to refer to."}));
            FWGL_TRY(readAsset(*child, *kind).status());
        }
        FWGL_TRY(readChildren(root, loaded_->root));
        return chooseCamera(root);
    }

private:
    static Status checkVersion(const Element& root) {
        const Attribute* version = xml::attribute(root, "version");
        if (!version) return {};
        const auto number = parseNumber(trim(version->Value()));
        if (!number || *number < 1)
            return xml::at(root, *version, invalid({"The version must be a number from 1 up."}));
        if (*number <= sceneVersion) return {};
        return xml::at(root, *version,
                       fail(ErrorCode::unsupportedVersion,
                            {"This FWGL reads scenes up to version ", sceneVersion, ". Update the fwgl package."}));
    }

    Status chooseCamera(const Element& root) {
        const Attribute* chosen = xml::attribute(root, "camera");
        if (!chosen) return {};
        for (Walk walk(world_->graph, loaded_->root); walk; walk.step()) {
            if (world_->kindOf(walk.node()) != Kind::camera || nameOf(*world_, walk.node()) != chosen->Value())
                continue;
            world_->scene(loaded_->root).activeCamera = world_->graph.handleOf(walk.node());
            return {};
        }
        return xml::at(root, *chosen, invalid({"No camera has this id."}));
    }

    Status readProperty(const Property& property, Slot slot, std::string_view text) {
        FWGL_LET(value, parseValue(property, text));
        return setProperty(*world_, slot, property, value);
    }

    Status readProperties(const Element& element, Kind kind, Slot slot) {
        for (const Attribute* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
            if (const Property* property = findProperty(kind, attribute->Name())) {
                FWGL_TRY(xml::at(element, *attribute, readProperty(*property, slot, attribute->Value())));
            } else if (indexOfWord(otherAttributes(kind), attribute->Name()) < 0) {
                xml::warnOfAttribute(loaded_->warnings, element, *attribute, allAttributes(kind));
            }
        }
        return {};
    }

    // NOLINTBEGIN(misc-no-recursion): the XML parser has bounded the depth
    Status readChildren(const Element& element, Slot node) {
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            const auto kind = kindOf(*child);
            if (!kind) xml::warnOfElement(loaded_->warnings, *child, elementNames);
            else if (isNode(*kind)) FWGL_TRY(readNode(*child, *kind, node));
            else if (node != loaded_->root) FWGL_TRY(readOwnAsset(*child, *kind, node));
        }
        return {};
    }

    Status readNode(const Element& element, Kind kind, Slot parent) {
        Result<Slot> node = createChild(*world_, parent, kind, xml::text(element, "id"));
        if (!node) return xml::at(element, node.status());
        FWGL_TRY(readContent(element, kind, *node));
        return readChildren(element, *node);
    }
    // NOLINTEND(misc-no-recursion)

    [[gnu::noinline]] Status readContent(const Element& element, Kind kind, Slot node) {
        FWGL_TRY(readMatrix(element, node));
        FWGL_TRY(readProperties(element, kind, node));
        if (kind == Kind::camera) return xml::at(element, checkPlanes(world_->camera(node)));
        if (kind == Kind::model) return requestModel(element, node);
        if (!hasShape(kind)) return {};
        FWGL_TRY(readGeometry(element, kind, node));
        if (const Attribute* material = xml::attribute(element, "material"))
            FWGL_TRY(xml::at(element, *material, useMaterial(node, material->Value())));
        if (const Attribute* texture = xml::attribute(element, "texture"))
            FWGL_TRY(xml::at(element, *texture, useTexture(node, texture->Value())));
        return {};
    }

    static Status readList(const Element& element, std::string_view name, Buffer<double>& numbers) {
        const Attribute* list = xml::attribute(element, name);
        return list ? xml::at(element, *list, parseNumbers(list->Value(), name == "uvs" || name == "indices", numbers))
                    : Status();
    }

    Status readMatrix(const Element& element, Slot node) {
        const Attribute* attribute = xml::attribute(element, "matrix");
        if (!attribute) return {};
        Buffer<double> numbers;
        FWGL_TRY(readList(element, "matrix", numbers));
        if (numbers.size() != 16)
            return xml::at(element, *attribute, invalid({"It takes 16 numbers, but has ", numbers.size(), "."}));
        dmat4 matrix;
        std::ranges::copy(numbers, &matrix[0].x);
        return xml::at(element, *attribute, setMatrix(*world_, node, matrix));
    }

    Status readGeometry(const Element& element, Kind kind, Slot node) {
        const bool isCube = kind == Kind::cube;
        if (isCube ? !xml::attribute(element, "vertices") : isPrimitive(kind)) return {};
        std::array<Buffer<double>, 5> lists;
        std::string_view names = isCube ? "vertices" : "positions indices normals uvs colors";
        for (size_t i = 0; !names.empty(); ++i) FWGL_TRY(readList(element, takeWord(names), lists[i]));
        const Topology topology = kind == Kind::lines ? Topology::lines : Topology::triangles;
        auto mesh = isCube ? makeHexahedron(lists[0])
                           : meshFromArrays({lists[0], lists[1], lists[2], lists[3], lists[4]}, topology);
        return xml::at(element, mesh ? setMesh(*world_, node, std::move(*mesh)) : mesh.status());
    }

    static Result<std::string_view> sourceOf(const Element& element) {
        const std::string_view source = trim(xml::text(element, "src"));
        if (source.empty()) return xml::at(element, invalid({"It needs src, the address of its file."}));
        return source;
    }

    Status requestModel(const Element& element, Slot node) {
        FWGL_LET(source, sourceOf(element));
        FWGL_TRY(loaded_->requestModel(node, element.GetLineNum(), source));
        world_->models[world_->componentOf(node)].source = source;
        return {};
    }

    [[gnu::noinline]] Result<Slot> readAsset(const Element& element, Kind kind) {
        FWGL_LET(source, kind == Kind::texture ? sourceOf(element) : std::string_view());
        FWGL_LET(slot, kind == Kind::texture ? scope_->addTexture(source) : scope_->addMaterial());
        FWGL_TRY(readProperties(element, kind, slot));
        if (const Element* inner = element.FirstChildElement()) {
            return xml::at(*inner, invalid({"Nothing goes inside <", element.Name(), ">. Put this beside it."}));
        }
        if (const std::string_view id = xml::text(element, "id"); !id.empty()) {
            FWGL_TRY(xml::at(element, (kind == Kind::texture ? textures_ : materials_).add(id, slot)));
        }
        return slot;
    }

    [[gnu::noinline]] Status readOwnAsset(const Element& element, Kind kind, Slot node) {
        if (!hasShape(world_->kindOf(node))) {
            return xml::at(element,
                           invalid({"It belongs inside an object such as <cube>, or directly inside <scene>."}));
        }
        FWGL_LET(asset, readAsset(element, kind));
        (kind == Kind::material ? setMaterial : setTexture)(*world_, node, asset);
        return {};
    }

    Status useMaterial(Slot node, std::string_view id) {
        id = trim(id);
        const Slot material = materials_.find(id.substr(id.starts_with('#') ? 1 : 0));
        if (!material) return invalid({"No <material> has this id."});
        setMaterial(*world_, node, material);
        return {};
    }

    /// `#id` is a <texture> element, and anything else an image's address.
    Status useTexture(Slot node, std::string_view reference) {
        reference = trim(reference);
        if (reference.empty()) return {};
        const bool isId = reference.starts_with('#');
        Slot texture = isId ? textures_.find(reference.substr(1)) : images_.find(reference);
        if (!texture && isId) return invalid({"No <texture> has this id."});
        if (!texture && textures_.find(reference))
            return invalid({"To use the <texture> with this id, write \"#", reference, "\"."});
        if (!texture) {
            FWGL_LET(added, scope_->addTexture(reference));
            FWGL_TRY(images_.add(reference, added));
            texture = added;
        }
        setTexture(*world_, node, texture);
        return {};
    }

    World* world_;
    AssetScope* scope_;
    Loaded* loaded_;
    Names materials_;
    Names textures_;
    Names images_;
};

} // namespace

Status readFwglScene(World& world, const Element& root, AssetScope& scope, Loaded& loaded) {
    return Reader(world, scope, loaded).read(root);
}

} // namespace fwgl
