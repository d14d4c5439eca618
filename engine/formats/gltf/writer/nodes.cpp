#include <glm/gtc/quaternion.hpp>

#include "formats/gltf/writer/materials.hpp"
#include "formats/gltf/writer/node_tree.hpp"
#include "formats/tangents.hpp"
#include "scene/components/kind_data.hpp"
#include "scene/transform/rotation.hpp"

namespace fwgl::gltf {
namespace {

struct Trs {
    dvec3 position{0};
    dquat rotation = dquat::wxyz(1, 0, 0, 0);
    dvec3 scale{1};
};

Trs transformOf(const Settings& settings) {
    Trs transform{settings.find("position").value_or(dvec4(0)),
                  quaternionFromAngles(settings.find("rotation").value_or(dvec4(0))),
                  settings.find("scale").value_or(dvec4(1))};
    if (const auto q = settings.find("quaternion")) transform.rotation = glm::normalize(quaternionFrom(*q));
    return transform;
}

/// As floats, unless that would move it: survey coordinates need all their digits.
std::string translationOf(const dvec3& position) {
    const vec3 rounded = position;
    if (glm::distance(dvec3(rounded), position) < 1e-4) return json::numbers({&rounded.x, 3});
    return concat({"[", formatNumber(position.x), ",", formatNumber(position.y), ",", formatNumber(position.z), "]"});
}

/// glTF has no shear, but by the singular value decomposition any matrix is a rotation, a scale and a second rotation.
/// One-sided Jacobi rotations make the columns orthogonal. This leaves the outer rotation and the scale in `transform`,
/// and returns the inner rotation.
dquat splitShear(Trs& transform, const std::vector<dvec3>& shear) {
    dmat3 matrix = glm::mat3_cast(transform.rotation) *
                   dmat3(shear[0] * transform.scale.x, shear[1] * transform.scale.y, shear[2] * transform.scale.z);
    dmat3 inner(1);
    for (int step = 0; step < 30; ++step) {
        const int i = step % 3;
        const int j = (step + 1) % 3;
        const double angle = std::atan2(2 * glm::dot(matrix[i], matrix[j]),
                                        glm::dot(matrix[i], matrix[i]) - glm::dot(matrix[j], matrix[j])) /
                             2;
        // The smallest of the equivalent angles, which makes the iteration converge.
        const auto [sin, cos] = sinCosDegrees(std::remainder(angle / radiansPerDegree, 90));
        for (dmat3* each : {&matrix, &inner}) {
            const dvec3 first = (*each)[i];
            (*each)[i] = first * cos + (*each)[j] * sin;
            (*each)[j] = (*each)[j] * cos - first * sin;
        }
    }
    const Decomposition parts = decompose(matrix);
    transform.rotation = glm::quat_cast(parts.rotation);
    transform.scale = parts.scale;
    return glm::quat_cast(glm::transpose(inner));
}

json::Object cameraOf(const Settings& settings) {
    const Camera plain;
    const double near = settings.number("near", plain.near);
    json::Object projection;
    projection.add("znear", near).add("zfar", std::max(settings.number("far", plain.far), near * 1.001));
    if (settings.is("projection", Projection::orthographic)) {
        const double half = settings.number("viewHeight", plain.viewHeight) / 2;
        projection.add("xmag", half * settings.number("aspect", 1)).add("ymag", half);
        return json::Object().addText("type", "orthographic").add("orthographic", projection);
    }
    projection.add("yfov", settings.number("fov", plain.fovY) * radiansPerDegree);
    if (const auto aspect = settings.find("aspect")) projection.add("aspectRatio", aspect->x);
    return json::Object().addText("type", "perspective").add("perspective", projection);
}

/// glTF's intensity for each unit of the engine's, for a white light.
double lightScaleOf(const Settings& settings) {
    if (settings.is("type", LightType::directional)) return std::numbers::pi;
    // glTF's lights have inverse-square falloff. The brightness is matched at the origin of the light's parent.
    const double distance = std::max(glm::length(dvec3(settings.find("position").value_or(dvec4(0)))), 1.0);
    const dvec3 terms = settings.find("attenuation").value_or(dvec4(Light().attenuation, 0));
    return std::numbers::pi * distance * distance /
           (terms == dvec3(0) ? 1 : glm::dot(terms, dvec3(1, distance, distance * distance)));
}

json::Object lightOf(const Settings& settings) {
    const Light plain;
    const dvec3 diffuse = settings.find("diffuse").value_or(plain.diffuse);
    const double peak = std::max({diffuse.r, diffuse.g, diffuse.b, 1e-9});
    const vec3 color = diffuse / peak;
    const double intensity = peak * settings.number("intensity", 1) * lightScaleOf(settings);
    json::Object light;
    light.addText("type", wordAt("point directional spot", static_cast<size_t>(settings.number("type"))));
    if (!settings.is("type", LightType::directional)) {
        if (const auto range = settings.find("range")) light.add("range", range->x);
    }
    if (settings.is("type", LightType::spot)) {
        const double outer = std::clamp(settings.number("angle", plain.angle), 0.01, 89.999) * radiansPerDegree;
        const double inner = outer * std::min(1 - settings.number("softness", plain.softness), 0.999);
        light.add("spot", json::Object().add("innerConeAngle", inner).add("outerConeAngle", outer));
    }
    return light.add("color", color).add("intensity", std::min(intensity, largestNumber));
}

/// Other programs derive tangents only for a normal map, so any other use of them needs them in the file.
bool needsTangents(const NodeRecord& node) {
    if (!node.mesh || !node.material || !node.material->settings.is("model", ShadingModel::pbr)) return false;
    const auto normal = static_cast<size_t>(MaterialMap::normal);
    return normal >= node.material->maps.size() || !node.material->maps[normal];
}

class NodeWriter {
public:
    NodeWriter(const Document& document, Warnings& warnings, DecodedElsewhere* decoded)
        : document_(&document), output_(warnings, decoded), nodes_(document), materials_(output_, nodes_.animated),
          meshes_(output_, materials_), hasChildren_(document.nodes.size()), isAnimated_(document.nodes.size()),
          blinks_(document.nodes.size()), models_(document.nodes.size()) {}

