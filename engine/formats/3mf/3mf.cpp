// Finds a 3MF's model parts, and makes a node for each build item and component.
#include "formats/3mf/3mf.hpp"

#include "formats/3mf/object_meshes.hpp"
#include "formats/recenter.hpp"

namespace fwgl::threemf {
namespace {

/// An object that the build uses. All of its instances share its meshes.
struct UsedObject {
    const Object* source = nullptr;
    uint32_t id = 0;
    double metresPerUnit = 0;
    const SlicerObject* settings = nullptr;
    dvec3 origin{0};
    std::vector<ObjectMesh> meshes;
    std::vector<const UsedObject*> components;
    size_t nodeCount = 0; ///< Of one instance. It is 0 until its components have been opened.
    size_t height = 0;
};

Status checkNodeCount(size_t count) {
    if (count <= maxNodes) return {};
    return fail(ErrorCode::limitExceeded,
                {"Its objects and components come to more than ", maxNodes, " nodes, which is the limit."});
}

Status checkDepth(size_t depth) {
    if (depth <= maxComponentDepth) return {};
    return fail(ErrorCode::limitExceeded, {"Components are nested at most ", maxComponentDepth, " deep."});
}

Result<std::string> findRootPart(Package& package) {
    const std::string relationships = "/_rels/.rels";
    if (package.has(relationships)) {
        FWGL_LET(bytes, package.read(relationships));
        XmlReader xml(asText(bytes));
        while (xml.nextChild(1)) {
            if (xml.value("Type").ends_with("/3dmodel")) return package.resolve(xml.text("Target"));
        }
        FWGL_TRY(xml.finish().within({relationships}));
    }
    // Scripts that write 3MF by hand often leave the relationships out.
    if (std::string usual = "/3d/3dmodel.model"; package.has(usual)) return usual;
    return fail(ErrorCode::unsupportedFormat, {"It is a zip file, but not a 3MF. Unpack it first."});
}

class Reader {
public:
    Result<ModelFile> read(std::span<const std::byte> bytes, bool inMetres) {
        FWGL_TRY(package_.open(bytes));
        FWGL_LET(rootName, findRootPart(package_));
        FWGL_LET(root, openPart(rootName));
        root_ = root;
        FWGL_LET(settings, readSlicerSettings(package_, file_.warnings));
        slicer_ = std::move(settings);
        Appearances appearances(package_, file_.warnings, inMetres ? 1 : root->metresPerUnit);
        FWGL_LET(items, openBuild(appearances));

        const uint32_t top = file_.document.addNode("group", "", 0);
        nodes()[top].settings.add("rotation", dvec3(-90, 0, 0));
        if (inMetres) nodes()[top].settings.add("scale", dvec3(root->metresPerUnit));
        for (size_t i = 0; i < items.size(); ++i)
            place(*items[i], {.parent = top, .metresPerUnit = root->metresPerUnit}, root->build[i].transform);
        if (std::ranges::any_of(nodes(), [](const NodeRecord& node) { return node.mesh != nullptr; }))
            return std::move(file_);
        std::string message = "It has nothing to draw: its build has no triangles.";
        for (const Error& warning : file_.warnings.list()) message += " " + warning.message;
        return fail(ErrorCode::invalidModel, {message});
    }

private:
    /// What an instance takes from the object that it is in.
    struct Context {
        uint32_t parent = 0;
        double metresPerUnit = 0;
        uint32_t extruder = 0;
        const SlicerVolume* volume = nullptr;
    };

    std::vector<NodeRecord>& nodes() { return file_.document.nodes; }

    Result<ModelPart*> openPart(const std::string& name) {
        ModelPart& part = parts_[name];
        if (!part.name.empty()) return &part;
        FWGL_LET(bytes, package_.read(name));
        part.name = name;
        FWGL_TRY(readModelPart(asText(bytes), part, file_.warnings).within({name}));
        return &part;
    }

    Result<std::vector<const UsedObject*>> openBuild(Appearances& appearances) {
        std::vector<const UsedObject*> items;
        size_t nodeCount = 0;
        for (const Instance& item : root_->build) {
            FWGL_LET(used, openObject(*root_, item, 0, appearances));
            nodeCount += used->nodeCount;
            FWGL_TRY(checkNodeCount(nodeCount));
            items.push_back(used);
        }
        return items;
    }

