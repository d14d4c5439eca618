// Stored scenes refer to a model's parts by name and by number. So the records have the names and the order that they
// had when Assimp read FBX, and any that Assimp did not make are marked as inserted.
#include <numeric>

#include <glm/gtc/quaternion.hpp>

#include "formats/document/part_names.hpp"
#include "formats/fbx/blend_shapes.hpp"
#include "formats/fbx/cameras_and_lights.hpp"
#include "formats/fbx/clips.hpp"
#include "formats/fbx/fbx.hpp"
#include "formats/tangents.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl::fbx {
namespace {

constexpr double bytesPerNode = 1024;

/// The second "leg" is "leg_node", and later ones are "leg_node_0", "leg_node_1" and so on.
class NodeNames {
public:
    explicit NodeNames(size_t materials) {
        for (size_t i = 0; i < materials; ++i) used_.insert(concat({"material_", i}));
    }

    std::string add(std::string_view wanted) {
        std::string name(wanted.substr(0, limits::nameBytes - longestSuffix));
        if (!name.empty() && used_.insert(name).second) return name;
        const std::string stem = name.empty() ? "node" : name + "_node";
        std::string unique = stem;
        for (size_t& count = counts_[stem]; !used_.insert(unique).second;) unique = concat({stem, "_", count++});
        return unique;
    }

private:
    static constexpr size_t longestSuffix = 16;

    std::set<std::string> used_;
    std::map<std::string, size_t> counts_;
};

dvec3 directionOf(ufbx_coordinate_axis axis) {
    dvec3 direction(0);
    direction[static_cast<int>(axis) / 2] = static_cast<int>(axis) % 2 == 0 ? 1 : -1;
    return direction;
}

/// To Y up and right-handed. A file that needs only standing up keeps its heading, whatever it calls its front.
dmat3 axisConversionOf(const ufbx_coordinate_axes& axes) {
    const bool isValid = ufbx_coordinate_axes_valid(axes);
    const dmat3 whole =
        isValid ? glm::transpose(dmat3(directionOf(axes.right), directionOf(axes.up), directionOf(axes.front)))
                : dmat3(1);
    if (glm::determinant(whole) < 0) return whole;
    if (axes.up == UFBX_COORDINATE_AXIS_POSITIVE_Z) return {1, 0, 0, 0, 0, -1, 0, 1, 0};
    return axes.up == UFBX_COORDINATE_AXIS_POSITIVE_Y ? dmat3(1) : whole;
}

/// In the order of the file's connections. Old files have none to the root.
std::vector<const ufbx_node*> childrenOf(const ufbx_node& node) {
    std::vector<const ufbx_node*> children;
    for (const ufbx_connection& connection : node.element.connections_dst) {
        const ufbx_node* child = ufbx_as_node(connection.src);
        if (child && child->parent == &node && connection.dst_prop.length == 0) children.push_back(child);
    }
    if (children.size() < node.children.count)
        children.insert(children.end(), node.children.begin(), node.children.end());
    return children;
}

bool isBone(const ufbx_node& node) {
    return std::ranges::any_of(node.element.connections_src, [](const ufbx_connection& connection) {
        return connection.dst->type == UFBX_ELEMENT_SKIN_CLUSTER;
    });
}

class NodeReader {
public:
    NodeReader(File& file, double unit, Takes takes)
        : file_(&file), unit_(unit), takes_(std::move(takes)), skins_(file, model_.warnings),
          geometry_(file, skins_, model_.warnings), names_(file->materials.count) {}

    Result<ModelFile> read() {
        file_->addWarnings(model_.warnings);
        imported_.nodes.resize((*file_)->nodes.count);
        FWGL_TRY(addRoot());
        while (!waiting_.empty()) {
            const Waiting next = waiting_.back();
            waiting_.pop_back();
            if (!imported_.nodes[next.node->typed_id].node)
                FWGL_TRY(addNode(next).within({"The node ", quoted(textOf(next.node->name))}));
        }
        FWGL_TRY(generateTangents(model_.document));
        FWGL_TRY(addRig());
        const bool drawsSomething =
            std::ranges::any_of(nodes(), [](const NodeRecord& each) { return each.mesh != nullptr; });
        if (!drawsSomething && rig_->clips.empty()) {
            model_.warnings.add(ErrorCode::invalidModel,
                                {"It has nothing that can be drawn: no meshes, lines or NURBS, and no animation."});
        }
        return std::move(model_);
    }

private:
    struct Waiting {
        const ufbx_node* node = nullptr;
        uint32_t parent = 0;
        bool isCoarserLod = false;
    };

    std::vector<NodeRecord>& nodes() { return model_.document.nodes; }

