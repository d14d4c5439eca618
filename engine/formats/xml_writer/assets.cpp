// Writes materials and textures: where they stood if that still serves, inside their one object, or as definitions.
#include "core/hash.hpp"
#include "core/names.hpp"
#include "formats/xml_writer/properties.hpp"
#include "formats/xml_writer/writing.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// An address that is longer is not repeated on each of its objects.
constexpr size_t longestRepeat = 200;

class AssetWriter {
public:
    AssetWriter(Writing& writing, Kind kind)
        : writing_(&writing), file_(&writing.file), assets_(&writing.world->assets), kind_(kind),
          name_(kindName(kind)) {}

    Status write() {
        if (!states_.resize(std::max({assets_->textures.endSlot(), assets_->materials.endSlot(), 1U})))
            return outOfMemory();
        FWGL_TRY(noteElements(file_->root()));
        for (const WrittenShape& shape : writing_->shapes) {
            ++states_[assetOf(shape.node)].users;
            FWGL_TRY(noteElements(*shape.element));
        }
        for (const WrittenShape& shape : writing_->shapes) {
            FWGL_LET(kept, writeUse(shape));
            // The last one inside an object is the one that counts, so those before a kept one do no harm.
            for (Element* child : shape.element->children) child->isDropped |= !kept && child->is(name_);
        }
        // New definitions go at the top, in the order of their first use.
        Buffer<Element*>& placed = file_->root().placed;
        if (!definitions_.append(placed)) return outOfMemory();
        placed = std::move(definitions_);
        return {};
    }

private:
    struct State {
        uint32_t users = 0;
        bool isWritten = false;
        std::string_view reference; ///< What an attribute says to use it.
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

    Status noteElements(Element& parent) {
        for (Element* child : parent.children) {
            if (!child->is(name_)) continue;
            writing_->moveAddress(*child, "src");
            const auto id = child->value("id");
            if (id && !ids_.find(*id) && !ids_.add(file_->keep(*id), 1)) return outOfMemory();
        }
        return {};
    }

    Status describe(Element& element, Slot asset, Slot start = 0) {
        states_[asset].isWritten |= start == 0;
        return writeProperties(*writing_->world, *file_, element, kind_, asset, start);
    }

    void nameAs(Slot asset, std::string_view id) {
        if (!id.empty()) states_[asset].reference = file_->keep(concat({isTexture() ? "#" : "", id}));
    }

    /// True if an element inside the shape's own still gives it.
    Result<bool> writeUse(const WrittenShape& shape) {
        Element& element = *shape.element;
        const Slot asset = assetOf(shape.node);
        const Slot original = shape.original ? assetOf(shape.original) : 0;
        if (!asset) {
            if (original) file_->set(element, name_, "");
            else if (!trim(element.value(name_).value_or("")).empty()) element.remove(name_);
            return false;
        }
        if (original && originOf(original) == originOf(asset)) {
            const size_t known = standIns_.size();
            FWGL_LET(standIn, standInFor({shape.model, original}, asset));
            if (standIn == asset) return writeChanges(element, asset, original, standIns_.size() > known);
        }

        const State& state = states_[asset];
        Element* source = writing_->elementOf(originOf(asset));
        if (source && source->is(name_) && !state.isWritten) {
            const std::string id = source->value("id").value_or("");
            const bool isOwn = source->parent == &element && (state.users == 1 || !id.empty());
            if (isOwn || source->parent == &file_->root()) {
                FWGL_TRY(describe(*source, asset));
                nameAs(asset, id);
                if (isOwn) return true;
            }
        }
        if (isStillNamed(element, asset)) return false;
        if (!state.isWritten) FWGL_TRY(writeNew(shape, asset));
        if (state.reference.empty()) element.remove(name_);
        else file_->set(element, name_, state.reference);
        return false;
    }

    [[nodiscard]] bool isPlainImage(Slot asset) const {
        return isTexture() && static_cast<const Mapping&>(assets_->textures[asset]) == Mapping();
    }

    /// Whether the element's attribute is right as it was typed.
    bool isStillNamed(Element& element, Slot asset) {
        const std::string typed(trim(element.value(name_).value_or("")));
        if (typed.empty()) return false;
        if (typed == states_[asset].reference || (!isTexture() && typed == concat({"#", states_[asset].reference})))
            return true;
        if (!isPlainImage(asset) || assets_->textures[asset].source != typed || originOf(asset)) return false;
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
        FWGL_TRY(describe(*element, asset, original));
        if (!element->attributes.empty()) file_->placeFirst(part, *element);
        return false;
    }

    Status writeNew(const WrittenShape& shape, Slot asset) {
        State& state = states_[asset];
        FWGL_LET(element, file_->create(name_));
        // Inside an override, a <material> would change the part's own.
        const bool isInside = state.users == 1 && (isTexture() || !shape.original);
        FWGL_LET(address, isTexture() ? writing_->addresses->of(*assets_, assets_->textures[asset]) : std::string());
        state.isWritten = true;
        if (!warnOfLosses(asset, address)) return {};
        if (isPlainImage(asset) && (isInside || address.size() <= longestRepeat) && !ids_.find(address)) {
            state.reference = file_->keep(address);
            return {};
        }
        if (isInside) {
            file_->placeFirst(*shape.element, *element);
        } else {
            FWGL_LET(id, newId(asset));
            file_->set(*element, "id", id);
            nameAs(asset, id);
            if (!definitions_.push(element)) return outOfMemory();
        }
        if (isTexture()) file_->set(*element, "src", address);
        return describe(*element, asset);
    }

    /// False if nothing of it can be written.
    bool warnOfLosses(Slot asset, std::string_view address) {
        Warnings& warnings = *writing_->warnings;
        if (isTexture() && address.empty()) {
            warnings.add(ErrorCode::notSaved, {"The texture ", quoted(assets_->textures[asset].source),
                                               " is left out: it has no address, and its image has not loaded."});
            return false;
        }
        if (!isTexture() && assets_->materials[asset].maps != Material().maps) {
            warnings.add(ErrorCode::notSaved, {"The material ", quoted(assets_->materials[asset].name),
                                               " is written without its further maps. A .fwgl archive keeps them."});
        }
        return true;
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
    Buffer<StandIn> standIns_;
    HashIndex standInIndex_;
    Names ids_;
    uint32_t count_ = 0;
};

} // namespace

Status writeAssets(Writing& writing, Kind kind) { return AssetWriter(writing, kind).write(); }

} // namespace fwgl
