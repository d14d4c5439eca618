// Writes materials and textures: where they stood if that still serves, inside their one object, or as definitions.
#include "core/hash.hpp"
#include "core/names.hpp"
#include "formats/dialect.hpp"
#include "formats/image.hpp"
#include "formats/image_type.hpp"
#include "formats/xml_writer/properties.hpp"
#include "formats/xml_writer/writing.hpp"
#include "scene/maps.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// An address that is longer is not repeated on each of its objects.
constexpr size_t longestRepeat = 200;

/// Those bits of a model's way of reading an image that make a difference to this one, or may.
uint32_t readingOf(const Image& image) {
    const std::string_view file = asText(image.file);
    uint32_t bits = image.reading & (reading::ignoreAlpha | reading::ignoreOrientation);
    if (file.empty()) return image.pixels.empty() ? bits : 0;
    if (!mayHaveAlpha(file)) bits &= ~reading::ignoreAlpha;
    return orientationOf(image.file) == 1 ? bits & ~reading::ignoreOrientation : bits;
}

class AssetWriter {
public:
    AssetWriter(Writing& writing, Kind kind)
        : writing_(&writing), file_(&writing.file), assets_(&writing.world->assets), kind_(kind),
          name_(kindName(kind)) {}

    Status write(Slot scene) {
        if (!states_.resize(std::max({assets_->textures.endSlot(), assets_->materials.endSlot(), 1U})))
            return outOfMemory();
        FWGL_TRY(noteElements(file_->root()));
        noteMaps(Kind::scene, scene);
        for (const WrittenShape& shape : writing_->shapes) {
            ++states_[assetOf(shape.node)].users;
            if (const Slot material = writing_->world->graph.shapes[shape.node].material)
                noteMaps(Kind::material, material);
            FWGL_TRY(noteElements(*shape.element));
        }
        for (const WrittenShape& shape : writing_->shapes) {
            FWGL_LET(kept, writeUse(shape));
            // The last one inside an object is the one that counts, so those before a kept one do no harm.
            for (Element* child : shape.element->children) child->isDropped |= !kept && child->is(name_);
        }
        return {};
    }