    // NOLINTNEXTLINE(misc-no-recursion): to maxComponentDepth
    Result<UsedObject*> openObject(ModelPart& from, const Instance& instance, size_t depth, Appearances& appearances) {
        FWGL_TRY(checkDepth(depth));
        FWGL_LET(part, instance.path.empty() ? Result(&from) : openPart(package_.resolve(instance.path, from.name)));
        const auto found = part->objects.find(instance.objectId);
        if (found == part->objects.end())
            return fail(ErrorCode::invalidModel, {part->name, " has no object ", instance.objectId, "."});
        Object& object = found->second;
        UsedObject& used = used_[&object];
        if (used.nodeCount > 0) return &used;
        if (used.source) return fail(ErrorCode::invalidModel, {"Object ", instance.objectId, " contains itself."});
        used = {.source = &object, .id = instance.objectId, .metresPerUnit = part->metresPerUnit};
        FWGL_TRY(buildMeshes(*part, object, used, appearances));
        size_t nodeCount = 1 + (isOneMesh(used) ? 0 : used.meshes.size());
        for (const Instance& component : object.components) {
            FWGL_LET(child, openObject(*part, component, depth + 1, appearances));
            used.components.push_back(child);
            used.height = std::max(used.height, child->height + 1);
            nodeCount += child->nodeCount;
            FWGL_TRY(checkNodeCount(nodeCount));
        }
        FWGL_TRY(checkDepth(used.height));
        used.nodeCount = nodeCount;
        return &used;
    }

    Status buildMeshes(const ModelPart& part, Object& object, UsedObject& used, Appearances& appearances) {
        const auto settings = slicer_.objects.find(used.id);
        if (&part == root_ && settings != slicer_.objects.end()) used.settings = &settings->second;
        Box bounds;
        for (const dvec3& vertex : object.vertices) bounds.add(vertex);
        used.origin = recenterer_.originFor(bounds);
        std::span<const SlicerVolume> ranges;
        if (used.settings) ranges = used.settings->ranges;
        FWGL_LET(meshes, meshesOf(part, object, used.origin, ranges, appearances, file_.warnings));
        used.meshes = std::move(meshes);
        std::erase_if(used.meshes, [&](const ObjectMesh& mesh) { return !isShown(mesh.volume); });
        object.vertices = {};
        object.triangles = {};
        return {};
    }

    static bool isOneMesh(const UsedObject& used) { return used.meshes.size() == 1 && used.source->components.empty(); }

    bool isShown(const SlicerVolume* volume) {
        if (volume && volume->type == SlicerVolume::Type::negative) {
            warnOnce(file_.warnings, ErrorCode::unsupportedFormat,
                     {"It is shown without the holes that a slicer's negative volumes cut in it."});
        }
        return !volume || volume->type == SlicerVolume::Type::solid;
    }

    // NOLINTNEXTLINE(misc-no-recursion): to maxComponentDepth
    void place(const UsedObject& used, const Context& context, dmat4 transform) {
        if (!isShown(context.volume)) return;
        for (int i = 0; i < 3; ++i) transform[i] *= used.metresPerUnit / context.metresPerUnit;
        Context inner{.metresPerUnit = used.metresPerUnit, .extruder = context.extruder};
        std::string_view name = used.source->name;
        const auto adopt = [&](const auto* settings) {
            if (settings && !settings->name.empty()) name = settings->name;
            if (settings && settings->extruder != 0) inner.extruder = settings->extruder;
        };
        adopt(used.settings);
        adopt(context.volume);
        if (isOneMesh(used)) {
            placeRecentered(addMesh(used.meshes[0], name, context.parent, inner.extruder), used.origin, transform);
            return;
        }
        inner.parent = file_.document.addNode("group", name, context.parent);
        placeRecentered(nodes().back(), dvec3(0), transform);
        for (const ObjectMesh& mesh : used.meshes) {
            const std::string& ownName = mesh.volume ? mesh.volume->name : mesh.material->name;
            placeRecentered(addMesh(mesh, ownName, inner.parent, inner.extruder), used.origin);
        }
        for (size_t i = 0; i < used.components.size(); ++i) {
            inner.volume = used.settings ? used.settings->findComponent(i, used.components[i]->id) : nullptr;
            place(*used.components[i], inner, used.source->components[i].transform);
        }
    }

    NodeRecord& addMesh(const ObjectMesh& mesh, std::string_view name, uint32_t parent, uint32_t extruder) {
        file_.document.addMesh(mesh.mesh, name, parent);
        NodeRecord& node = nodes().back();
        node.material = mesh.material;
        node.texture = mesh.texture;
        if (mesh.volume && mesh.volume->extruder != 0) extruder = mesh.volume->extruder;
        if (const auto color = mesh.hasProperties ? mesh.color : slicer_.colorOfExtruder(extruder))
            node.settings.add("color", colorOf(*color));
        return node;
    }

    ModelFile file_;
    Package package_;
    SlicerSettings slicer_;
    Recenterer recenterer_;
    std::map<std::string, ModelPart> parts_;
    ModelPart* root_ = nullptr;
    std::map<const Object*, UsedObject> used_;
};

} // namespace

Result<ModelFile> read(std::span<const std::byte> bytes, bool inMetres) { return Reader().read(bytes, inMetres); }

} // namespace fwgl::threemf