    Result<Buffer<std::byte>> write() {
        const std::vector<NodeRecord>& records = document_->nodes;
        if (records[0].details && !records[0].details->maps.empty())
            output_.warn({"glTF has no environment or sky, so the scene's are left out."});
        for (const NodeRecord& record : records) {
            hasChildren_[record.parent] = true;
            if (record.details && record.details->rig) noteRig(*record.details);
            if (needsTangents(record)) FWGL_TRY(generateTangents(*record.mesh, *record.material));
        }
        output_.metadata.describeFile(*document_);
        for (size_t i = 1; i < records.size(); ++i) FWGL_TRY(writeNode(i));
        FWGL_TRY(writeRigs(output_, *document_, nodes_));
        nodes_.writeTo(output_);
        return output_.finish();
    }

private:
    size_t addNode(std::optional<size_t> parent, const Trs& transform) {
        const vec4 rotation = glm::clamp(vec4(numbersOf(transform.rotation)), -1.0F, 1.0F);
        const vec3 scale = transform.scale;
        const size_t index = nodes_.add(parent);
        json::Object& node = nodes_[index];
        if (vec3(transform.position) != vec3(0)) node.add("translation", translationOf(transform.position));
        if (vec3(rotation) != vec3(0)) node.add("rotation", rotation);
        if (scale != vec3(1)) node.add("scale", scale);
        return index;
    }

    /// A sheared transform takes several nodes. Returns the innermost.
    size_t writeTransform(size_t number, Trs transform, const std::vector<dvec3>& shear) {
        const NodeRecord& record = document_->nodes[number];
        WrittenNode& written = nodes_.written[number];
        const std::optional<size_t> parent = nodes_.written[record.parent].innermost;
        if (shear.size() != 3) return written.moved = written.scaled = addNode(parent, transform);
        if (!isAnimated_[number]) {
            const dquat inner = splitShear(transform, shear);
            written.moved = written.scaled = addNode(parent, transform);
            return addNode(written.moved, {.rotation = inner});
        }
        // A clip sets the rotation and the scale, so the shear between them needs nodes of its own.
        Trs between;
        const dquat inner = splitShear(between, shear);
        written.moved = addNode(parent, {transform.position, transform.rotation});
        const size_t sheared = addNode(addNode(written.moved, between), {.rotation = inner});
        return written.scaled = addNode(sheared, {.scale = transform.scale});
    }

