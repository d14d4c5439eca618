// Reads FWGL's own dialect: an element is a node, and nesting is the graph.
#include "core/name_map.hpp"
#include "core/numbers.hpp"
#include "formats/document/mesh_origin.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/document/part_names.hpp"
#include "formats/document/prefab.hpp"
#include "formats/document/variants.hpp"
#include "formats/recenter.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/reader/rig_reader.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "scene/assets/maps.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/scratch_object.hpp"
#include "scene/transform/joints.hpp"

namespace fwgl {
namespace {

using xml::Attribute, xml::Element;

Status define(NameMap& names, std::string_view name, Slot slot) {
    if (names.find(name)) return invalid({"The id ", quoted(name), " is defined twice."});
    return names.add(name, slot) ? Status() : outOfMemory();
}

Status checkVersion(const Element& root) {
    const Attribute* version = xml::attribute(root, "version");
    if (!version) return {};
    const auto number = parseNumber(trim(version->Value()));
    if (!number || *number < 1) return xml::at(root, *version, invalid({"The version must be a number from 1 up."}));
    if (*number <= dialect::version) return {};
    return xml::at(root, *version,
                   fail(ErrorCode::unsupportedVersion,
                        {"This FWGL reads scenes up to version ", dialect::version, ". Update the fwgl package."}));
}

Result<std::string_view> sourceOf(const Element& element) {
    const std::string_view source = trim(xml::text(element, "src"));
    if (source.empty()) return xml::at(element, invalid({"It needs src, the address of its file."}));
    return source;
}

Result<uint32_t> imageFlagsOf(const Element& texture) {
    uint32_t bits = 0;
    for (uint32_t bit = 0; !wordAt(dialect::imageFlagNames, bit).empty(); ++bit) {
        const Attribute* flag = xml::attribute(texture, wordAt(dialect::imageFlagNames, bit));
        Result<bool> isSet = flag ? dialect::readFlag(flag->Value()) : false;
        if (!isSet) return xml::at(texture, *flag, isSet.status());
        if (*isSet) bits |= 1U << bit;
    }
    return bits;
}

bool isReadByParent(const Element& parent, const Element& child) {
    const auto kind = dialect::kindOf(parent.Name());
    return (kind == Kind::joint && xml::is(child, "dof")) || (kind == Kind::model && xml::is(child, "override"));
}

class FwglReader {
public:
    FwglReader(World& world, const Element& root, AssetScope& scope, LoadResult& loaded)
        : world_(&world), root_(&root), scope_(&scope), loaded_(&loaded), rigs_(world, loaded) {}

    Status read() {
        const Element& root = *root_;
        FWGL_TRY(checkVersion(root));
        FWGL_TRY(hidden_.make(*world_, Kind::group));
        // Definitions come first, wherever they stand among the scene's children, and materials may name textures.
        for (const Kind kind : {Kind::texture, Kind::material}) {
            for (const Element* child = root.FirstChildElement(); child; child = child->NextSiblingElement()) {
                if (!xml::is(*child, kind == Kind::texture ? "texture" : "material")) continue;
                if (!xml::attribute(*child, "id"))
                    return xml::at(*child, invalid({"Outside an object, it needs an id for objects to refer to."}));
                FWGL_TRY(readAsset(*child, kind).status());
            }
            if (kind == Kind::texture) FWGL_TRY(readProperties(root, Kind::scene, loaded_->root));
        }
        FWGL_TRY(rigs_.note(root, loaded_->root));
        FWGL_TRY(readChildren(root, loaded_->root));
        FWGL_TRY(orderParts(*world_, positions_));
        FWGL_TRY(rigs_.bind());
        FWGL_TRY(chooseCamera(root));
        return followCameras(*world_, loaded_->root);
    }

private:
    [[nodiscard]] uint32_t originOf(const Element& element) const {
        return world_->scene(loaded_->root).firstOrigin + xml::distance(*root_, element);
    }

