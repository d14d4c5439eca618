#include "formats/document/prefab.hpp"

#include "core/crc32.hpp"
#include "core/hash.hpp"
#include "core/memory.hpp"
#include "formats/document/model_extras.hpp"
#include "formats/xml/dialect.hpp"
#include "scene/assets/maps.hpp"
#include "scene/components/encoding.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

void scaleShininess(Settings& settings, double scale) {
    settings.add("shininess", settings.number("shininess", Material().shininess) * scale);
}

Status openDetails(NodeDetails& details, LoadResult& loaded) {
    loaded.animates |= details.rig || !details.dofs.empty();
    uint32_t count = 0;
    for (ComponentRecord& record : details.components) {
        // Nodes may share their details.
        if (record.number) break;
        FWGL_LET(element, component::decode(std::exchange(record.encoded, {})));
        record.element = Component::of(std::move(element)).element;
        record.number = ++count;
        std::erase(record.files, nullptr);
        loaded.noteComponent(record.name());
    }
    return {};
}

} // namespace

Prefab::~Prefab() {
    for (const Slot mesh : meshes_) world_->meshes.release(mesh);
}

Result<bool> Prefab::preload(LoadResult& loaded, size_t bytes) {
    constexpr size_t nodeCost = 64;
    const auto preloadImage = [&](const std::shared_ptr<TextureRecord>& texture) {
        return texture && texture->image && !texture->image->holder ? openImage(*texture->image, loaded) : Status();
    };
    progress_.budget = bytes;
    for (; progress_.node < document_.nodes.size(); ++progress_.node) {
        const NodeRecord& node = document_.nodes[progress_.node];
        if (node.mesh && !node.mesh->slot) FWGL_TRY(openMesh(*node.mesh));
        FWGL_TRY(preloadImage(node.texture));
        for (size_t i = 0; node.material && i < node.material->maps.size(); ++i)
            FWGL_TRY(preloadImage(node.material->maps[i]));
        if (progress_.budget == 0) return false;
        progress_.budget -= std::min(progress_.budget, nodeCost);
    }
    return true;
}

Status Prefab::open(LoadResult& loaded, double shininessScale) {
    progress_.budget = SIZE_MAX;
    FWGL_TRY(limits::checkNodeCount(static_cast<double>(document_.nodes.size())));
    dialect::KindCache kinds;
    for (const NodeRecord& node : document_.nodes) {
        loaded.lacksShapeBuilder |= !world_->shapeBuilder && isProcedural(kinds.of(node.kind).value_or(Kind::group));
        if (node.details) FWGL_TRY(openDetails(*node.details, loaded));
        if (node.mesh) FWGL_TRY(openMesh(*node.mesh));
        FWGL_TRY(openTexture(node.texture.get(), loaded));
        for (size_t i = 0; node.details && i < node.details->maps.size(); ++i)
            FWGL_TRY(openTexture(node.details->maps[i].get(), loaded));
        FWGL_TRY(openMaterial(node.material.get(), loaded, shininessScale));
        for (size_t i = 0; node.details && i < node.details->postEffects.size(); ++i)
            FWGL_TRY(openMaterial(node.details->postEffects[i].get(), loaded, 1));
    }
    FWGL_TRY(openVariants(loaded));
    firstOrigin_ = world_->reserveOrigins(document_.nodes.size() + assetCount_ + 1);
    loaded.nodeCount = document_.nodes.size();
    return {};
}

Status Prefab::openMesh(MeshRecord& mesh) {
    if (!meshes_.reserve(meshes_.size() + 1)) return outOfMemory();
    if (mesh.slot) {
        world_->meshes.retain(mesh.slot);
    } else {
        bool fits = true;
        forEachArray(progress_.mesh, mesh, [&]<class T>(Buffer<T>& list, std::span<const T> view) {
            const size_t count = std::min(view.size() - list.size(), progress_.budget / sizeof(T));
            fits = fits && list.reserve(view.size()) && list.append(view.subspan(list.size(), count));
            progress_.budget = list.size() < view.size() ? 0 : progress_.budget - (count * sizeof(T));
        });
        if (!fits) return outOfMemory();
        if (progress_.budget == 0) return {};
        progress_.mesh.topology = mesh.topology;
        mesh.pointAt(MeshData{.topology = mesh.topology});
        FWGL_LET(slot, world_->meshes.acquire(std::exchange(progress_.mesh, {})));
        mesh.slot = slot;
    }
    meshes_.pushReserved(mesh.slot);
    return {};
}

Status Prefab::openMaterial(MaterialRecord* material, LoadResult& loaded, double shininessScale) {
    if (!material || material->number) return {};
    material->number = ++assetCount_;
    if (shininessScale != 1) scaleShininess(material->settings, shininessScale);
    for (const auto& map : material->maps) FWGL_TRY(openTexture(map.get(), loaded));
    return {};
}