    Result<uint32_t> add(std::string_view name, uint32_t parent, const Trs& transform = {}) {
        FWGL_TRY(file_->charge(bytesPerNode + static_cast<double>(name.size() * 2)));
        FWGL_TRY(limits::checkNodeCount(static_cast<double>(nodes().size() + 1)));
        const dvec4 rotation = numbersOf(transform.rotation);
        if (!isUsable(transform.position) || !isUsable(transform.scale) || !isUsable(glm::dot(rotation, rotation)))
            return fail(ErrorCode::invalidModel, {"Its transform is not finite, or is beyond 1e30."});
        const uint32_t record = model_.document.addNode("group", name, parent);
        nodes()[record].addTrs(transform.position, rotation, transform.scale);
        return record;
    }

    Result<uint32_t> insert(std::string_view name, uint32_t parent, const Trs& transform = {}) {
        FWGL_LET(record, add(name, parent, transform));
        markInserted(nodes()[record]);
        return record;
    }

    /// Returns the last of them.
    Result<uint32_t> addHelpers(const ufbx_node& node, std::span<const Helper> helpers, uint32_t parent) {
        for (const auto& [name, transform] : helpers) {
            FWGL_LET(record, add(names_.add(concat({textOf(node.name), "_$AssimpFbx$_", name})), parent, transform));
            parent = record;
        }
        return parent;
    }

    void awaitChildren(const ufbx_node& node, uint32_t parent) {
        const std::vector<const ufbx_node*> children = childrenOf(node);
        for (size_t i = children.size(); i-- > 0;)
            waiting_.push_back({children[i], parent, node.attrib_type == UFBX_ELEMENT_LOD_GROUP && i > 0});
    }

    Status addRoot() {
        const ufbx_coordinate_axes& axes = (*file_)->settings.axes;
        const bool isZUp = axes.up == UFBX_COORDINATE_AXIS_POSITIVE_Z || axes.up == UFBX_COORDINATE_AXIS_NEGATIVE_Z;
        if (isZUp) FWGL_TRY(add("", 0).status());
        FWGL_LET(root, add(names_.add("RootNode"), isZUp ? 1 : 0));
        const dmat3 conversion = axisConversionOf(axes) * unit_;
        if (conversion != dmat3(1)) nodes()[1].setMatrix(dmat4(conversion));
        imported_.nodes[(*file_)->root_node->typed_id].node = root;
        awaitChildren(*(*file_)->root_node, root);
        return {};
    }

    Status addNode(const Waiting& waiting) {
        const ufbx_node& node = *waiting.node;
        NodeRecords& records = imported_.nodes[node.typed_id];
        PivotChain chain = pivotChainOf(node, takes_.nodes[node.typed_id].animated);
        if (needsScaleCompensation(node, takes_)) {
            const Trs undoing =
                scaleCompensation(vectorOf(node.local_transform.translation), vectorOf(node.parent->inherit_scale));
            FWGL_LET(record, insert(names_.add(concat({textOf(node.name), "_$AssimpFbx$_ScaleCompensation"})),
                                    waiting.parent, undoing));
            records.compensation = record;
            if (node.inherit_scale_node) chain.own.scale *= vectorOf(node.inherit_scale_node->inherit_scale);
        }
        // Turning the node to face the engine's way would turn whatever else it carries.
        const bool isBare = node.all_attribs.count == 1 && node.children.count == 0 && !isBone(node);
        if (isBare && (node.camera || node.light)) {
            const dquat facing = aimed(node, node.camera ? facingOf(*node.camera) : facingOf(*node.light));
            chain.own.rotation *= facing;
            if (chain.keys.rotation == chain.above.size()) chain.keys.after = facing;
        }
        records.keys = chain.keys;
        records.firstHelper = static_cast<uint32_t>(nodes().size());
        FWGL_LET(parent, addHelpers(node, chain.above, records.compensation ? records.compensation : waiting.parent));
        FWGL_LET(record, add(names_.add(textOf(node.name)), parent, chain.own));
        records.node = record;
        if (waiting.isCoarserLod || isHidden(node)) nodes()[record].settings.add("visible", false);

        FWGL_TRY(addGeometry(node, record, chain.own));
        FWGL_TRY(addCameraAndLight(node, record, isBare));
        FWGL_LET(last, addHelpers(node, chain.aboveChildren, record));
        awaitChildren(node, last);
        return {};
    }

    [[nodiscard]] dquat aimed(const ufbx_node& node, const dquat& facing) const {
        return aimAtTarget(node, facing, glm::transpose(axisConversionOf((*file_)->settings.axes))[1]);
    }

    /// In Blender, hiding an object does not hide its children.
    [[nodiscard]] bool isHidden(const ufbx_node& node) const {
        const bool isBlender = (*file_)->metadata.exporter == UFBX_EXPORTER_BLENDER_BINARY;
        return !node.visible && (!isBlender || node.children.count == 0);
    }

