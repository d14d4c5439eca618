// Gives each node its element: the one that it was read from if there is one, or else a new one.
#include "formats/xml/writer/scene_writer.hpp"

#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "formats/document/part_names.hpp"
#include "formats/document/prefab.hpp"
#include "formats/recenter.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/rigs.hpp"
#include "formats/xml/writer/variants.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/scratch_object.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// An unedited instance of a model, which the scene's instances are compared with.
struct PristineModel {
    const Prefab* prefab = nullptr;
    ScratchObject model;
    Buffer<Slot> parts;
    PartNames names;
    std::string variantKey;
    std::vector<uint32_t> partsWithVariants;
};

/// Marks the child node elements as dropped. Those whose nodes still exist are placed again.
void dropNodesIn(Element& element) {
    for (Element* child : element.children) {
        const auto kind = dialect::kindOf(child->name);
        child->isDropped = kind && isNode(*kind);
    }
}

class SceneWriter {
public:
    SceneWriter(World& world, const UrlResolver& urls, Warnings& warnings)
        : world_(&world), context_{&world, &urls, &warnings}, rigs_(world, context_.file) {}

    Result<Buffer<char>> write(Slot scene) {
        const Scene& data = world_->scene(scene);
        const std::string empty = concat({"<scene version=\"", dialect::version, "\">\n</scene>\n"});
        FWGL_TRY(file().read(data.text ? std::string_view(data.text->data(), data.text->size()) : empty));
        context_.firstOrigin = data.firstOrigin;
        FWGL_TRY(writeProperties(*world_, file(), file().root(), Kind::scene, scene));
        FWGL_TRY(rigs_.note(scene, file().root()));
        FWGL_TRY(writeChildren(scene, 0, file().root(), 1));
        writeActiveCamera(scene);
        FWGL_TRY(writeGeometry(context_));
        FWGL_TRY(writeCameraTextures(context_, scene));
        FWGL_TRY(writeAssets(context_, scene));
        FWGL_TRY(rigs_.write());
        for (const auto& [model, element] : newOverrides_) {
            if (element->attributes.size() > 1 || !element->placed.empty()) file().place(*model, *element);
        }
        return file().print();
    }

private:
    struct NewOverride {
        Element* model = nullptr;
        Element* element = nullptr;
    };

    markup::Markup& file() { return context_.file; }
    [[nodiscard]] Slot firstChildOf(Slot node) const { return world_->graph.nodes[node].firstChild; }
    [[nodiscard]] Slot nextOf(Slot node) const { return world_->graph.nodes[node].next; }

    void writeActiveCamera(Slot scene) {
        Element& root = file().root();
        const Slot active = activeCamera(*world_, scene);
        const std::string_view id = active ? nameOf(*world_, active) : "";
        int number = 1;
        bool isIdUnique = !id.empty();
        for (Traversal walk(world_->graph, scene); active && walk.node() != active; walk.step()) {
            if (world_->kindOf(walk.node()) != Kind::camera) continue;
            ++number;
            isIdUnique = isIdUnique && nameOf(*world_, walk.node()) != id;
        }
        const std::string byNumber = concat({"#", number});
        const auto existing = root.value("camera");
        if (!active && (firstCamera_ || existing == dialect::noCamera)) file().set(root, "camera", dialect::noCamera);
        else if (!active) root.remove("camera");
        else if (existing ? existing != byNumber : active != firstCamera_)
            file().set(root, "camera", isIdUnique ? id : std::string_view(byNumber));
    }

    // NOLINTBEGIN(misc-no-recursion): writeNode bounds the depth
    /// Writes the children before `end`, or all of them if it is 0.
    Status writeChildren(Slot node, Slot end, Element& element, size_t depth) {
        dropNodesIn(element);
        for (Slot child = firstChildOf(node); child != end; child = nextOf(child))
            FWGL_TRY(writeNode(child, element, depth + 1));
        return writeComponentsOf(node, element);
    }