/// This comes last, so any image that is new here is one that no part shows yet.
Status Prefab::openVariants(LoadResult& loaded) {
    const size_t shown = loaded.images.size();
    for (const NodeRecord& node : document_.nodes) {
        if (!node.details) continue;
        for (const VariantMapping& mapping : node.details->mappings) {
            FWGL_TRY(openMaterial(mapping.material.get(), loaded, 1));
            FWGL_TRY(openTexture(mapping.texture.get(), loaded));
        }
    }
    for (ImageRequest& request : std::span(loaded.images).subspan(shown)) request.reading |= image_flags::isDeferred;
    return {};
}

Status Prefab::openTexture(TextureRecord* texture, LoadResult& loaded) {
    if (!texture || texture->number) return {};
    texture->number = ++assetCount_;
    if (!texture->image) texture->image = std::make_shared<ImageRecord>();
    return texture->image->holder ? Status() : openImage(*texture->image, loaded);
}

/// Images are deduplicated by content, so loading a model again adds no images or draw calls. The bytes are never
/// compared, and each hash has only 32 bits in wasm, so the address has both. It has no value if the budget runs out.
std::optional<std::string> Prefab::addressOf(std::span<const std::byte> file) {
    constexpr size_t blockBytes = size_t{1} << 20;
    while (progress_.budget > 0 && progress_.hashedBytes < file.size()) {
        const std::span block =
            file.subspan(progress_.hashedBytes, std::min(blockBytes, file.size() - progress_.hashedBytes));
        progress_.crc = crc32(block, progress_.crc);
        progress_.hash = (progress_.hash * 31) + hashBytes(block);
        progress_.hashedBytes += block.size();
        progress_.budget -= std::min(progress_.budget, block.size());
    }
    if (progress_.budget == 0) return std::nullopt;
    progress_.hashedBytes = 0;
    if (file.empty()) return "";
    return concat({"#", file.size(), " ", std::exchange(progress_.crc, 0), " ", std::exchange(progress_.hash, 0)});
}

Status Prefab::openImage(ImageRecord& image, LoadResult& loaded) {
    const std::optional<std::string> address = addressOf(image.slot ? std::span<const std::byte>() : image.file);
    if (!address) return {};
    Assets& assets = world_->assets;
    FWGL_LET(holder, held_.addTexture(image.source));
    image.holder = holder;
    const auto file = std::exchange(image.file, {});
    const auto pixels = std::exchange(image.pixels, {});
    // A render target has its image from the start.
    if (image.slot || assets.imageOf(holder)) {
        assets.shareImage(holder, image.slot);
        return {};
    }
    const ImageRequest request{assets.textures.handleOf(holder), image.reading, image.isPath};
    if (file.empty() && pixels.empty()) return loaded.images.push(request) ? Status() : outOfMemory();

    FWGL_LET(isNew, assets.linkImage(holder, *address, image.reading));
    if (!isNew) return {};
    const Slot slot = assets.textures[holder].image;
    Buffer<std::byte> bytes;
    if (!bytes.append(file.empty() ? pixels : file)) return outOfMemory();
    if (file.empty()) return assets.finishImage(slot, image.width, image.height, std::move(bytes));
    assets.images[slot].file = std::move(bytes);
    return loaded.images.push(request) ? Status() : outOfMemory();
}

uint32_t Prefab::partOf(Slot node) const {
    const uint32_t part = world_->graph.nodes[node].origin - firstOrigin_;
    return part < document_.nodes.size() ? part : 0;
}

class Prefab::Builder {
public:
    explicit Builder(const Prefab& prefab) : prefab_(&prefab), world_(prefab.world_), scope_(world_->assets) {}

    Result<Buffer<Slot>> build(Slot root) {
        const Document& document = prefab_->document_;
        const bool isScene = world_->kindOf(root) == Kind::scene;
        Buffer<Slot> nodes;
        if (!nodes.reserve(document.nodes.size()) || !assets_.resize(prefab_->assetCount_ + 1)) return outOfMemory();
        if (!models_.reserve(document.nodes.size())) return outOfMemory();
        nodes.pushReserved(root);
        FWGL_TRY(enter(root, document.nodes[0], 0));
        if (isScene) FWGL_TRY(fillScene(root, document.nodes[0]));
        FWGL_TRY(addComponents(root, document.nodes[0], !isScene));
        for (const NodeRecord& record : std::span(document.nodes).subspan(1)) {
            FWGL_LET(node, createChild(*world_, nodes[record.parent], kindOf(record), record.name));
            world_->graph.nodes[node].origin = prefab_->firstOrigin_ + static_cast<uint32_t>(nodes.size());
            nodes.pushReserved(node);
            FWGL_TRY(enter(node, record, models_[record.parent]));
            FWGL_TRY(fill(node, record));
            FWGL_TRY(addComponents(node, record, !isScene));
            const bool isSecondary = !isScene || (record.details && record.details->isSecondaryCamera);
            if (world_->kindOf(node) == Kind::camera && isSecondary) world_->camera(node).attachOrder = Camera::never;
        }
        for (size_t i = 0; i < nodes.size(); ++i) FWGL_TRY(bindRig(nodes[i], document.nodes[i], nodes));
        FWGL_TRY(bindParts(*world_, root, nodes.size() > 1 ? nodes[1] : 0));
        FWGL_TRY(followCameras(*world_, root));
        const Slot camera = nodes[document.activeCamera];
        if (isScene && world_->kindOf(camera) == Kind::camera)
            world_->scene(root).activeCamera = world_->graph.handleOf(camera);
        return nodes;
    }

private:
    Kind kindOf(const NodeRecord& record) {
        const Kind kind = kinds_.of(record.kind).value_or(Kind::group);
        return isNode(kind) ? kind : Kind::group;
    }

