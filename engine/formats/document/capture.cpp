#include "formats/document/capture.hpp"

#include "core/memory.hpp"
#include "formats/document/model_extras.hpp"
#include "scene/assets/maps.hpp"
#include "scene/assets/studio_address.hpp"
#include "scene/components/encoding.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/scratch_object.hpp"
#include "scene/references/camera_textures.hpp"
#include "scene/references/reference_text.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// The records made so far for one pool, by slot.
template <class Record>
using RecordCache = std::vector<std::shared_ptr<Record>>;

class Capture {
public:
    Capture(World& world, PrimitiveExport primitives, Warnings& warnings, std::span<const NamedFile> files)
        : world_(&world), primitives_(primitives), warnings_(&warnings), files_(files) {}

    Result<Document> run(Slot top) {
        FWGL_TRY(prepare(top));
        top_ = top;
        FWGL_TRY(followCameras(*world_, world_->graph.rootOf(top)));
        FWGL_TRY(formatCameraSources(*world_, top, referenceWarnings()));
        const bool isScene = world_->kindOf(top) == Kind::scene;
        const Slot camera = isScene ? activeCamera(*world_, top) : 0;
        Buffer<uint32_t> path;
        if (!isScene) {
            document_.addNode("scene", "", 0);
            extras_.pushReserved(nullptr);
            slots_.pushReserved(0);
        }
        for (Traversal walk(world_->graph, top); walk; walk.step()) {
            const Slot node = walk.node();
            if (world_->graph.nodes[node].isOfHelper && primitives_ != PrimitiveExport::asMeshes) continue;
            path.truncate(walk.depth());
            const uint32_t number = document_.addNode(kindName(world_->kindOf(node)), nameOf(*world_, node),
                                                      path.empty() ? 0 : path.back());
            slots_.pushReserved(node);
            if (!path.push(number) || !ensureReserve()) return outOfMemory();
            if (node == camera) document_.activeCamera = number;
            NodeRecord& record = document_.nodes[number];
            const bool startsAnew = number == 0 || world_->kindOf(node) == Kind::model;
            extras_.pushReserved(startsAnew ? extrasOf(*world_, node) : extras_[record.parent]);
            FWGL_TRY(describe(node, record));
            if (primitives_ == PrimitiveExport::asMeshes && number > 0) inheritOpacity(record);
            if (extras_.back()) FWGL_TRY(describeExtras(node, *extras_.back(), record));
        }
        if (world_->animation) FWGL_TRY(captureRigs(*world_, top, slots_, document_));
        return std::move(document_);
    }

private:
    /// A GLB has no node references, and its writer warns of what it leaves out.
    Warnings& referenceWarnings() { return primitives_ == PrimitiveExport::asMeshes ? ignored_ : *warnings_; }

    Status prepare(Slot top) {
        size_t count = 1;
        for (Traversal walk(world_->graph, top); walk; walk.step()) ++count;
        FWGL_TRY(limits::checkNodeCount(static_cast<double>(count)));
        const Assets& assets = world_->assets;
        const size_t most = std::max({world_->meshes.slots().endSlot(), assets.images.endSlot(),
                                      assets.textures.endSlot(), assets.materials.endSlot()});
        if (!slots_.reserve(count) || !extras_.reserve(count) ||
            !hasRoomFor((count * sizeof(NodeRecord)) + (most * 64)))
            return outOfMemory();
        document_.nodes.reserve(count);
        meshes_.resize(most);
        images_.resize(most);
        textures_.resize(most);
        materials_.resize(most);
        return {};
    }

    /// Adds the properties that differ from their defaults, except a node's rotation.
    Status addSettings(Kind kind, Slot slot, Settings& settings) {
        ScratchObject& plain = defaults_[static_cast<size_t>(kind)];
        if (!plain.slot()) FWGL_TRY(plain.make(*world_, kind));
        for (const Property& property : allProperties()) {
            if (!property.belongsTo(kind)) continue;
            const std::string_view name = property.attribute;
            if (name == "wrap" || (name == "rotation" && isNode(kind))) continue;
            const Value value = property.get(*world_, slot);
            // A camera starts away from the origin and aimed at it, which no reader of records should have to know.
            const bool isAlwaysGiven = kind == Kind::camera && (name == "position" || name == "target");
            if (!isAlwaysGiven && isSame(property, value, property.get(*world_, plain.slot()))) continue;
            if (value.text.size() > limits::nameBytes && !hasRoomFor(value.text.size())) return outOfMemory();
            settings.add(name, value.numbers);
            settings.back().text = value.text;
            if (!value.present) settings.back().value.reset();
        }
        return {};
    }

