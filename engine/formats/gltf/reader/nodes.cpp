#include <glm/gtc/type_ptr.hpp>

#include "formats/gltf/reader/accessors.hpp"
#include "formats/gltf/reader/extras.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "formats/gltf/reader/translations.hpp"
#include "formats/gltf/reader/unsupported.hpp"
#include "scene/components/kind_data.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl::gltf {
namespace {

constexpr double bytesPerNode = 1024;

dmat4 localMatrixOf(const cgltf_node& node) {
    mat4 matrix;
    cgltf_node_transform_local(&node, &matrix[0].x);
    return matrix;
}

double positive(double number, double otherwise) { return number > 0 && isUsable(number) ? number : otherwise; }

void addCamera(const cgltf_camera& camera, Settings& settings) {
    // The engine's default camera is away from the origin and looks at it, so the transform must be explicit.
    if (!settings.find("position")) settings.add("position", dvec3(0));
    if (!settings.find("quaternion")) settings.add("rotation", dvec3(0));
    const bool isOrthographic = camera.type == cgltf_camera_type_orthographic;
    const auto& projection = camera.data.perspective;
    const auto& box = camera.data.orthographic;
    const double near = positive(isOrthographic ? box.znear : projection.znear, 1e-6);
    // There may be no far plane at all.
    const double far = positive(isOrthographic ? box.zfar : projection.zfar, 0);
    settings.add("near", near);
    settings.add("far", far > near ? far : std::clamp(near * 1e6, 1e3, largestNumber / 2));
    const double aspect = positive(isOrthographic ? std::abs(box.xmag / box.ymag) : projection.aspect_ratio, 0);
    if (aspect > 0) settings.add("aspect", aspect);
    // The specification has a viewport of another shape neither stretch the picture nor crop it.
    if (aspect > 0) settings.add("fit", Fit::contain);
    if (isOrthographic) {
        settings.add("projection", Projection::orthographic);
        settings.add("viewHeight", positive(std::abs(box.ymag) * 2, 2));
    } else {
        settings.add("fov", std::min(positive(projection.yfov / radiansPerDegree, 45), 179.0));
    }
}

/// A white surface that faces a light of pi lux shows white.
void addLight(const cgltf_light& light, Settings& settings) {
    const double strength = intensityInColor(light) / std::numbers::pi;
    if (light.intensity <= 0) settings.add("intensity", 0);
    dvec4 color(1);
    for (int i = 0; i < 3; ++i) color[i] = positive(light.color[i] * strength, 0);
    settings.add("diffuse", color);
    settings.add("specular", color);
    if (light.type != cgltf_light_type_directional) settings.add("attenuation", dvec3(0, 0, 1));
    if (light.type != cgltf_light_type_directional) settings.add("falloff", Falloff::gltf);
    if (positive(light.range, 0) > 0) settings.add("range", light.range);
    if (light.type == cgltf_light_type_spot) {
        const double outer = std::min(positive(light.spot_outer_cone_angle, 1e-3), std::numbers::pi / 2);
        settings.add("angle", outer / radiansPerDegree);
        settings.add("softness", 1 - std::min(positive(light.spot_inner_cone_angle, 0) / outer, 1.0));
    }
    if (light.type != cgltf_light_type_spot && light.type != cgltf_light_type_directional) return;
    // Setting the type makes the light look at the origin. A rotation that is set afterward clears that target.
    settings.add("type", light.type == cgltf_light_type_spot ? LightType::spot : LightType::directional);
    settings.add("quaternion", settings.find("quaternion").value_or(dvec4(0, 0, 0, 1)));
}

class NodeReader {
public:
    NodeReader(File& file, const ReadOptions& options)
        : file_(&file), options_(&options), meshReader_(file, options, model_.warnings), imported_(file->nodes_count),
          meshes_(file->meshes_count) {}