    Status writeNode(Slot node, Element& parent, size_t depth) {
        if (world_->graph.nodes[node].isOfHelper) return {};
        // A new element may need one more level for its material.
        if (depth + (context_.elementOf(world_->graph.nodes[node].origin) ? 0 : 1) > limits::xmlDepth) return tooDeep();
        FWGL_LET(element, elementFor(node));
        file().place(parent, *element);
        if (dialect::kindOf(element->name) == Kind::model) return writeModel(node, *element, depth);
        return writeChildren(node, 0, *element, depth);
    }

    [[gnu::noinline]] Status writeModel(Slot model, Element& element, size_t depth) {
        FWGL_LET(parts, findParts(model, *world_->model(model).prefab));
        FWGL_LET(original, originalOf(*world_->model(model).prefab, parts));
        // The reader puts the parts after the nodes that stand directly in the element.
        Slot firstPart = firstChildOf(model);
        while (firstPart && !isInPlace(firstPart, *original, parts)) firstPart = nextOf(firstPart);
        FWGL_TRY(writeChildren(model, firstPart, element, depth));

        FWGL_LET(order, findOverrides(element, *original, parts));
        writeVariants(context_, element, original->parts, parts, original->partsWithVariants);
        for (const uint32_t part : order) {
            Element& override = *parts[part].element;
            dropNodesIn(override);
            if (part) FWGL_TRY(writePart(part, *original, parts));
            const Slot node = parts[part].node;
            for (Slot child = part && node ? firstChildOf(node) : firstPart; node && child; child = nextOf(child)) {
                if (!isInPlace(child, *original, parts)) FWGL_TRY(writeNode(child, override, depth + 2));
            }
            if (part && node) FWGL_TRY(writeComponentsOf(node, override));
        }
        for (const WrittenPart& part : parts) {
            if (part.node) writeOrder(part.node, *original, parts);
        }
        return rigs_.noteModel(*original->prefab, original->parts, parts);
    }
    // NOLINTEND(misc-no-recursion)

    Status writeComponentsOf(Slot node, Element& element) {
        const bool mayHaveAny = world_->components.has(node) || world_->graph.nodes[node].hasAnimation;
        return mayHaveAny ? writeComponents(context_, node, element) : Status();
    }

    [[gnu::noinline]] static Status tooDeep() {
        return fail(ErrorCode::limitExceeded, {"The scene's nodes are nested about ", limits::xmlDepth,
                                               " deep, which is the limit in XML. A .fwgl archive has none."});
    }

    [[gnu::noinline]] Result<Element*> elementFor(Slot node) {
        const Kind kind = world_->kindOf(node);
        Element* element = context_.elementOf(world_->graph.nodes[node].origin);
        const bool isNew = !element || element->isPlaced || dialect::kindOf(element->name) != kind;
        const std::string source = isNew && kind == Kind::model ? sourceOf(node) : "";
        if (isNew) {
            const Kind written = kind == Kind::model && source.empty() ? Kind::group : kind;
            if (written != kind) warnOfLostExtras(context_, node);
            FWGL_LET(created, file().create(kindName(written)));
            element = created;
        }
        writeId(node, *element, "");
        if (!source.empty()) file().set(*element, "src", source);
        else if (kind == Kind::model) context_.rebaseUrl(*element, "src");
        if (!source.empty() && world_->model(node).prefab->inMetres) file().set(*element, "units", "metres");
        if (isNew && kind == Kind::joint) FWGL_TRY(writeDofs(node, *element));
        FWGL_TRY(describe(node, *element));
        return element;
    }

    /// Empty for a model that has no file to name, whose content is then written out in full.
    std::string sourceOf(Slot node) {
        const Model& model = world_->model(node);
        return model.prefab ? context_.urls->of(model.source, model.address) : "";
    }

    void writeId(Slot node, Element& element, std::string_view otherwise) {
        const std::string_view id = nameOf(*world_, node);
        if (id != otherwise) file().set(element, "id", id);
        else if (element.value("id") != id) element.remove("id");
    }

