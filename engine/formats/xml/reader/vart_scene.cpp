// Reads V-ART's dialect, more leniently than V-ART's own reader: no DTD is enforced, children are found by name and not
// by position, and cameras, lights and materials take effect. docs/scene-files.md has the details.
#include "core/numbers.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

using xml::Element;

constexpr std::string_view payloadNames =
    "transform joint meshobject sphere cylinder directionallight pointlight spotlight bezier";
enum class Payload : uint8_t {
    transform,
    joint,
    meshObject,
    sphere,
    cylinder,
    directionalLight,
    pointLight,
    spotLight,
    bezier
};

Result<double> number(const Element& element, std::string_view name) {
    const xml::Attribute* attribute = xml::attribute(element, name);
    if (!attribute) return xml::at(element, invalid({"It needs the attribute ", name, "."}));
    if (const auto value = parseDecimalComma(trim(attribute->Value()))) return *value;
    return xml::at(element, *attribute, invalid({"This is not a finite number", usableRangeText, "."}));
}

/// Up to three attributes, named with spaces between them.
Result<dvec3> numbers(const Element& element, std::string_view names = "x y z") {
    dvec3 values(0);
    for (int i = 0; !names.empty(); ++i) {
        FWGL_LET(value, number(element, takeWord(names)));
        values[i] = value;
    }
    return values;
}

/// The attributes of a child element, which must be there unless there is a `fallback`.
Result<dvec3> childNumbers(const Element& element, std::string_view child, std::string_view names,
                           std::optional<dvec3> fallback = {}) {
    if (const Element* found = xml::child(element, child)) return numbers(*found, names);
    if (fallback) return *fallback;
    return xml::at(element, invalid({"It needs a <", child, "> inside it."}));
}

Color fromBytes(const dvec3& bytes) { return {glm::clamp(glm::floor(bytes), 0.0, 255.0) / 255.0, 1}; }

class VartReader {
public:
    VartReader(World& world, AssetScope& scope, LoadResult& loaded)
        : world_(&world), scope_(&scope), loaded_(&loaded) {}

    Status read(const Element& root) {
        world_->scene(loaded_->root).background = black;
        for (const Element* child = root.FirstChildElement(); child; child = child->NextSiblingElement()) {
            if (xml::is(*child, "node")) FWGL_TRY(readNode(*child, loaded_->root));
            else if (xml::is(*child, "camera")) FWGL_TRY(readCamera(*child));
            else xml::warnOfElement(loaded_->warnings, *child, "node camera");
        }
        // An object's own parts come after the nodes that the scene puts in it.
        for (const auto& [element, node, built] : meshObjects_)
            FWGL_TRY(xml::at(*element, fillFromModel(*world_, node, built)));
        return {};
    }

private:
    struct MeshObject {
        const Element* element = nullptr;
        Slot node = 0;
        Slot built = 0;
    };

    Result<Slot> create(const Element& element, Slot parent, Kind kind) {
        Result<Slot> node = createChild(*world_, parent, kind, xml::text(element, "description"));
        if (!node) return xml::at(element, node.status());
        return node;
    }

    /// Goes through the property table, which validates the value.
    Status set(const Element& element, Slot node, std::string_view name, const dvec3& value) {
        return xml::at(element,
                       setProperty(*world_, node, *findProperty(world_->kindOf(node), name), {dvec4(value, 1)}));
    }