    Result<ModelFile> read() {
        File& file = *file_;
        if (!options_->isImported) warnOfUnsupported(*file, model_.warnings);
        FWGL_TRY(metadata_.open(file));
        FWGL_LET(bindings, readMaterials(file, *options_, metadata_, model_.warnings));
        if (file->variants_count > 0) nodes()[0].addDetails().variants = readVariantNames(*file);
        addMetadata(0, metadata_.of(file->asset, MetadataSubject::asset));
        bindings_ = std::move(bindings);
        FWGL_LET(waiting, findRoots());
        std::ranges::reverse(waiting);
        while (!waiting.empty()) {
            const cgltf_node& node = *waiting.back();
            waiting.pop_back();
            if (recordsOf(node).node) continue;
            FWGL_TRY(addNode(node).within(
                {"Node ", &node - file->nodes, node.name ? concat({" ", quoted(node.name)}) : ""}));
            for (size_t i = node.children_count; i-- > 0;) waiting.push_back(node.children[i]);
        }
        // A library of meshes has no nodes at all.
        for (size_t i = 0; file->nodes_count == 0 && i < file->meshes_count; ++i) {
            NodeRecords unused;
            FWGL_TRY(addPrimitives(file->meshes[i], 0, unused));
        }
        if (nodes().size() == 1) model_.warnings.add(ErrorCode::invalidModel, {"Its scene is empty."});
        refineTranslations(*file, imported_, model_.document);
        FWGL_TRY(readRig(file, {imported_, bindings_}, model_));
        for (const cgltf_animation& animation : std::span(file->animations, file->animations_count)) {
            Metadata metadata = metadata_.of(animation, MetadataSubject::clip);
            for (MetadataRecord& each : metadata) each.clip = clipNameOf(*file, animation);
            addMetadata(0, metadata);
        }
        return std::move(model_);
    }

private:
    struct MeshPrimitive {
        std::shared_ptr<MeshRecord> mesh;
        const MaterialBinding* binding = nullptr;
        const cgltf_primitive* source = nullptr;
        Metadata metadata;
    };

    std::vector<NodeRecord>& nodes() { return model_.document.nodes; }
    NodeRecords& recordsOf(const cgltf_node& node) { return imported_[static_cast<size_t>(&node - (*file_)->nodes)]; }

    void addMetadata(uint32_t number, const Metadata& metadata) {
        for (const MetadataRecord& each : metadata) nodes()[number].addDetails().metadata.push_back(each);
    }

    Result<const cgltf_scene*> chooseScene() {
        const std::span scenes((*file_)->scenes, (*file_)->scenes_count);
        const std::string& wanted = options_->scene;
        if (wanted.empty()) return (*file_)->scene ? (*file_)->scene : scenes.data();
        for (const cgltf_scene& scene : scenes) {
            if (textOf(scene.name) == wanted) return &scene;
        }
        if (const auto index = parseIndex(wanted, scenes.size())) return &scenes[*index];
        std::string names;
        for (size_t i = 0; i < std::min<size_t>(scenes.size(), 10); ++i)
            names += concat(
                {i > 0 ? ", " : "", i, scenes[i].name ? concat({" (", quoted(textOf(scenes[i].name)), ")"}) : ""});
        return invalidGltf({"It has no scene ", quoted(wanted), ". It has ", names.empty() ? "none" : names, "."});
    }

    Result<std::vector<const cgltf_node*>> findRoots() {
        FWGL_LET(scene, chooseScene());
        std::vector<const cgltf_node*> roots;
        if ((*file_)->scenes_count > 0) {
            roots.assign(scene->nodes, scene->nodes + scene->nodes_count);
            addMetadata(0, metadata_.of(*scene, MetadataSubject::scene));
        }
        for (const cgltf_node& node :
             std::span((*file_)->nodes, (*file_)->scenes_count > 0 ? 0 : (*file_)->nodes_count)) {
            if (!node.parent) roots.push_back(&node);
        }
        return roots;
    }

    Result<uint32_t> add(std::string_view kind, const char* name, uint32_t parent) {
        FWGL_TRY(file_->charge(bytesPerNode));
        FWGL_TRY(limits::checkNodeCount(static_cast<double>(nodes().size() + 1)));
        return model_.document.addNode(kind, textOf(name).substr(0, limits::nameBytes), parent);
    }