    /// glTF has only a material's opacity, so each node is given the product of those above it.
    void inheritOpacity(NodeRecord& record) const {
        const double above = document_.nodes[record.parent].settings.number("opacity", 1);
        if (above == 1) return;
        const double own = record.settings.number("opacity", 1);
        std::erase_if(record.settings, [](const Setting& each) { return each.name == "opacity"; });
        record.settings.add("opacity", own * above);
    }

    static void describeDofs(const Joint& joint, NodeRecord& record) {
        for (const Dof& dof : std::span(joint.dofs).first(joint.count)) {
            for (const dvec3& numbers : {dof.pivot, dof.axis, dvec3(dof.min, dof.max, dof.rest)})
                record.addDetails().dofs.push_back(numbers);
        }
    }

    Status describe(Slot node, NodeRecord& record) {
        const Graph& graph = world_->graph;
        const Kind kind = world_->kindOf(node);
        // Setting a rotation clears a target, and a light's type may set one, so the order matters.
        const bool isAimed = graph.transforms[node].has(Transform::isAimed);
        if (isAimed) addRotation(node, record.settings);
        FWGL_TRY(addSettings(kind, node, record.settings));
        if (!isAimed) addRotation(node, record.settings);

        if (const dmat3* shear = graph.shearOf(node))
            record.addDetails().shear = {(*shear)[0], (*shear)[1], (*shear)[2]};
        if (kind == Kind::camera && world_->camera(node).attachOrder == Camera::never)
            record.addDetails().isSecondaryCamera = true;
        if (kind == Kind::model) record.addDetails().source = world_->model(node).source.substr(0, limits::nameBytes);
        if (kind == Kind::scene && Material::hasAny(world_->scene(node).maps))
            FWGL_TRY(describeMaps(world_->scene(node).maps, record.addDetails().maps));
        for (const Slot effect : postEffectsOf(*world_, node))
            FWGL_TRY(describeMaterial(effect, record.addDetails().postEffects.emplace_back()));
        if (kind == Kind::joint) describeDofs(world_->joint(node), record);
        if (primitives_ == PrimitiveExport::asMeshes && graph.transforms[node].has(Transform::hasDofMatrix))
            record.setMatrix(localMatrix(graph, node));
        FWGL_LET(components, world_->componentsOf(node));
        for (const Component& each : components) {
            if (!isInRig(each)) FWGL_TRY(describeComponent(node, each, record.addDetails().components));
        }
        return hasShape(kind) ? describeShape(graph.shapes[node], kind, record) : Status();
    }

    /// Whether the captured rig has all that the component gives. For a GLB, the caller has put each <clip> there too.
    [[nodiscard]] bool isInRig(const Component& component) const {
        if (component.is("clip")) return primitives_ == PrimitiveExport::asMeshes && !component.element->child("event");
        return component.is("morph") || component.is("clips");
    }

    Status describeComponent(Slot node, const Component& component, std::vector<ComponentRecord>& records) {
        FWGL_LET(element, formatComponent(*world_, top_, node, component, referenceWarnings()));
        FWGL_LET(encoded, component::encode(element));
        if (!hasRoomFor(growthOf(records))) return outOfMemory();
        records.push_back({Component::of(std::move(element)), std::move(encoded)});
        ComponentRecord& record = records.back();
        record.files = component.files;
        for (const NamedFile& each : std::ranges::equal_range(files_, component.key, {}, &NamedFile::key))
            record.hold(each.file);
        // Keeps the base URL, for an include within an include.
        if (component.isInherited)
            record.base = component.base.empty() ? enclosingModelUrl(*world_, node) : std::string_view(component.base);
        return {};
    }

    void addRotation(Slot node, Settings& settings) const {
        const Transform& transform = world_->graph.transforms[node];
        const dvec3& angles = world_->graph.authored[node].angles;
        const Kind kind = world_->kindOf(node);
        if (transform.has(Transform::anglesAreStale)) settings.add("quaternion", dvec4(transform.rotation));
        else if (angles != dvec3(0) || kind == Kind::camera || kind == Kind::light) settings.add("rotation", angles);
    }

    Status describeShape(const Shape& shape, Kind kind, NodeRecord& record) {
        const bool asMesh = primitives_ == PrimitiveExport::asMeshes;
        const bool hasMesh = shape.mesh != 0 && !world_->meshes[shape.mesh].data.indices.empty();
        if (hasMesh && (asMesh || (!world_->meshes[shape.mesh].descriptor && !isProcedural(kind)))) {
            auto& mesh = meshes_[shape.mesh];
            if (!mesh) mesh = std::make_shared<MeshRecord>();
            mesh->pointAt(world_->meshes[shape.mesh].data);
            mesh->slot = shape.mesh;
            record.mesh = mesh;
        }
        if (asMesh && shape.size != vec3(1) && !record.addDetails().meshScale.append({&shape.size.x, 3}))
            return outOfMemory();
        FWGL_TRY(describeTexture(shape.texture, record.texture));
        return describeMaterial(shape.material, record.material);
    }