    Status addCameraAndLight(const ufbx_node& node, uint32_t record, bool isBare) {
        if (node.camera) {
            FWGL_LET(own, isBare ? record : insert("", record, {.rotation = aimed(node, facingOf(*node.camera))}));
            addCamera(*node.camera, unit_, nodes()[own]);
            imported_.users[node.camera->element_id].push_back(own);
        }
        if (node.light) {
            FWGL_LET(own, isBare ? record : insert("", record, {.rotation = aimed(node, facingOf(*node.light))}));
            addLight(*file_, *node.light, unit_, nodes()[own], model_.warnings);
            imported_.users[node.light->element_id].push_back(own);
        }
        return {};
    }

    /// A node with one primitive becomes that kind of node. Any more go in children.
    Status addGeometry(const ufbx_node& node, uint32_t record, const Trs& transform) {
        FWGL_LET(primitives, geometry_.read(node));
        if (primitives.empty()) return {};
        const Primitive& first = primitives[0];
        FWGL_LET(offset, first.skin ? skins_.restOffsetOf(node) : std::optional<dmat4>());
        if (offset) {
            FWGL_LET(child, add(idOf(first.source->name.length > 0 ? first.source->name : node.name), record));
            nodes()[child].setMatrix(*offset);
            record = child;
        }
        if (primitives.size() > 1) return addChildren(primitives, record);
        if (first.origin == dvec3(0)) return assign(first, record);
        if (node.children.count == 0 && node.all_attribs.count == 1 && !takes_.nodes[node.typed_id].animated.any() &&
            !imported_.nodes[node.typed_id].compensation) {
            placeRecentered(nodes()[record], first.origin, matrixOf(transform));
            return assign(first, record);
        }
        FWGL_LET(child, insert("", record));
        placeRecentered(nodes()[child], first.origin);
        return assign(first, child);
    }

    Status addChildren(std::span<const Primitive> primitives, uint32_t parent) {
        for (const Primitive& primitive : primitives) {
            FWGL_LET(child, add(primitive.binding->material->name, parent));
            placeRecentered(nodes()[child], primitive.origin);
            FWGL_TRY(assign(primitive, child));
        }
        return {};
    }

    Status assign(const Primitive& primitive, uint32_t number) {
        NodeRecord& record = nodes()[number];
        const MaterialBinding& binding = *primitive.binding;
        record.kind = kindName(kindFor(primitive.mesh->topology));
        record.mesh = primitive.mesh;
        record.material = binding.material;
        record.texture = binding.texture;
        const ufbx_line_curve* line = primitive.material ? nullptr : ufbx_as_line_curve(primitive.source);
        if (line) record.settings.add("color", dvec4(clamped(vectorOf(line->color), 0, 1), 1));
        else if (binding.color) record.settings.add("color", *binding.color);
        if (primitive.material) {
            imported_.users[primitive.material->element_id].push_back(number);
            imported_.bindings[primitive.material->element_id] = &binding;
        }

        const bool isMorphed = !primitive.mesh->morphs.empty();
        if (!primitive.skin && !isMorphed) return {};
        Deformation& deformation = rig_->deformations.emplace_back(number, primitive.skin);
        if (!isMorphed) return {};
        const ufbx_mesh* mesh = ufbx_as_mesh(primitive.source);
        const auto channels = blendChannelsOf(*mesh);
        std::vector<uint32_t>& users = imported_.users[mesh->element_id];
        for (size_t i = 0; users.empty() && i < channels.size(); ++i)
            imported_.morphedMeshes.emplace(channels[i]->element_id, mesh);
        users.push_back(number);
        return describeMorphTargets(*file_, channels, deformation);
    }

    Status addRig() {
        std::vector<uint32_t> records;
        records.reserve(imported_.nodes.size());
        for (const NodeRecords& each : imported_.nodes) records.push_back(each.node);
        FWGL_TRY(skins_.finish(records, *rig_));
        FWGL_LET(clips, readClips(*file_, takes_, imported_, model_.warnings));
        rig_->clips = std::move(clips);
        if (rig_->deformations.empty() && rig_->clips.empty()) return {};

        NodeDetails& details = nodes()[0].addDetails();
        details.rig = rig_;
        if (!details.parts.resize(nodes().size())) return outOfMemory();
        std::iota(details.parts.begin(), details.parts.end(), 0U);
        return {};
    }

    File* file_;
    double unit_;
    Takes takes_;
    ModelFile model_;
    SkinReader skins_;
    GeometryReader geometry_;
    NodeNames names_;
    ImportMap imported_;
    std::vector<Waiting> waiting_;
    std::shared_ptr<Rig> rig_ = std::make_shared<Rig>();
};

} // namespace

Result<ModelFile> read(File& file, bool inMetres) {
    FWGL_TRY(limits::checkNodeCount(static_cast<double>(file->nodes.count)));
    const double metres = file->settings.unit_meters;
    FWGL_LET(takes, surveyTakes(file));
    return NodeReader(file, inMetres && metres > 0 && isUsable(metres) ? metres : 1, std::move(takes)).read();
}

} // namespace fwgl::fbx