    /// The <node>s that follow a payload are its children.
    // NOLINTNEXTLINE(misc-no-recursion): the XML parser has bounded the depth
    Status readNode(const Element& element, Slot parent) {
        Slot current = parent;
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            if (xml::is(*child, "node")) {
                FWGL_TRY(readNode(*child, current));
            } else if (const int payload = indexOfWord(payloadNames, child->Name()); payload >= 0) {
                FWGL_LET(node, readPayload(*child, static_cast<Payload>(payload), parent));
                current = node;
            } else {
                xml::warnOfElement(loaded_->warnings, *child, payloadNames);
            }
        }
        return {};
    }

    [[gnu::noinline]] Result<Slot> readPayload(const Element& element, Payload payload, Slot parent) {
        using enum Kind;
        static constexpr std::array kinds = {group, joint, mesh, sphere, mesh, light, light, light, group};
        FWGL_LET(node, create(element, parent, kinds[static_cast<size_t>(payload)]));
        switch (payload) {
        case Payload::transform: FWGL_TRY(readTransform(element, node)); break;
        case Payload::joint: FWGL_TRY(readJoint(element, node)); break;
        case Payload::meshObject: FWGL_TRY(readMeshObject(element, node)); break;
        case Payload::sphere: FWGL_TRY(readSphere(element, node)); break;
        case Payload::cylinder: FWGL_TRY(readCylinder(element, node)); break;
        case Payload::bezier:
            // The DTD has it, but no version of V-ART reads it, so nothing says how it should look.
            loaded_->warnings.add(ErrorCode::invalidScene,
                                  {"line ", element.GetLineNum(), ": A <bezier> is not drawn, here or in V-ART."});
            break;
        default: FWGL_TRY(readLight(element, payload, node));
        }
        return node;
    }

    Status readTransform(const Element& element, Slot node) {
        // Of several operations, V-ART keeps the last.
        const Element* operation = element.LastChildElement();
        if (!operation) return {};
        if (operation != element.FirstChildElement()) {
            loaded_->warnings.add(ErrorCode::invalidScene,
                                  {"line ", element.GetLineNum(),
                                   ": Only the last operation of a <transform> counts. Nest <node>s to combine them."});
        }
        if (xml::is(*operation, "matrix")) return readMatrix(*operation, node);
        if (xml::is(*operation, "rotation")) return readRotation(*operation, node);
        if (xml::is(*operation, "translation") || xml::is(*operation, "scale")) {
            FWGL_LET(values, numbers(*operation));
            return (xml::is(*operation, "scale") ? setScale : setPosition)(*world_, node, values);
        }
        xml::warnOfElement(loaded_->warnings, *operation, "translation scale rotation matrix");
        return {};
    }

    Status readMatrix(const Element& element, Slot node) {
        dmat4 matrix;
        for (int i = 0; i < 16; ++i) {
            FWGL_LET(value, number(element, concat({"m", i / 4, i % 4})));
            matrix[i / 4][i % 4] = value;
        }
        return xml::at(element, setMatrix(*world_, node, matrix));
    }

    Status readRotation(const Element& element, Slot node) {
        const std::string_view name = trim(xml::text(element, "axis"));
        const int axis = indexOfWord("x y z", name);
        if (axis < 0) return xml::at(element, invalid({"The axis must be x, y or z, not ", quoted(name), "."}));
        FWGL_LET(radians, number(element, "radians"));
        dvec3 angles(0);
        angles[axis] = radians / radiansPerDegree;
        return xml::at(element, setAngles(*world_, node, angles));
    }

    static Result<Dof> readDof(const Element& element) {
        FWGL_LET(pivot, childNumbers(element, "position", "x y z"));
        FWGL_LET(axis, childNumbers(element, "axis", "x y z"));
        FWGL_LET(range, childNumbers(element, "range", "min max"));
        if (axis == dvec3(0)) return xml::at(element, invalid({"Its axis has no direction."}));
        if (range.x > range.y)
            return xml::at(element, invalid({"Its range has min (", range.x, ") above max (", range.y, ")."}));
        Dof dof{pivot, normalizeOr(axis, {0, 0, 1}), range.x / radiansPerDegree, range.y / radiansPerDegree};
        // The older DTD has no rest, which is a fraction of the range.
        if (const Element* limits = xml::child(element, "range"); xml::attribute(*limits, "rest")) {
            FWGL_LET(rest, number(*limits, "rest"));
            dof.rest = std::lerp(dof.min, dof.max, std::clamp(rest, 0.0, 1.0));
        }
        return dof;
    }

    /// A joint loads with every angle at 0, so its matrix is the identity.
    Status readJoint(const Element& element, Slot node) {
        const Joint& joint = world_->joint(node);
        loaded_->animates = true;
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            if (!xml::is(*child, "dof")) {
                xml::warnOfElement(loaded_->warnings, *child, "dof");
                continue;
            }
            FWGL_LET(dof, readDof(*child));
            FWGL_TRY(xml::at(*child, addDof(*world_, node, dof)));
        }
        if (joint.count == 0) return xml::at(element, invalid({"It needs a <dof> inside it."}));
        // V-ART's own writer misspells the third type.
        const std::string_view type = trim(xml::text(element, "type"));
        const int declared = std::min(indexOfWord("uniaxial biaxial polyaxial poliaxial", type), 2) + 1;
        if (!type.empty() && std::cmp_not_equal(declared, joint.count)) {
            loaded_->warnings.add(ErrorCode::invalidScene,
                                  {"line ", element.GetLineNum(), ": The joint's type ", quoted(type),
                                   " does not fit its ", joint.count, " <dof>, which are used."});
        }
        return {};
    }

    Status readMeshObject(const Element& element, Slot node) {
        const std::string_view file = trim(xml::text(element, "filename"));
        if (file.empty()) return xml::at(element, invalid({"It needs the attribute filename."}));
        FWGL_LET(built, loaded_->requestModel(element.GetLineNum(), file));
        if (built && !meshObjects_.push({&element, node, built})) return outOfMemory();
        return {};
    }

    Status readMaterial(const Element& element, Slot node) {
        FWGL_LET(bytes, childNumbers(element, "material", "r g b", dvec3(0)));
        const dvec3 color = fromBytes(bytes);
        FWGL_LET(material,
                 scope_->addMaterial(
                     {{.ambient = Color(color * 0.3, 1), .specular = Color(color * 0.1, 1), .shininess = 0.01}}));
        setMaterial(*world_, node, material);
        return set(element, node, "color", color);
    }

    Status readSphere(const Element& element, Slot node) {
        FWGL_LET(radius, childNumbers(element, "radius", "value"));
        FWGL_TRY(set(element, node, "radius", radius));
        return readMaterial(element, node);
    }

    /// V-ART's cylinder runs along +Z from the origin. The mesh is transformed rather than the node, so that children
    /// are unaffected.
    Status readCylinder(const Element& element, Slot node) {
        FWGL_LET(radius, childNumbers(element, "radius", "value"));
        FWGL_LET(height, childNumbers(element, "height", "value"));
        if (radius.x < 0 || height.x < 0)
            return xml::at(element, invalid({"Its radius and height cannot be negative."}));
        FWGL_LET(mesh, makePrimitive({Primitive::cylinder, Dimensions().segments, 0, 1, 1}));
        for (Vertex& vertex : mesh.vertices) {
            const dvec3 p = vertex.position;
            vertex.position = dvec3(p.x * radius.x, -p.z * radius.x, (p.y + 1) / 2 * height.x);
            vertex.normal = {vertex.normal.x, -vertex.normal.z, vertex.normal.y};
        }
        FWGL_TRY(setMesh(*world_, node, std::move(mesh)));
        return readMaterial(element, node);
    }

    Status readLight(const Element& element, Payload payload, Slot node) {
        FWGL_LET(intensity, childNumbers(element, "intensity", "value", dvec3(1)));
        FWGL_LET(ambient, childNumbers(element, "ambientIntensity", "value", dvec3(0)));
        FWGL_LET(bytes, childNumbers(element, "color", "red green blue", dvec3(255)));
        FWGL_LET(position, childNumbers(element, "position", "x y z"));
        FWGL_LET(attenuation, childNumbers(element, "attenuation", "x y z", dvec3(1, 0, 0)));
        FWGL_TRY(set(element, node, "diffuse", dvec3(fromBytes(bytes)) * intensity.x));
        FWGL_TRY(set(element, node, "ambient", dvec3(fromBytes(bytes)) * ambient.x));
        FWGL_TRY(set(element, node, "specular", dvec3(0)));
        FWGL_TRY(set(element, node, "position", position));
        FWGL_TRY(set(element, node, "attenuation", attenuation));
        if (payload != Payload::pointLight) {
            const LightType type = payload == Payload::spotLight ? LightType::spot : LightType::directional;
            FWGL_TRY(set(element, node, "type", dvec3(static_cast<double>(type))));
        }
        if (payload == Payload::spotLight) FWGL_TRY(readCone(element, world_->light(node)));
        const Element* enabled = xml::child(element, "enabled");
        return setVisible(*world_, node, !enabled || !equalsIgnoringCase(trim(xml::text(*enabled, "value")), "false"));
    }

    /// Both angles are radians from the axis, as in VRML, whose names they have.
    static Status readCone(const Element& element, Light& light) {
        FWGL_LET(cutOff, childNumbers(element, "cut_Off_Angle", "value", dvec3(std::numbers::pi / 4)));
        FWGL_LET(beam, childNumbers(element, "beam_Width", "value", cutOff));
        light.angle = std::clamp(cutOff.x / radiansPerDegree, 0.0, 90.0);
        light.softness = cutOff.x > 0 ? std::clamp(1 - (beam.x / cutOff.x), 0.0, 1.0) : 0;
        return {};
    }

    Status readCamera(const Element& element) {
        FWGL_LET(node, create(element, loaded_->root, Kind::camera));
        FWGL_LET(position, childNumbers(element, "position", "x y z"));
        FWGL_LET(target, childNumbers(element, "target", "x y z", dvec3(0)));
        FWGL_LET(up, childNumbers(element, "up_vector", "x y z", dvec3(0, 1, 0)));
        Camera& camera = world_->camera(node);
        const bool orthographic = equalsIgnoringCase(trim(xml::text(element, "type")).substr(0, 5), "ortho");
        camera.projection = orthographic ? Projection::orthographic : Projection::perspective;
        camera.fovY = 60;
        camera.viewHeight = 2;
        camera.near = 0.5;
        camera.far = 100;
        FWGL_TRY(set(element, node, "position", position));
        FWGL_TRY(set(element, node, "target", target));
        return set(element, node, "up", up);
    }

    World* world_;
    AssetScope* scope_;
    LoadResult* loaded_;
    Buffer<MeshObject> meshObjects_;
};

} // namespace

Status readVartScene(World& world, const Element& root, AssetScope& scope, LoadResult& loaded) {
    return VartReader(world, scope, loaded).read(root);
}

} // namespace fwgl