    /// By its id, or as "#n", the nth camera.
    Status chooseCamera(const Element& root) {
        const Attribute* chosen = xml::attribute(root, "camera");
        if (!chosen) return {};
        for (const bool byNumber : {false, true}) {
            int count = 0;
            for (Traversal walk(world_->graph, loaded_->root); walk; walk.step()) {
                if (world_->kindOf(walk.node()) != Kind::camera) continue;
                const std::string_view name = chosen->Value();
                if (byNumber ? concat({"#", ++count}) != name : nameOf(*world_, walk.node()) != name) continue;
                world_->scene(loaded_->root).activeCamera = world_->graph.handleOf(walk.node());
                return {};
            }
        }
        if (chosen->Value() != dialect::noCamera)
            return loaded_->awaitsModels() ? Status() : xml::at(root, *chosen, invalid({"No camera has this id."}));
        for (Traversal walk(world_->graph, loaded_->root); walk; walk.step()) {
            if (world_->kindOf(walk.node()) == Kind::camera) world_->camera(walk.node()).attachOrder = Camera::never;
        }
        return {};
    }

    Status readProperties(const Element& element, Kind kind, Slot slot) {
        for (const Attribute* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
            const std::string_view name = attribute->Name();
            if (name == "id" && kind != Kind::scene) continue;
            if (const Property* property = findProperty(kind, name)) {
                FWGL_TRY(
                    xml::at(element, *attribute, dialect::readProperty(*world_, slot, *property, attribute->Value())));
                continue;
            }
            const auto others =
                xml::is(element, "override") ? dialect::overrideAttributes : dialect::otherAttributes(kind);
            if (indexOfWord(others, name) >= 0) continue;
            if (const int map = indexOfWord(mapNames(kind), name); map >= 0) {
                FWGL_TRY(
                    xml::at(element, *attribute, useMap(kind, slot, static_cast<size_t>(map), attribute->Value())));
                continue;
            }
            if (isNodeComponent(element.Name())) continue;
            std::string known = concat({others, " ", mapNames(kind)});
            for (const Property& property : allProperties()) {
                if (property.belongsTo(kind)) known += concat({" ", property.attribute});
            }
            xml::warnOfAttribute(loaded_->warnings, element, *attribute, known);
        }
        return {};
    }

    // NOLINTBEGIN(misc-no-recursion): the XML parser has bounded the depth
    Status readChildren(const Element& element, Slot node) {
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            const auto kind = kinds_.of(child->Name());
            if (kind && isNode(*kind)) FWGL_TRY(readNode(*child, *kind, node));
            else if (kind) FWGL_TRY(readOwnAsset(*child, *kind, node));
            else if (xml::is(*child, "postEffect")) FWGL_TRY(readPostEffect(*child, node));
            else if (isChildComponent(child->Name())) FWGL_TRY(readComponent(*child, node));
            else if (!isReadByParent(element, *child) && !dialect::isRigElement(child->Name(), world_->kindOf(node)))
                xml::warnOfElement(loaded_->warnings, *child,
                                   concat({dialect::kindElements, " ", schema::nodeComponents, " ",
                                           schema::animationComponents, " ", schema::systemComponents}));
        }
        return {};
    }

    Status readNode(const Element& element, Kind kind, Slot parent) {
        Result<Slot> node = createChild(*world_, parent, kind, xml::text(element, "id"));
        if (!node) return xml::at(element, node.status());
        world_->graph.nodes[*node].origin = originOf(element);
        if (kind == Kind::joint) FWGL_TRY(readDofs(element, *node));
        FWGL_TRY(readContent(element, *node));
        if (kind == Kind::group && isNodeComponent(element.Name())) FWGL_TRY(readComponent(element, *node));
        if (kind == Kind::model) return readModel(element, *node);
        dvec3 origin(0);
        FWGL_TRY(readGeometry(element, kind, *node, origin));
        FWGL_TRY(readChildren(element, *node));
        return moveOrigin(*world_, *node, origin);
    }

    [[gnu::noinline]] Status readModel(const Element& element, Slot node) {
        FWGL_LET(source, sourceOf(element));
        FWGL_LET(built, loaded_->requestModel(element.GetLineNum(), source));
        FWGL_TRY(readUnits(element));
        FWGL_TRY(readChildren(element, node));
        const bool isEdited = xml::child(element, "override") != nullptr;
        if (built) {
            world_->model(node) = world_->model(built);
            // Copies share their materials, which an override may change.
            FWGL_TRY(isEdited ? Status() : fillFromModel(*world_, node, built));
        }
        world_->model(node).source = source;
        if (isEdited) FWGL_TRY(readOverrides(element, node));
        else if (built) readVariant(element, node);
        return built ? removeListedComponents(*world_, element, node, loaded_->warnings) : Status();
    }