    /// A node with one mesh, camera or light becomes that kind of node. Any more go in children.
    Status addNode(const cgltf_node& node) {
        FWGL_LET(number, add("group", node.name, node.parent ? recordsOf(*node.parent).node : 0));
        NodeRecords& imported = recordsOf(node);
        imported.node = number;
        if (node.has_matrix) nodes()[number].setMatrix(localMatrixOf(node));
        else
            nodes()[number].addTrs(glm::make_vec3(&node.translation[0]), glm::make_vec4(&node.rotation[0]),
                                   glm::make_vec3(&node.scale[0]));
        for (const Setting& setting : nodes()[number].settings) {
            const dvec4 numbers = setting.value.value_or(dvec4(0));
            if (!isUsable(dvec3(numbers)) || !isUsable(numbers.w))
                return invalidGltf({"Its ", setting.name, " is not finite, or is beyond 1e30."});
        }
        if (extensionOf(node, "KHR_node_visibility")["visible"].text() == "false")
            nodes()[number].settings.add("visible", false);
        addMetadata(number, metadata_.of(node));
        if (!options_->isImported) FWGL_TRY(readExtras(*file_, node, nodes()[number].settings, model_.warnings));

        if (node.mesh) FWGL_TRY(addMesh(node, imported));
        const auto recordFor = [&](const char* kind, const char* name, uint32_t& record) -> Result<Settings*> {
            FWGL_LET(chosen, nodes()[number].kind == "group" && !node.mesh ? number : add(kind, name, number));
            nodes()[chosen].kind = kind;
            record = chosen;
            return &nodes()[chosen].settings;
        };
        if (node.camera) {
            FWGL_LET(settings, recordFor("camera", node.camera->name, imported.camera));
            addCamera(*node.camera, *settings);
        }
        if (node.light) {
            FWGL_LET(settings, recordFor("light", node.light->name, imported.light));
            addLight(*node.light, *settings);
        }
        return {};
    }