    Status describeMaterial(Slot slot, std::shared_ptr<MaterialRecord>& record) {
        if (!slot) return {};
        const bool isNew = !materials_[slot];
        if (isNew) materials_[slot] = std::make_shared<MaterialRecord>();
        record = materials_[slot];
        if (!isNew) return {};
        const Material& material = world_->assets.materials[slot];
        record->name = material.name;
        record->metadata = metadataOf(material.origin);
        FWGL_TRY(describeMaps(material.maps, record->maps));
        return addSettings(Kind::material, slot, record->settings);
    }

    /// What the current node's model has for one of its parts or assets.
    [[nodiscard]] Metadata metadataOf(uint32_t origin) {
        if (!extras_.back()) return {};
        const std::span found = extras_.back()->metadataOf(origin);
        return {found.begin(), found.end()};
    }

    Status describeExtras(Slot node, const ModelExtras& extras, NodeRecord& record) {
        const uint32_t origin = world_->graph.nodes[node].origin;
        const std::span appearances = extras.appearancesOf(origin);
        if (!hasRoomFor(extras.variants.size() * sizeof(VariantMapping) * 2)) return outOfMemory();
        if (world_->kindOf(node) == Kind::model) {
            NodeDetails& details = record.addDetails();
            details.variants = extras.variants;
            details.variant = world_->model(node).variant;
            details.metadata = extras.ownMetadata;
            return {};
        }
        if (!extras.metadataOf(origin).empty()) record.addDetails().metadata = metadataOf(origin);
        for (uint32_t variant = 0; variant < appearances.size(); ++variant) {
            VariantMapping& mapping = record.addDetails().mappings.emplace_back(variant);
            mapping.color = appearances[variant].color;
            FWGL_TRY(describeMaterial(appearances[variant].material, mapping.material));
            FWGL_TRY(describeTexture(appearances[variant].texture, mapping.texture));
        }
        return {};
    }

    Status describeMaps(std::span<const Slot> maps, RecordCache<TextureRecord>& records) {
        for (; Material::hasAny(maps); maps = maps.subspan(1))
            FWGL_TRY(describeTexture(maps[0], records.emplace_back()));
        return {};
    }

    Status describeTexture(Slot slot, std::shared_ptr<TextureRecord>& record) {
        if (!slot) return {};
        const bool isNew = !textures_[slot];
        if (isNew) textures_[slot] = std::make_shared<TextureRecord>();
        record = textures_[slot];
        if (!isNew) return {};
        const Texture& texture = world_->assets.textures[slot];
        record->image = imageOf(texture);
        if (record->image->metadata.empty()) record->image->metadata = metadataOf(texture.origin);
        return addSettings(Kind::texture, slot, record->settings);
    }

    std::shared_ptr<ImageRecord> imageOf(const Texture& texture) {
        auto& record = images_[texture.image];
        if (record) return record;
        record = std::make_shared<ImageRecord>();
        if (!texture.source.starts_with("data:")) record->source = texture.source.substr(0, limits::nameBytes);
        if (texture.source.starts_with(cameraPrefix)) return record;
        record->slot = texture.image;
        if (texture.image && world_->assets.images[texture.image].address == studioAddress) return record;
        if (texture.image) {
            const Image& image = world_->assets.images[texture.image];
            record->reading = image.reading;
            record->file = image.file;
            if (image.file.empty()) record->pixels = image.pixels;
            record->width = image.width;
            record->height = image.height;
            record->alpha = static_cast<uint8_t>(image.alpha);
        }
        if (record->file.empty() && record->pixels.empty()) {
            warnings_->add(ErrorCode::notSaved,
                           {"The image ", quoted(texture.source), " could not be loaded, so it is not in the file."});
        }
        return record;
    }

    World* world_;
    PrimitiveExport primitives_;
    Warnings* warnings_;
    std::span<const NamedFile> files_;
    Warnings ignored_;
    Slot top_ = 0;
    Document document_;
    Buffer<Slot> slots_;
    Buffer<const ModelExtras*> extras_; ///< For each record so far: those of the nearest model at or above it.
    std::array<ScratchObject, static_cast<size_t>(Kind::texture) + 1> defaults_;
    RecordCache<MeshRecord> meshes_;
    RecordCache<ImageRecord> images_;
    RecordCache<TextureRecord> textures_;
    RecordCache<MaterialRecord> materials_;
};

} // namespace

Result<Document> capture(World& world, Slot top, PrimitiveExport primitives, Warnings& warnings,
                         std::span<const NamedFile> files) {
    RestPoseScope restPose(world.animation.get());
    // An animation that moves it, or its bones, may be anywhere in its tree.
    FWGL_TRY(restPose.begin(world.graph.rootOf(top)));
    return Capture(world, primitives, warnings, files).run(top);
}

} // namespace fwgl