    /// For the model that has just been requested.
    Status readUnits(const Element& element) {
        const Attribute* units = xml::attribute(element, "units");
        if (!units) return {};
        const int choice = indexOfWord("file metres", trim(units->Value()));
        if (choice < 0) return xml::at(element, *units, invalid({"It must be file or metres."}));
        loaded_->models.back().inMetres = choice == 1;
        return {};
    }

    Status readOverrides(const Element& element, Slot model) {
        const Prefab* prefab = world_->model(model).prefab.get();
        FWGL_LET(parts, prefab ? prefab->build(model) : Buffer<Slot>());
        PartNames names;
        if (prefab) FWGL_TRY(names.index(prefab->nodes()));
        if (prefab) readVariants(element, parts, names);
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            if (!xml::is(*child, "override")) continue;
            const Attribute* name = xml::attribute(*child, "part");
            const uint32_t part = name ? names.find(name->Value()) : 0;
            if (prefab && (part || !name)) {
                if (!parts[part]) return xml::at(*child, invalid({"This part has an <override> already."}));
                FWGL_TRY(readOverride(*child, std::exchange(parts[part], 0), meshOriginOf(prefab->nodes()[part])));
                continue;
            }
            if (prefab) warnOfMissingPart(*child, names);
            // The content is still read, since both passes must request the same models.
            FWGL_TRY(readChildren(*child, hidden_.slot()));
            loaded_->animates |= xml::child(*child, "modelClip") != nullptr;
        }
        return {};
    }

    Status readOverride(const Element& element, Slot node, const dvec3& origin) {
        FWGL_TRY(moveOrigin(*world_, node, -origin));
        FWGL_TRY(readChanges(element, node));
        FWGL_TRY(readChildren(element, node));
        return moveOrigin(*world_, node, origin);
    }
    // NOLINTEND(misc-no-recursion)