    Status describe(Slot node, Element& element, Slot original = 0, Slot model = 0) {
        const Kind kind = world_->kindOf(node);
        FWGL_TRY(rigs_.note(node, element));
        if (hasShape(kind) && !context_.shapes.push({node, &element, original, model})) return outOfMemory();
        if (kind == Kind::camera && !original && !firstCamera_) firstCamera_ = node;
        // A camera with invalid clipping planes could not be read back.
        if (kind == Kind::camera) FWGL_TRY(checkPlanes(world_->camera(node)));
        if (world_->graph.nodes[node].isUpdated) dropGeometry(element);
        FWGL_LET(origins, originsOf(node, element, model));
        return writeProperties(*world_, file(), element, kind, node, original, origins);
    }

    /// `model` is 0 unless the node is one of its parts. Parents must come before their children.
    Result<MeshOrigins> originsOf(Slot node, Element& element, Slot model) {
        MeshOrigins origins;
        if (model) {
            const Prefab& prefab = *world_->model(model).prefab;
            origins.own = meshOriginOf(prefab.nodes()[prefab.partOf(node)]);
        } else {
            FWGL_LET(own, hasCustomVertices(world_->kindOf(node)) ? meshOriginOf(element) : dvec3(0));
            const Slot parent = world_->graph.nodes[node].parent;
            origins = {own, parent < meshOrigins_.size() ? meshOrigins_[parent] : dvec3(0)};
        }
        if (origins.own == dvec3(0)) return origins;
        if (!meshOrigins_.resize(std::max<size_t>(meshOrigins_.size(), node + 1))) return outOfMemory();
        meshOrigins_[node] = origins.own;
        return origins;
    }

    Status writeDofs(Slot node, Element& element) {
        const Joint& joint = world_->joint(node);
        for (const Dof& dof : std::span(joint.dofs).first(joint.count)) {
            FWGL_LET(child, file().create("dof"));
            file().place(element, *child);
            const std::array values = {&dof.pivot.x, &dof.axis.x, &dof.min, &dof.max, &dof.rest};
            for (size_t i = 0; i < values.size(); ++i)
                file().set(*child, wordAt(dialect::dofAttributes, i), formatNumbers({values[i], i < 2 ? 3U : 1U}));
        }
        return {};
    }

    Result<PristineModel*> originalOf(const Prefab& prefab, std::span<const WrittenPart> edited) {
        const std::string key = variantKeyOf(*world_, edited);
        const size_t hash = hashValue(&prefab) ^ hashText(key);
        const auto isSame = [&](Slot n) { return originals_[n].prefab == &prefab && originals_[n].variantKey == key; };
        if (const Slot known = originalIndex_.find(hash, isSame)) return &originals_[known];
        FWGL_LET(slot, originals_.add());
        if (!originalIndex_.add(hash, slot)) return outOfMemory();
        PristineModel& original = originals_[slot];
        original.prefab = &prefab;
        FWGL_TRY(original.model.make(*world_, Kind::model));
        FWGL_LET(parts, prefab.build(original.model.slot()));
        original.parts = std::move(parts);
        FWGL_TRY(original.names.index(prefab.nodes()));
        FWGL_LET(changed, matchVariants(*world_, original.parts, edited));
        original.variantKey = key;
        original.partsWithVariants = std::move(changed);
        return &original;
    }

    [[gnu::noinline]] Result<Buffer<WrittenPart>> findParts(Slot model, const Prefab& prefab) const {
        Buffer<WrittenPart> parts;
        if (!parts.resize(prefab.nodes().size())) return outOfMemory();
        parts[0].node = model;
        Traversal walk(world_->graph, model);
        for (walk.step(); walk; walk.step()) {
            const uint32_t part = prefab.partOf(walk.node());
            const Slot parent = world_->graph.nodes[walk.node()].parent;
            // An <override> cannot hold vertices, so a part whose mesh has been updated is replaced by a new element.
            const bool isPart = !parts[part].node && !world_->graph.nodes[walk.node()].isUpdated;
            if (isPart && parts[prefab.nodes()[part].parent].node == parent) parts[part].node = walk.node();
            else walk.skipChildren();
        }
        return parts;
    }

