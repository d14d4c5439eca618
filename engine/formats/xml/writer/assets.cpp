// Writes materials and textures: in their source element if that is still valid, or else inside their only user, or as
// shared definitions.
#include "core/hash.hpp"
#include "core/name_map.hpp"
#include "formats/image/image.hpp"
#include "formats/image/image_type.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/assets/maps.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// A longer URL is defined once, rather than repeated on each object.
constexpr size_t maxRepeatedUrl = 200;

/// Those of an image's flags that may affect its pixels.
uint32_t imageFlagsOf(const Image& image) {
    const std::string_view file = asText(image.file);
    uint32_t bits = image.reading & (image_flags::ignoreAlpha | image_flags::ignoreOrientation);
    if (file.empty()) return image.pixels.empty() ? bits : 0;
    if (!mayHaveAlpha(file)) bits &= ~image_flags::ignoreAlpha;
    return orientationOf(image.file) == 1 ? bits & ~image_flags::ignoreOrientation : bits;
}

class AssetWriter {
public:
    AssetWriter(WriteContext& context, Kind kind)
        : context_(&context), file_(&context.file), assets_(&context.world->assets), kind_(kind),
          name_(kindName(kind)) {}

    Status write(Slot scene) {
        if (!usages_.resize(std::max({assets_->textures.endSlot(), assets_->materials.endSlot(), 1U})))
            return outOfMemory();
        FWGL_TRY(noteElements(file_->root()));
        noteMaps(Kind::scene, scene);
        for (const Slot effect : postEffectsOf(*context_->world, scene)) noteMaps(Kind::material, effect);
        for (const WrittenShape& shape : context_->shapes) {
            ++usages_[assetOf(shape.node)].users;
            if (const Slot material = context_->world->graph.shapes[shape.node].material)
                noteMaps(Kind::material, material);
            FWGL_TRY(noteElements(*shape.element));
        }
        for (const WrittenShape& shape : context_->shapes) {
            FWGL_LET(kept, writeUse(shape));
            // The reader uses an object's last such child, so earlier ones need not be dropped if that one is kept.
            for (Element* child : shape.element->children) child->isDropped |= !kept && child->is(name_);
        }
        return {};
    }

    /// Writes the attributes that refer to a material's or a scene's maps. Call it only on the writer of textures. If
    /// the element overrides a model's material, `start` is that material, and only the differences are written.
    Status writeMaps(Element& element, Kind kind, Slot owner, Slot start) {
        const std::span maps = mapsOf(*context_->world, kind, owner);
        for (size_t i = 0; i < maps.size(); ++i) {
            const std::string_view name = wordAt(mapNames(kind), i);
            const Slot original = start ? assets_->materials[start].maps[i] : 0;
            if (!maps[i]) writeNone(element, name, original);
            else if (original && originOf(original) == originOf(maps[i]) && mappingOf(original) == mappingOf(maps[i]))
                element.remove(name);
            else FWGL_TRY(writeReference(element, name, maps[i], nullptr).status());
        }
        return {};
    }

    /// Call it only on the writer of materials.
    Status writePostEffects(Slot scene) {
        Element& root = file_->root();
        for (Element* child : root.children) child->isDropped |= child->is("postEffect");
        // Elements stay where they are for as long as that gives the list's order. The rest are written last.
        uint32_t nextPosition = 0;
        for (const Slot effect : postEffectsOf(*context_->world, scene)) {
            Element* source = context_->elementOf(originOf(effect));
            const bool stays = source != nullptr && source->is("postEffect") && source->position >= nextPosition;
            nextPosition = stays ? source->position + 1 : UINT32_MAX;
            FWGL_LET(element, stays ? Result<Element*>(source) : file_->create("postEffect"));
            if (stays) element->isDropped = false;
            else file_->place(root, *element);
            rebaseMaps(*element, Kind::material);
            FWGL_TRY(describe(*element, effect));
        }
        return {};
    }