    /// They come before all other changes, which apply to what the variants show.
    [[gnu::noinline]] void readVariants(const Element& element, std::span<const Slot> parts, PartNames& names) {
        readVariant(element, parts[0]);
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            const uint32_t part = xml::is(*child, "override") ? names.find(xml::text(*child, "part")) : 0;
            if (part) readVariant(*child, parts[part]);
        }
    }

    /// As with a missing part, the scene still opens after its model has changed.
    [[gnu::noinline]] void readVariant(const Element& element, Slot model) {
        const Attribute* variant = xml::attribute(element, "variant");
        if (const Status status = variant ? chooseVariant(*world_, model, variant->Value()) : Status(); !status)
            loaded_->warnings.add(status.error().code, {"line ", element.GetLineNum(), ": ", status.error().message});
    }

    [[gnu::noinline]] void warnOfMissingPart(const Element& element, const PartNames& names) {
        loaded_->warnings.add(ErrorCode::unknownName,
                              {"line ", element.GetLineNum(), ": The model has no part ",
                               quoted(xml::text(element, "part")),
                               ", so this <override> does nothing. Its parts include ", names.list(), "."});
    }

    [[gnu::noinline]] Status readChanges(const Element& element, Slot node) {
        if (!xml::attribute(element, "part")) {
            const Attribute* stray = element.FirstAttribute();
            return stray ? xml::at(element, *stray, invalid({"It needs part, the id of what it changes."})) : Status();
        }
        if (const Attribute* id = xml::attribute(element, "id"))
            FWGL_TRY(xml::at(element, setName(*world_, node, id->Value())));
        FWGL_TRY(readContent(element, node));
        FWGL_TRY(removeListedComponents(*world_, element, node, loaded_->warnings));
        if (const Attribute* index = xml::attribute(element, "index"))
            FWGL_TRY(xml::at(element, *index, readIndex(node, index->Value())));
        const Attribute* removed = xml::attribute(element, "removed");
        if (!removed) return {};
        Result<bool> isRemoved = dialect::readFlag(removed->Value());
        if (!isRemoved) return xml::at(element, *removed, isRemoved.status());
        return *isRemoved ? attach(*world_, hidden_.slot(), node) : Status();
    }

    Status readIndex(Slot part, std::string_view text) {
        const double index = parseNumber(trim(text)).value_or(-1);
        if (index < 0 || index != std::floor(index)) return invalid({"It must be a whole number from 0 up."});
        return positions_.push({part, index}) ? Status() : outOfMemory();
    }

    [[gnu::noinline]] Status readContent(const Element& element, Slot node) {
        FWGL_TRY(rigs_.note(element, node));
        const Kind kind = world_->kindOf(node);
        const auto [matrix, material, texture] = xml::attributes(element, "matrix", "material", "texture");
        if (matrix) FWGL_TRY(xml::at(element, *matrix, dialect::readMatrix(*world_, node, matrix->Value())));
        if (isProcedural(kind)) {
            world_->procedural(node).isDraft = true;
            loaded_->lacksShapeBuilder = !world_->shapeBuilder;
        }
        FWGL_TRY(readProperties(element, kind, node));
        if (isProcedural(kind)) FWGL_TRY(xml::at(element, buildProcedural(*world_, node)));
        if (kind == Kind::camera) return xml::at(element, checkPlanes(world_->camera(node)));
        if (!hasShape(kind)) return {};
        if (material) FWGL_TRY(xml::at(element, *material, useMaterial(node, material->Value())));
        if (texture) FWGL_TRY(xml::at(element, *texture, useTexture(node, texture->Value())));
        return {};
    }

    [[gnu::noinline]] Status readGeometry(const Element& element, Kind kind, Slot node, dvec3& origin) {
        const std::string_view names = dialect::geometryAttributes(kind);
        if (names.empty()) return {};
        const auto [first, shared] = xml::attributes(element, wordAt(names, 0), "geometry");
        if (shared && !first) return xml::at(element, *shared, useGeometry(node, shared->Value()));
        if (kind == Kind::cube ? !first : first && *first->Value() == '\0') return {};
        FWGL_LET(chosen, readMeshLists(*world_, element, node));
        origin = chosen;
        return shared ? xml::at(element, define(geometries_, shared->Value(), node)) : Status();
    }

    Status useGeometry(Slot node, std::string_view name) {
        const Slot owner = geometries_.valueOf(name);
        if (!owner || world_->kindOf(owner) != world_->kindOf(node))
            return invalid({"No such element before this one gives a geometry this name."});
        Shape shape = world_->graph.shapes[node];
        shape.mesh = world_->graph.shapes[owner].mesh;
        setShape(*world_, node, shape);
        return {};
    }

    [[gnu::noinline]] Status readComponent(const Element& element, Slot node) {
        loaded_->noteComponent(element.Name());
        const std::string_view file = xml::is(element, "play") ? trim(xml::text(element, "action")) : "";
        FWGL_LET(built, file.empty() ? Slot{0} : loaded_->requestModel(element.GetLineNum(), file));
        if (!file.empty() && !built) return {};
        const std::span inFile = world_->components.of(built);
        if (built && (inFile.empty() || !inFile[0].is("action")))
            return xml::at(element, invalid({quoted(file), " is not a V-ART action."}));
        FWGL_LET(content, readComponentElement(element));
        if (built) {
            FWGL_LET(action, component::copyOf(*inFile[0].element));
            FWGL_TRY(content.addChild(std::move(action)));
        }
        Component added = Component::of(std::move(content));
        added.origin = originOf(element);
        return addComponent(*world_, node, added);
    }

    /// Runs before the joint's attributes are read, since its angles are clamped to the degrees of freedom.
    [[gnu::noinline]] Status readDofs(const Element& element, Slot node) {
        loaded_->animates = true;
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            if (xml::is(*child, "dof")) FWGL_TRY(readDof(*child, node));
        }
        return {};
    }

    Status readDof(const Element& element, Slot node) {
        std::array<dvec3, 5> values = {dvec3(0), Dof().axis, dvec3(Dof().min), dvec3(Dof().max), dvec3(0)};
        for (const Attribute* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
            const int index = indexOfWord(dialect::dofAttributes, attribute->Name());
            if (index < 0) {
                xml::warnOfAttribute(loaded_->warnings, element, *attribute, dialect::dofAttributes);
                continue;
            }
            auto value = parseValue({.type = index < 2 ? ValueType::triple : ValueType::number}, attribute->Value());
            if (!value) return xml::at(element, *attribute, value.status());
            values[static_cast<size_t>(index)] = value->numbers;
        }
        return xml::at(element, addDof(*world_, node, {values[0], values[1], values[2].x, values[3].x, values[4].x}));
    }

    /// @param existing A model's own material or texture, to be changed.
    [[gnu::noinline]] Result<Slot> readAsset(const Element& element, Kind kind, Slot existing = 0) {
        if (const Element* inner = element.FirstChildElement())
            return xml::at(*inner, invalid({"Nothing goes inside <", element.Name(), ">. Put this beside it."}));
        if (existing) {
            FWGL_TRY(readProperties(element, kind, existing));
            return existing;
        }
        const std::string_view id = xml::text(element, "id");
        const bool isTexture = kind == Kind::texture;
        FWGL_LET(source, isTexture ? sourceOf(element) : std::string_view());
        FWGL_LET(imageFlags, isTexture ? imageFlagsOf(element) : 0U);
        FWGL_LET(slot, isTexture ? scope_->addTexture(source, imageFlags)
                                 : scope_->addMaterial({.name = std::string(id.substr(0, limits::nameBytes))}));
        (isTexture ? world_->assets.textures[slot].origin : world_->assets.materials[slot].origin) = originOf(element);
        FWGL_TRY(readProperties(element, kind, slot));
        if (!id.empty()) FWGL_TRY(xml::at(element, define(isTexture ? textures_ : materials_, id, slot)));
        return slot;
    }

    [[gnu::noinline]] Status readPostEffect(const Element& element, Slot node) {
        if (node != loaded_->root) return xml::at(element, invalid({"It belongs directly inside <scene>."}));
        if (trim(xml::text(element, "shader")).empty())
            return xml::at(element, invalid({"It needs shader, the address of a GLSL file."}));
        FWGL_LET(effect, readAsset(element, Kind::material));
        return xml::at(element, addPostEffect(*world_, node, effect));
    }

    [[gnu::noinline]] Status readOwnAsset(const Element& element, Kind kind, Slot node) {
        if (node == loaded_->root || node == hidden_.slot()) return {};
        if (!hasShape(world_->kindOf(node))) {
            return xml::at(element,
                           invalid({"It belongs inside an object such as <cube>, or directly inside <scene>."}));
        }
        const Shape& shape = world_->graph.shapes[node];
        const bool changes = xml::is(*element.Parent()->ToElement(), "override") && !xml::attribute(element, "src");
        const Slot current = kind == Kind::material ? shape.material : shape.texture;
        FWGL_LET(asset, readAsset(element, kind, changes ? current : 0));
        (kind == Kind::material ? setMaterial : setTexture)(*world_, node, asset);
        return {};
    }

    Status useMaterial(Slot node, std::string_view id) {
        id = trim(id);
        const Slot material = materials_.valueOf(id.substr(id.starts_with('#') ? 1 : 0));
        if (!material && !id.empty()) return invalid({"No <material> has this id."});
        setMaterial(*world_, node, material);
        return {};
    }

    Status useTexture(Slot node, std::string_view reference) {
        FWGL_LET(texture, textureFor(reference, images_));
        setTexture(*world_, node, texture);
        return {};
    }

    Status useMap(Kind kind, Slot owner, size_t map, std::string_view reference) {
        const bool isShader = isShaderMap(kind, map);
        if (isShader && trim(reference).starts_with('#')) return invalid({"It takes the address of a GLSL file."});
        FWGL_LET(texture, textureFor(reference, isShader ? shaders_ : images_));
        if (texture && isShader) world_->assets.textures[texture].isShader = true;
        setMap(*world_, kind, owner, map, texture);
        return {};
    }

    /// `#id` refers to a <texture> element. Anything else is a URL, and `files` caches the texture of each.
    Result<Slot> textureFor(std::string_view reference, NameMap& files) {
        reference = trim(reference);
        const bool isId = reference.starts_with('#');
        Slot texture = isId ? textures_.valueOf(reference.substr(1)) : files.valueOf(reference);
        if (!texture && isId) return invalid({"No <texture> has this id."});
        if (!texture && textures_.find(reference))
            return invalid({"To use the <texture> with this id, write \"#", reference, "\"."});
        if (!texture && !reference.empty()) {
            FWGL_LET(added, scope_->addTexture(reference));
            FWGL_TRY(define(files, reference, added));
            texture = added;
        }
        return texture;
    }

    World* world_;
    const Element* root_;
    AssetScope* scope_;
    LoadResult* loaded_;
    dialect::KindCache kinds_;
    /// The names point into the document.
    NameMap materials_;
    NameMap textures_;
    NameMap images_;
    NameMap shaders_;
    NameMap geometries_;
    InlineRigReader rigs_;
    Buffer<PartPosition> positions_;
    /// The parent of nodes that are read but not shown. They live until the end, since later elements may refer to
    /// them.
    ScratchObject hidden_;
};

} // namespace

Status readFwglScene(World& world, const Element& root, AssetScope& scope, LoadResult& loaded) {
    return FwglReader(world, root, scope, loaded).read();
}

} // namespace fwgl