    /// For the writer of textures. `start` is the model's own material, if the element only says how that has changed.
    Status writeMaps(Element& element, Kind kind, Slot owner, Slot start) {
        const std::span maps = mapsOf(*writing_->world, kind, owner);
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

    /// New definitions go at the top, in the order of their first use.
    Status placeDefinitions() {
        Buffer<Element*>& placed = file_->root().placed;
        if (!definitions_.append(placed)) return outOfMemory();
        placed = std::move(definitions_);
        return {};
    }

    /// For the writer of materials.
    Status writeTheirMaps(AssetWriter& textures) {
        for (const auto& [element, asset, start, part] : described_) {
            FWGL_TRY(textures.writeMaps(*element, Kind::material, asset, start));
            if (part && !element->attributes.empty()) file_->placeFirst(*part, *element);
        }
        return {};
    }

private:
    struct State {
        uint32_t users = 0;
        bool isWritten = false;
        bool isMap = false;         ///< It cannot then be defined inside an object.
        std::string_view reference; ///< What an attribute says to use it.
    };

    struct Described {
        Element* element = nullptr;
        Slot asset = 0;
        Slot start = 0;
        Element* part = nullptr; ///< Where a new element goes, if it comes to say anything.
    };

    struct StandIn {
        std::array<Slot, 2> key{};
        Slot asset = 0;
    };

    [[nodiscard]] bool isTexture() const { return kind_ == Kind::texture; }
    [[nodiscard]] Slot assetOf(Slot node) const {
        const Shape& shape = writing_->world->graph.shapes[node];
        return isTexture() ? shape.texture : shape.material;
    }
    [[nodiscard]] uint32_t originOf(Slot asset) const {
        if (!asset) return 0;
        return isTexture() ? assets_->textures[asset].origin : assets_->materials[asset].origin;
    }

    [[nodiscard]] const Mapping& mappingOf(Slot texture) const { return assets_->textures[texture]; }

    void noteMaps(Kind kind, Slot owner) {
        if (!isTexture()) return;
        for (const Slot map : mapsOf(*writing_->world, kind, owner)) states_[map].isMap = true;
    }

    void moveMaps(Element& element, Kind kind) {
        std::string_view names = mapNames(kind);
        for (auto name = takeWord(names); !name.empty(); name = takeWord(names)) {
            const std::string typed(trim(element.value(name).value_or("")));
            if (!typed.empty() && !typed.starts_with('#')) writing_->moveAddress(element, name);
        }
    }

    Status noteElements(Element& parent) {
        if (isTexture() && &parent == &file_->root()) moveMaps(parent, Kind::scene);
        for (Element* child : parent.children) {
            if (!child->is(name_)) continue;
            writing_->moveAddress(*child, "src");
            moveMaps(*child, kind_);
            const auto id = child->value("id");
            if (id && !ids_.find(*id) && !ids_.add(file_->keep(*id), 1)) return outOfMemory();
        }
        return {};
    }

    Status describe(Element& element, Slot asset, Slot start = 0, Element* part = nullptr) {
        states_[asset].isWritten |= start == 0;
        if (!described_.push({&element, asset, start, part})) return outOfMemory();
        return writeProperties(*writing_->world, *file_, element, kind_, asset, start);
    }

    void nameAs(Slot asset, std::string_view id) {
        if (!id.empty()) states_[asset].reference = file_->keep(concat({isTexture() ? "#" : "", id}));
    }

    void writeNone(Element& element, std::string_view attribute, Slot original) {
        if (original) file_->set(element, attribute, "");
        else if (!trim(element.value(attribute).value_or("")).empty()) element.remove(attribute);
    }

    /// True if an element inside the shape's own still gives it.
    Result<bool> writeUse(const WrittenShape& shape) {
        Element& element = *shape.element;
        const Slot asset = assetOf(shape.node);
        const Slot original = shape.original ? assetOf(shape.original) : 0;
        if (!asset) {
            writeNone(element, name_, original);
            return false;
        }
        if (original && originOf(original) == originOf(asset)) {
            const size_t known = standIns_.size();
            FWGL_LET(standIn, standInFor({shape.model, original}, asset));
            if (standIn == asset) return writeChanges(element, asset, original, standIns_.size() > known);
        }
        return writeReference(element, name_, asset, &shape);
    }

    /// The same. `shape` is null for a map.
    Result<bool> writeReference(Element& element, std::string_view attribute, Slot asset, const WrittenShape* shape) {
        const State& state = states_[asset];
        Element* source = writing_->elementOf(originOf(asset));
        if (source && source->is(name_) && !state.isWritten) {
            const std::string id = source->value("id").value_or("");
            const bool isOwn = !state.isMap && source->parent == &element && (state.users == 1 || !id.empty());
            if (isOwn || source->parent == &file_->root()) {
                FWGL_TRY(describe(*source, asset));
                nameAs(asset, id);
                if (isOwn) return true;
            }
        }
        if (isStillNamed(element, attribute, asset)) return false;
        if (!state.isWritten) FWGL_TRY(writeNew(shape, asset));
        if (state.reference.empty()) element.remove(attribute);
        else file_->set(element, attribute, state.reference);
        return false;
    }

    [[nodiscard]] uint32_t readingFor(Slot asset) const {
        const Slot image = isTexture() ? assets_->imageOf(asset) : 0;
        return image ? readingOf(assets_->images[image]) : 0;
    }
    [[nodiscard]] bool isPlainImage(Slot asset) const {
        return isTexture() && mappingOf(asset) == Mapping() && readingFor(asset) == 0;
    }

    /// Whether the element's attribute is right as it was typed.
    bool isStillNamed(Element& element, std::string_view attribute, Slot asset) {
        const std::string typed(trim(element.value(attribute).value_or("")));
        if (typed.empty()) return false;
        if (typed == states_[asset].reference || (!isTexture() && typed == concat({"#", states_[asset].reference})))
            return true;
        if (!isPlainImage(asset) || originOf(asset)) return false;
        const std::string& source = assets_->textures[asset].source;
        // A map's address has been moved already.
        if (attribute != name_) return typed == writing_->addresses->moved(source);
        if (source != typed) return false;
        writing_->moveAddress(element, name_);
        return true;
    }

    /// Parts of one model may have been given those of another copy of it. The first that is met counts as its own.
    Result<Slot> standInFor(std::array<Slot, 2> modelAndOriginal, Slot asset) {
        const size_t hash = hashValue(modelAndOriginal);
        const uint32_t known =
            standInIndex_.find(hash, [&](uint32_t n) { return standIns_[n - 1].key == modelAndOriginal; });
        if (known) return standIns_[known - 1].asset;
        if (!standIns_.push({modelAndOriginal, asset}) ||
            !standInIndex_.add(hash, static_cast<uint32_t>(standIns_.size())))
            return outOfMemory();
        return asset;
    }

    /// For a model's own material or texture. It is shared by parts, so one of them says how it has changed.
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
        State& state = states_[asset];
        FWGL_LET(element, file_->create(name_));
        // Inside an override, a <material> would change the part's own.
        const bool isInside = shape && !state.isMap && state.users == 1 && (isTexture() || !shape->original);
        FWGL_LET(address, isTexture() ? addressOf(asset) : std::string());
        state.isWritten = true;
        if (isTexture() && address.empty()) return {};
        if (isShader(asset) ||
            (isPlainImage(asset) && (isInside || address.size() <= longestRepeat) && !ids_.find(address))) {
            state.reference = file_->keep(address);
            return {};
        }
        if (isInside) {
            file_->placeFirst(*shape->element, *element);
        } else {
            FWGL_LET(id, newId(asset));
            file_->set(*element, "id", id);
            nameAs(asset, id);
            if (!definitions_.push(element)) return outOfMemory();
        }
        if (isTexture()) file_->set(*element, "src", address);
        for (uint32_t bit = 0, bits = readingFor(asset); bits >> bit != 0; ++bit) {
            if (((bits >> bit) & 1) != 0) file_->set(*element, wordAt(dialect::readingFlags, bit), "true");
        }
        return describe(*element, asset);
    }