    static bool isInPlace(Slot node, const PristineModel& original, const Buffer<WrittenPart>& parts) {
        return parts[original.prefab->partOf(node)].node == node;
    }

    /// The reader puts parts in their file's order, before the nodes that overrides add. A part that is out of that
    /// order needs an `index`.
    [[gnu::noinline]] void writeOrder(Slot parent, const PristineModel& original, const Buffer<WrittenPart>& parts) {
        uint32_t index = 0;
        uint32_t last = 0;
        bool isAmongParts = parent != parts[0].node;
        for (Slot child = firstChildOf(parent); child; child = nextOf(child), ++index) {
            if (!isInPlace(child, original, parts)) {
                if (isAmongParts) last = UINT32_MAX;
                continue;
            }
            isAmongParts = true;
            const uint32_t part = original.prefab->partOf(child);
            Element& override = *parts[part].element;
            const double existing = parseNumber(trim(override.value("index").value_or(""))).value_or(-1);
            if (existing == index || (existing > index && !nextOf(child))) continue;
            if (part < last) file().set(override, "index", concat({index}));
            else override.remove("index");
            last = std::max(last, part);
        }
    }

    /// Gives every part an <override>, and lists them as they will stand. New ones that stay empty are left out later.
    [[gnu::noinline]] Result<Buffer<uint32_t>> findOverrides(Element& model, PristineModel& original,
                                                             Buffer<WrittenPart>& parts) {
        Buffer<uint32_t> order;
        if (!order.reserve(parts.size())) return outOfMemory();
        for (Element* child : model.children) {
            if (!child->is("override")) continue;
            const auto name = child->value("part");
            const uint32_t part = name ? original.names.find(*name) : 0;
            if ((name && !part) || parts[part].element) continue;
            parts[part].element = child;
            order.pushReserved(part);
        }
        for (uint32_t part = 0; part < parts.size(); ++part) {
            if (parts[part].element) continue;
            FWGL_LET(element, file().create("override"));
            if (part) file().set(*element, "part", original.names.nameOf(part));
            if (!newOverrides_.push({&model, element})) return outOfMemory();
            parts[part].element = element;
            order.pushReserved(part);
        }
        return order;
    }

    [[gnu::noinline]] Status writePart(uint32_t part, const PristineModel& original, const Buffer<WrittenPart>& parts) {
        const auto [node, element] = parts[part];
        if (node) {
            writeId(node, *element, nameOf(*world_, original.parts[part]));
            return describe(node, *element, original.parts[part], parts[0].node);
        }
        // A removed part's material changes would still affect the parts that share the material.
        for (Element* child : element->children) child->isDropped = dialect::kindOf(child->name).has_value();
        Result<bool> isRemoved = dialect::readFlag(element->value("removed").value_or("false"));
        if (parts[original.prefab->nodes()[part].parent].node && !*isRemoved) file().set(*element, "removed", "true");
        return {};
    }

    World* world_;
    WriteContext context_;
    InlineRigWriter rigs_;
    Slot firstCamera_ = 0; ///< The first camera that is not part of a model, which is the active one by default.
    Pool<PristineModel> originals_;
    HashIndex originalIndex_;
    Buffer<NewOverride> newOverrides_;
    Buffer<dvec3> meshOrigins_; ///< By slot, as far as the last recentred mesh.
};

} // namespace

Result<Buffer<char>> writeScene(World& world, Slot scene, const UrlResolver& urls, Warnings& warnings) {
    RestPoseScope restPose(world.animation.get());
    FWGL_TRY(restPose.begin(scene));
    return SceneWriter(world, urls, warnings).write(scene);
}

} // namespace fwgl