    Status apply(Kind kind, Slot slot, const Settings& settings) {
        for (const Setting& setting : settings) {
            const dvec4 numbers = setting.value.value_or(dvec4(0));
            if (setting.name == "quaternion" && isNode(kind) && kind != Kind::scene) {
                FWGL_TRY(setQuaternion(*world_, slot, quaternionFrom(numbers)));
            } else if (const Property* property = findProperty(kind, setting.name)) {
                FWGL_TRY(setProperty(*world_, slot, *property, {numbers, setting.value.has_value(), setting.text}));
            }
        }
        return {};
    }

    Status fillScene(Slot scene, const NodeRecord& record) {
        for (size_t i = 0; record.details && i < std::min(sceneMapCount, record.details->maps.size()); ++i) {
            FWGL_LET(map, textureFor(record.details->maps[i].get()));
            setMap(*world_, Kind::scene, scene, i, map);
        }
        for (size_t i = 0; record.details && i < record.details->postEffects.size(); ++i) {
            FWGL_LET(effect, materialFor(record.details->postEffects[i].get()));
            if (effect) FWGL_TRY(addPostEffect(*world_, scene, effect));
        }
        return apply(Kind::scene, scene, record.settings);
    }

    Status fill(Slot node, const NodeRecord& record) {
        const Kind kind = world_->kindOf(node);
        if (record.details) FWGL_TRY(fillDetails(node, record));
        FWGL_TRY(apply(kind, node, record.settings));
        if (!hasShape(kind)) return {};
        if (isProcedural(kind)) FWGL_TRY(buildProcedural(*world_, node));
        Shape shape = world_->graph.shapes[node];
        if (record.mesh && !isBillboard(kind) && !isProcedural(kind)) shape.mesh = record.mesh->slot;
        FWGL_LET(material, materialFor(record.material.get()));
        FWGL_LET(texture, textureFor(record.texture.get()));
        shape.material = material;
        shape.texture = texture;
        setShape(*world_, node, shape);
        return record.details ? addAppearances(node, record.details->mappings) : Status();
    }

    /// Notes which model the node is a part of, and keeps its metadata. A model starts with its record's variants.
    Status enter(Slot node, const NodeRecord& record, Slot outer) {
        const bool isModel = world_->kindOf(node) == Kind::model;
        models_.pushReserved(isModel ? node : outer);
        if (isModel) {
            world_->model(node).extras.reset();
            world_->model(node).variant.clear();
        }
        if (!record.details) return {};
        const NodeDetails& details = *record.details;
        if (!isModel) return addMetadata(world_->graph.nodes[node].origin, details.metadata);
        if (details.variants.empty() && details.metadata.empty()) return {};
        size_t bytes = details.metadata.size() * sizeof(MetadataRecord);
        for (const std::string& name : details.variants) bytes += sizeof(std::string) + name.size();
        if (!hasRoomFor(bytes)) return outOfMemory();
        extras().ownMetadata = details.metadata;
        extras().variants = details.variants;
        if (extras().numberOf(details.variant) > 0) world_->model(node).variant = details.variant;
        return {};
    }

    /// Those of the current node's model, which it must have.
    ModelExtras& extras() {
        std::shared_ptr<ModelExtras>& own = world_->model(models_.back()).extras;
        if (!own) own = std::make_shared<ModelExtras>(world_->assets);
        return *own;
    }

    Status addMetadata(uint32_t origin, const Metadata& metadata) {
        if (metadata.empty() || !models_.back()) return {};
        if (!hasRoomFor(metadata.size() * sizeof(MetadataRecord))) return outOfMemory();
        extras().metadata[origin] = metadata;
        return {};
    }