    /// New definitions go at the top, in the order of their first use.
    Status placeDefinitions() {
        Buffer<Element*>& placed = file_->root().placed;
        if (!definitions_.append(placed)) return outOfMemory();
        placed = std::move(definitions_);
        return {};
    }

    /// Writes the maps of each material that this writer has written. Call it only on the writer of materials.
    Status writeMaterialMaps(AssetWriter& textures) {
        for (const auto& [element, asset, start, part] : described_) {
            FWGL_TRY(textures.writeMaps(*element, Kind::material, asset, start));
            if (part && !element->attributes.empty()) file_->placeFirst(*part, *element);
        }
        return {};
    }

private:
    struct Usage {
        uint32_t users = 0;
        bool isWritten = false;
        bool isMap = false;         ///< It cannot then be defined inside an object.
        std::string_view reference; ///< The attribute value that refers to it.
    };

    struct Described {
        Element* element = nullptr;
        Slot asset = 0;
        Slot start = 0;
        Element* part = nullptr; ///< The parent for a new element, which is added only if it gets an attribute.
    };

    struct InstanceAsset {
        std::array<Slot, 2> key{};
        Slot asset = 0;
    };

    [[nodiscard]] bool isTexture() const { return kind_ == Kind::texture; }
    [[nodiscard]] Slot assetOf(Slot node) const {
        const Shape& shape = context_->world->graph.shapes[node];
        return isTexture() ? shape.texture : shape.material;
    }
    [[nodiscard]] uint32_t originOf(Slot asset) const {
        if (!asset) return 0;
        return isTexture() ? assets_->textures[asset].origin : assets_->materials[asset].origin;
    }

    [[nodiscard]] const TextureSettings& mappingOf(Slot texture) const { return assets_->textures[texture]; }

    void noteMaps(Kind kind, Slot owner) {
        if (!isTexture()) return;
        for (const Slot map : mapsOf(*context_->world, kind, owner)) usages_[map].isMap = true;
    }

    void rebaseMaps(Element& element, Kind kind) {
        std::string_view names = mapNames(kind);
        for (auto name = takeWord(names); !name.empty(); name = takeWord(names)) {
            const std::string existing(trim(element.value(name).value_or("")));
            if (!existing.empty() && !existing.starts_with('#')) context_->rebaseUrl(element, name);
        }
    }

    Status noteElements(Element& parent) {
        if (isTexture() && &parent == &file_->root()) rebaseMaps(parent, Kind::scene);
        for (Element* child : parent.children) {
            if (!child->is(name_)) continue;
            context_->rebaseUrl(*child, "src");
            rebaseMaps(*child, kind_);
            const auto id = child->value("id");
            if (id && !ids_.find(*id) && !ids_.add(file_->intern(*id), 1)) return outOfMemory();
        }
        return {};
    }

    Status describe(Element& element, Slot asset, Slot start = 0, Element* part = nullptr) {
        usages_[asset].isWritten |= start == 0;
        if (!described_.push({&element, asset, start, part})) return outOfMemory();
        return writeProperties(*context_->world, *file_, element, kind_, asset, start);
    }

    void nameAs(Slot asset, std::string_view id) {
        if (!id.empty()) usages_[asset].reference = file_->intern(concat({isTexture() ? "#" : "", id}));
    }

    void writeNone(Element& element, std::string_view attribute, Slot original) {
        if (original) file_->set(element, attribute, "");
        else if (!trim(element.value(attribute).value_or("")).empty()) element.remove(attribute);
    }