    Result<const std::vector<MeshPrimitive>*> primitivesOf(const cgltf_mesh& mesh) {
        auto& known = meshes_[static_cast<size_t>(&mesh - (*file_)->meshes)];
        if (known) return &*known;
        std::vector<MeshPrimitive> primitives;
        const Metadata metadata = metadata_.of(mesh, MetadataSubject::mesh);
        for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count)) {
            const MaterialBinding& binding = bindingOf(*file_, primitive.material, bindings_);
            FWGL_LET(record, meshReader_.read(primitive, binding));
            if (!record) continue;
            FWGL_TRY(prepareForVariants(*file_, primitive, bindings_, *record, model_.warnings));
            primitives.push_back({record, &binding, &primitive, metadata});
        }
        return &known.emplace(std::move(primitives));
    }

    Status assignPrimitive(uint32_t number, const MeshPrimitive& primitive, NodeRecords& imported) {
        NodeRecord& record = nodes()[number];
        record.kind = kindName(kindFor(primitive.mesh->topology));
        record.mesh = primitive.mesh;
        record.material = primitive.binding->material;
        record.texture = primitive.binding->texture;
        if (primitive.binding->color) record.settings.add("color", *primitive.binding->color);
        if (!primitive.mesh->influences.empty() || !primitive.mesh->morphs.empty()) imported.deformed.push_back(number);
        addMetadata(number, primitive.metadata);
        return readVariantMappings(*file_, *primitive.source, bindings_, record);
    }

    Status addPrimitives(const cgltf_mesh& mesh, uint32_t parent, NodeRecords& imported) {
        FWGL_LET(primitives, primitivesOf(mesh));
        for (const MeshPrimitive& primitive : *primitives) {
            FWGL_LET(child, add("group", nullptr, parent));
            nodes()[child].name = primitive.binding->material->name.substr(0, limits::nameBytes);
            FWGL_TRY(assignPrimitive(child, primitive, imported));
        }
        return {};
    }

    Status putMesh(const cgltf_mesh& mesh, uint32_t number, NodeRecords& imported) {
        FWGL_LET(primitives, primitivesOf(mesh));
        if (primitives->size() != 1) return addPrimitives(mesh, number, imported);
        return assignPrimitive(number, primitives->front(), imported);
    }

    Status addMesh(const cgltf_node& node, NodeRecords& imported) {
        if (node.has_mesh_gpu_instancing) return addInstances(node, imported);
        FWGL_LET(offset, restOffsetOf(node));
        if (!offset) return putMesh(*node.mesh, imported.node, imported);
        FWGL_LET(child, add("group", node.mesh->name, imported.node));
        nodes()[child].setMatrix(*offset);
        return putMesh(*node.mesh, child, imported);
    }

    Result<dmat4> worldMatrixOf(const cgltf_node* node) {
        dmat4 matrix(1);
        // The budget also ends the walk if the parents form a cycle.
        for (; node; node = node->parent) {
            FWGL_TRY(file_->charge(sizeof matrix));
            matrix = multiply(localMatrixOf(*node), matrix);
        }
        return matrix;
    }

    /// glTF ignores a skinned mesh's node transform. This is the matrix from that transform to where the joints put the
    /// mesh at rest, if they differ.
    Result<std::optional<dmat4>> restOffsetOf(const cgltf_node& node) {
        const std::optional<dmat4> none;
        if (!node.skin || node.skin->joints_count == 0) return none;
        FWGL_LET(binds, openAccessor(*file_, node.skin->inverse_bind_matrices, 16, 16));
        mat4 inverseBind(1);
        if (binds.count > 0) binds.read({0, 1}, &inverseBind, 0);
        FWGL_LET(ofMesh, worldMatrixOf(&node));
        FWGL_LET(ofJoint, worldMatrixOf(node.skin->joints[0]));
        const dmat4 offset = multiply(glm::inverse(ofMesh), multiply(ofJoint, inverseBind));
        double difference = 0;
        for (int i = 0; i < 4; ++i) difference += glm::distance(offset[i], dmat4(1)[i]);
        return isUsable(difference) && difference > 1e-3 ? offset : none;
    }

    /// EXT_mesh_gpu_instancing. Each instance becomes a node, which the engine instances automatically.
    Status addInstances(const cgltf_node& node, NodeRecords& imported) {
        std::array<Buffer<float>, 3> lists;
        constexpr std::array<size_t, 3> widths = {3, 4, 3};
        const auto& [attributes, attributeCount] = node.mesh_gpu_instancing;
        size_t count = 0;
        for (size_t i = 0; i < lists.size(); ++i) {
            FWGL_LET(numbers,
                     readFloats(*file_,
                                findAttribute(attributes, attributeCount, wordAt("TRANSLATION ROTATION SCALE", i)),
                                widths[i]));
            count = std::max(count, numbers.size() / widths[i]);
            lists[i] = std::move(numbers);
        }
        FWGL_TRY(limits::checkNodeCount(static_cast<double>(count)));
        for (size_t i = 0; i < count; ++i) {
            std::array values = {dvec4(0), dvec4(0), dvec4(1)};
            for (size_t k = 0; k < lists.size(); ++k) {
                if ((i + 1) * widths[k] <= lists[k].size())
                    std::copy_n(&lists[k][i * widths[k]], widths[k], &values[k].x);
            }
            FWGL_LET(child, add("group", nullptr, imported.node));
            nodes()[child].addTrs(values[0], values[1], values[2]);
            FWGL_TRY(putMesh(*node.mesh, child, imported));
        }
        return {};
    }

    File* file_;
    const ReadOptions* options_;
    ModelFile model_;
    MeshReader meshReader_;
    MetadataReader metadata_;
    std::vector<MaterialBinding> bindings_;
    std::vector<NodeRecords> imported_;
    std::vector<std::optional<std::vector<MeshPrimitive>>> meshes_;
};

} // namespace

Result<ModelFile> read(File& file, const ReadOptions& options) { return NodeReader(file, options).read(); }

} // namespace fwgl::gltf