    [[nodiscard]] bool isShader(Slot asset) const {
        const Slot image = isTexture() ? assets_->imageOf(asset) : 0;
        return image != 0 && assets_->images[image].reading == reading::asShader;
    }

    /// Empty, with a warning, if it cannot be written.
    Result<std::string> addressOf(Slot asset) {
        const Texture& texture = assets_->textures[asset];
        Warnings& warnings = *writing_->warnings;
        if (texture.source.starts_with(cameraPrefix)) return texture.source;
        FWGL_LET(address, writing_->addresses->of(*assets_, texture));
        if (!address.empty()) return std::move(address);
        warnings.add(ErrorCode::notSaved, {"The texture ", quoted(texture.source),
                                           " is left out: it has no address, and its image has not loaded."});
        return std::string();
    }

    Result<std::string_view> newId(Slot asset) {
        std::string id(isTexture() ? "" : trim(assets_->materials[asset].name));
        while (id.empty() || id.starts_with('#') || ids_.find(id)) id = concat({name_, ++count_});
        const std::string_view kept = file_->keep(id);
        if (!ids_.add(kept, 1)) return outOfMemory();
        return kept;
    }

    Writing* writing_;
    markup::Markup* file_;
    Assets* assets_;
    Kind kind_;
    std::string_view name_;
    Buffer<State> states_;
    Buffer<Element*> definitions_;
    Buffer<Described> described_;
    Buffer<StandIn> standIns_;
    HashIndex standInIndex_;
    Names ids_;
    uint32_t count_ = 0;
};

} // namespace

Status writeAssets(Writing& writing, Slot scene) {
    AssetWriter textures(writing, Kind::texture);
    AssetWriter materials(writing, Kind::material);
    FWGL_TRY(textures.write(scene));
    FWGL_TRY(materials.write(scene));
    FWGL_TRY(textures.writeMaps(writing.file.root(), Kind::scene, scene, 0));
    FWGL_TRY(materials.writeTheirMaps(textures));
    FWGL_TRY(textures.placeDefinitions());
    return materials.placeDefinitions();
}

} // namespace fwgl