    /// Writes the shape's material or texture. True if an existing child element still defines it.
    Result<bool> writeUse(const WrittenShape& shape) {
        Element& element = *shape.element;
        const Slot asset = assetOf(shape.node);
        const Slot original = shape.original ? assetOf(shape.original) : 0;
        if (!asset) {
            writeNone(element, name_, original);
            return false;
        }
        if (original && originOf(original) == originOf(asset)) {
            const size_t known = instanceAssets_.size();
            FWGL_LET(instanceAsset, instanceAssetFor({shape.model, original}, asset));
            if (instanceAsset == asset) return writeChanges(element, asset, original, instanceAssets_.size() > known);
        }
        return writeReference(element, name_, asset, &shape);
    }

    /// Returns the same as `writeUse`. `shape` is null for a texture map.
    Result<bool> writeReference(Element& element, std::string_view attribute, Slot asset, const WrittenShape* shape) {
        const Usage& usage = usages_[asset];
        Element* source = context_->elementOf(originOf(asset));
        if (source && source->is(name_) && !usage.isWritten) {
            FWGL_TRY(followRename(*source, asset));
            const std::string id = source->value("id").value_or("");
            const bool isOwn = !usage.isMap && source->parent == &element && (usage.users == 1 || !id.empty());
            if (isOwn || source->parent == &file_->root()) {
                FWGL_TRY(describe(*source, asset));
                nameAs(asset, id);
                if (isOwn) return true;
            }
        }
        if (isStillNamed(element, attribute, asset)) return false;
        if (!usage.isWritten) FWGL_TRY(writeNew(shape, asset));
        if (usage.reference.empty()) element.remove(attribute);
        else file_->set(element, attribute, usage.reference);
        return false;
    }

    [[nodiscard]] uint32_t imageFlagsFor(Slot asset) const {
        const Slot image = isTexture() ? assets_->imageOf(asset) : 0;
        return image ? imageFlagsOf(assets_->images[image]) : 0;
    }
    [[nodiscard]] bool isPlainImage(Slot asset) const {
        return isTexture() && mappingOf(asset) == TextureSettings() && imageFlagsFor(asset) == 0;
    }

    /// Whether the element's attribute already refers to the asset.
    bool isStillNamed(Element& element, std::string_view attribute, Slot asset) {
        const std::string existing(trim(element.value(attribute).value_or("")));
        if (existing.empty()) return false;
        if (existing == usages_[asset].reference ||
            (!isTexture() && existing == concat({"#", usages_[asset].reference})))
            return true;
        if (!isPlainImage(asset) || originOf(asset)) return false;
        const std::string& source = assets_->textures[asset].source;
        // A map's URL has been rebased already.
        if (attribute != name_) return existing == context_->urls->rebase(source);
        if (source != existing) return false;
        context_->rebaseUrl(element, name_);
        return true;
    }

    /// The asset that represents a model's original in one instance of the model. Parts may have been given the assets
    /// of another instance, so the first one met counts as the instance's own.
    Result<Slot> instanceAssetFor(std::array<Slot, 2> modelAndOriginal, Slot asset) {
        const size_t hash = hashValue(modelAndOriginal);
        const uint32_t known =
            instanceAssetIndex_.find(hash, [&](uint32_t n) { return instanceAssets_[n - 1].key == modelAndOriginal; });
        if (known) return instanceAssets_[known - 1].asset;
        if (!instanceAssets_.push({modelAndOriginal, asset}) ||
            !instanceAssetIndex_.add(hash, static_cast<uint32_t>(instanceAssets_.size())))
            return outOfMemory();
        return asset;
    }

    /// Writes the changes to a model's own material or texture. Parts share it, so only one part's <override> holds
    /// them.
    Result<bool> writeChanges(Element& part, Slot asset, Slot original, bool isFirst) {
        part.remove(name_);
        for (Element* child : part.children) {
            if (!child->is(name_) || child->find("src")) continue;
            FWGL_TRY(describe(*child, asset, original));
            return true;
        }
        if (!isFirst) return false;
        FWGL_LET(element, file_->create(name_));
        FWGL_TRY(describe(*element, asset, original, &part));
        if (isTexture() && !element->attributes.empty()) file_->placeFirst(part, *element);
        return false;
    }