    Status addAppearances(Slot node, std::span<const VariantMapping> mappings) {
        if (mappings.empty() || !models_.back()) return {};
        const size_t count = extras().variants.size() + 1;
        if (!hasRoomFor(count * sizeof(Appearance))) return outOfMemory();
        std::vector<Appearance> byVariant;
        for (const VariantMapping& mapping : mappings) {
            FWGL_TRY(checkNumbers("A variant's colour", {&mapping.color.x, 4}));
            FWGL_LET(material, materialFor(mapping.material.get()));
            FWGL_LET(texture, textureFor(mapping.texture.get()));
            const Appearance appearance{material, texture, glm::clamp(mapping.color, 0.0, 1.0)};
            byVariant.resize(count, appearance);
            if (mapping.variant < count) byVariant[mapping.variant] = appearance;
        }
        extras().addPart(world_->graph.nodes[node].origin, std::move(byVariant));
        return {};
    }

    Status fillDetails(Slot node, const NodeRecord& record) {
        const NodeDetails& details = *record.details;
        for (const dvec3& numbers : details.shear) FWGL_TRY(checkNumbers("A shear", {&numbers.x, 3}));
        if (details.shear.size() == 3) {
            const dmat3 shear(details.shear[0], details.shear[1], details.shear[2]);
            FWGL_TRY(world_->graph.setShear(node, &shear));
        }
        if (world_->kindOf(node) == Kind::joint) {
            for (auto rest = std::span(details.dofs); rest.size() >= 3; rest = rest.subspan(3))
                FWGL_TRY(addDof(*world_, node, {rest[0], rest[1], rest[2].x, rest[2].y, rest[2].z}));
        }
        if (world_->kindOf(node) != Kind::model) return {};
        if (!hasRoomFor(details.source.size())) return outOfMemory();
        world_->model(node).source = details.source;
        return {};
    }

    Status addComponents(Slot node, const NodeRecord& record, bool isInherited) {
        if (!record.details) return {};
        for (ComponentRecord& each : record.details->components) {
            each.isInherited = isInherited;
            FWGL_TRY(addComponent(*world_, node, each));
        }
        return {};
    }

    /// A rig may refer to any of the file's nodes, so this runs once all of them exist.
    Status bindRig(Slot owner, const NodeRecord& record, std::span<const Slot> nodes) {
        if (!record.details || !record.details->rig || !world_->animation) return {};
        Buffer<Handle> parts;
        if (!parts.reserve(record.details->parts.size())) return outOfMemory();
        for (const uint32_t part : record.details->parts)
            parts.pushReserved(part && part < nodes.size() ? world_->graph.handleOf(nodes[part]) : Handle());
        const BoundRig bound{record.details->rig, parts};
        FWGL_TRY(world_->animation->bindDeformations(bound));
        return world_->animation->bindClips(owner, bound);
    }

    [[nodiscard]] uint32_t originOfAsset(uint32_t number) const {
        return prefab_->firstOrigin_ + static_cast<uint32_t>(prefab_->nodes().size()) + number;
    }

    Result<Slot> textureFor(const TextureRecord* record) {
        if (!record || assets_[record->number]) return assets_[record ? record->number : 0];
        Assets& assets = world_->assets;
        FWGL_LET(texture, scope_.addTexture(record->image->source));
        assets.shareImage(texture, assets.textures[record->image->holder].image);
        assets.textures[texture].origin = originOfAsset(record->number);
        FWGL_TRY(apply(Kind::texture, texture, record->settings));
        FWGL_TRY(addMetadata(originOfAsset(record->number), record->image->metadata));
        return assets_[record->number] = texture;
    }

    Result<Slot> materialFor(const MaterialRecord* record) {
        if (!record || assets_[record->number]) return assets_[record ? record->number : 0];
        Material start{.name = record->name.substr(0, limits::nameBytes), .origin = originOfAsset(record->number)};
        for (size_t i = 0; i < std::min(materialMapCount, record->maps.size()); ++i) {
            FWGL_LET(map, textureFor(record->maps[i].get()));
            start.maps[i] = map;
        }
        // A record with no model is Phong, whatever else it has. Later changes may still imply `pbr`.
        start.isModelChosen = true;
        FWGL_LET(material, scope_.addMaterial(start));
        FWGL_TRY(apply(Kind::material, material, record->settings));
        world_->assets.materials[material].isModelChosen = false;
        FWGL_TRY(addMetadata(start.origin, record->metadata));
        return assets_[record->number] = material;
    }

    const Prefab* prefab_;
    World* world_;
    AssetScope scope_;
    Buffer<Slot> assets_;
    Buffer<Slot> models_; ///< For each record so far: the nearest model at or above its node, or 0.
    dialect::KindCache kinds_;
};

Result<Buffer<Slot>> Prefab::build(Slot root) const { return Builder(*this).build(root); }

} // namespace fwgl