    Status writeNode(size_t number) {
        static const NodeDetails none;
        const NodeRecord& record = document_->nodes[number];
        const NodeDetails& details = record.details ? *record.details : none;
        const dvec3 meshScale = details.meshScale.size() == 3
                                    ? dvec3(details.meshScale[0], details.meshScale[1], details.meshScale[2])
                                    : dvec3(1);
        // A primitive's size must not scale its children.
        const bool scalesApart = meshScale != dvec3(1) && (hasChildren_[number] || isAnimated_[number]);
        Trs transform = transformOf(record.settings);
        if (!scalesApart) transform.scale *= meshScale;
        WrittenNode& written = nodes_.written[number];
        size_t node = writeTransform(number, transform, details.shear);
        written.innermost = node;
        nodes_[written.moved].addText("name", record.name);
        if (const auto data = std::ranges::find(record.settings, "data", &Setting::name); data != record.settings.end())
            nodes_[written.moved].add("extras", data->text);

        writeVisibility(number);
        json::Object& extensions = nodes_.extensionsOf(written.moved);
        extensions = output_.metadata.referForNode(extensions, details.metadata);
        models_[number] = record.kind == "model" ? &details : models_[record.parent];
        for (const std::string& variant : details.variants) output_.addVariant(variant);
        if (!details.components.empty()) {
            output_.warn({"Of animation, only clips are written: not their events, nor controllers, nor what is to be ",
                          "played. Nor are bodies, emitters and the like."});
        }
        for (const char* name : {"onTop", "layers", "clipPlanes", "dash"}) {
            if (record.settings.find(name)) output_.warn({"glTF has nothing like ", name, ", so it is left out."});
        }
        if (!details.dofs.empty()) output_.warn({"glTF has no degrees of freedom, so joints are written as groups."});
        if (record.kind == "camera") {
            const size_t camera = output_.add("cameras", cameraOf(record.settings));
            nodes_[node].add("camera", camera);
            written.camera = camera;
        }
        if (record.kind == "light") writeLight(record.settings, nodes_.extensionsOf(node), written);
        if (record.kind == "sprite" || record.kind == "label") {
            output_.warn({"glTF has no sprites or labels, so they are left empty."});
            return {};
        }
        if (!record.mesh) return {};
        if (scalesApart) node = addNode(node, {.scale = meshScale});
        materials_.setModel(models_[number]);
        FWGL_LET(mesh, meshes_.write(record, morphNames_[number], nodes_.animated.colorGroupOf(number)));
        nodes_[node].add("mesh", mesh.mesh);
        written.mesh = node;
        written.material = mesh.material;
        return {};
    }

    void writeVisibility(size_t number) {
        const bool isVisible = document_->nodes[number].settings.number("visible", 1) != 0;
        if (isVisible && !blinks_[number]) return;
        nodes_.extensionsOf(nodes_.written[number].moved)
            .add(output_.useExtension("KHR_node_visibility"),
                 json::Object().add("visible", isVisible ? "true" : "false"));
    }

    void noteRig(const NodeDetails& details) {
        for (const Deformation& each : details.rig->deformations)
            morphNames_[details.recordOf(each.part)] = each.morphNames;
        for (const Clip& clip : details.rig->clips) {
            for (const Channel& channel : clip.channels) {
                isAnimated_[details.recordOf(channel.part)] = true;
                if (channel.name == "visible") blinks_[details.recordOf(channel.part)] = true;
            }
        }
    }

    void writeLight(const Settings& settings, json::Object& extensions, WrittenNode& written) {
        if (settings.is("type", LightType::hemisphere)) {
            output_.warn({"glTF has no hemisphere lights, so they are left out."});
            return;
        }
        if (settings.find("range") && !settings.is("type", LightType::directional) &&
            !settings.is("falloff", Falloff::gltf))
            output_.warn({"glTF has no smooth falloff, so lights with a range are brighter toward its end."});
        if (settings.find("ambient"))
            output_.warn({"glTF has no ambient light, so that part of the lights is left out."});
        const size_t index = output_.addLight(lightOf(settings));
        written.light = index;
        written.lightScale = lightScaleOf(settings);
        extensions.add(output_.useExtension("KHR_lights_punctual"), json::Object().add("light", index));
    }

    const Document* document_;
    GlbBuilder output_;
    NodeTree nodes_;
    MaterialWriter materials_;
    MeshWriter meshes_;
    /// These are by record.
    std::vector<bool> hasChildren_;
    std::vector<bool> isAnimated_;
    std::vector<bool> blinks_;               ///< A clip shows or hides it.
    std::vector<const NodeDetails*> models_; ///< Of the nearest model at or above it.
    std::map<size_t, std::span<const std::string>> morphNames_;
};

} // namespace

Result<Buffer<std::byte>> writeGlb(const Document& document, Warnings& warnings, DecodedElsewhere* decoded) {
    return NodeWriter(document, warnings, decoded).write();
}

} // namespace fwgl::gltf