    Status writeNew(const WrittenShape* shape, Slot asset) {
        Usage& usage = usages_[asset];
        FWGL_LET(element, file_->create(name_));
        // Inside an override, a <material> would change the part's own.
        const bool isInside = shape && !usage.isMap && usage.users == 1 && (isTexture() || !shape->original);
        FWGL_LET(address, isTexture() ? addressOf(asset) : std::string());
        usage.isWritten = true;
        if (isTexture() && address.empty()) return {};
        if (isShader(asset) ||
            (isPlainImage(asset) && (isInside || address.size() <= maxRepeatedUrl) && !ids_.find(address))) {
            usage.reference = file_->intern(address);
            return {};
        }
        if (isInside) {
            FWGL_TRY(followRename(*element, asset));
            file_->placeFirst(*shape->element, *element);
        } else {
            FWGL_LET(id, newId(asset));
            file_->set(*element, "id", id);
            nameAs(asset, id);
            if (!definitions_.push(element)) return outOfMemory();
        }
        if (isTexture()) file_->set(*element, "src", address);
        for (uint32_t bit = 0, bits = imageFlagsFor(asset); bits >> bit != 0; ++bit) {
            if (((bits >> bit) & 1) != 0) file_->set(*element, wordAt(dialect::imageFlagNames, bit), "true");
        }
        return describe(*element, asset);
    }

    [[nodiscard]] bool isShader(Slot asset) const {
        const Slot image = isTexture() ? assets_->imageOf(asset) : 0;
        return image != 0 && assets_->images[image].reading == image_flags::asShader;
    }

    /// Empty, with a warning, if it cannot be written.
    Result<std::string> addressOf(Slot asset) {
        const Texture& texture = assets_->textures[asset];
        if (texture.source.starts_with(cameraPrefix)) return texture.source;
        FWGL_LET(address, context_->urls->of(*assets_, texture));
        if (!address.empty()) return std::move(address);
        context_->warnings->add(
            ErrorCode::notSaved,
            {"The texture ", quoted(texture.source), " is left out: it has no address, and its image has not loaded."});
        return std::string();
    }

    /// Gives a material's element the id that the program has given the material.
    Status followRename(Element& element, Slot asset) {
        if (isTexture()) return {};
        const std::string_view name = trim(assets_->materials[asset].name);
        if (name.empty() || name == trim(element.value("id").value_or(""))) return {};
        FWGL_LET(id, newId(asset));
        file_->set(element, "id", id);
        return {};
    }

    Result<std::string_view> newId(Slot asset) {
        std::string id(isTexture() ? "" : trim(assets_->materials[asset].name));
        while (id.empty() || id.starts_with('#') || ids_.find(id)) id = concat({name_, ++count_});
        const std::string_view kept = file_->intern(id);
        if (!ids_.add(kept, 1)) return outOfMemory();
        return kept;
    }

    WriteContext* context_;
    markup::Markup* file_;
    Assets* assets_;
    Kind kind_;
    std::string_view name_;
    Buffer<Usage> usages_;
    Buffer<Element*> definitions_;
    Buffer<Described> described_;
    Buffer<InstanceAsset> instanceAssets_;
    HashIndex instanceAssetIndex_;
    NameMap ids_;
    uint32_t count_ = 0;
};

} // namespace

Status writeAssets(WriteContext& context, Slot scene) {
    AssetWriter textures(context, Kind::texture);
    AssetWriter materials(context, Kind::material);
    FWGL_TRY(textures.write(scene));
    FWGL_TRY(materials.write(scene));
    FWGL_TRY(materials.writePostEffects(scene));
    FWGL_TRY(textures.writeMaps(context.file.root(), Kind::scene, scene, 0));
    FWGL_TRY(materials.writeMaterialMaps(textures));
    FWGL_TRY(textures.placeDefinitions());
    return materials.placeDefinitions();
}

} // namespace fwgl
