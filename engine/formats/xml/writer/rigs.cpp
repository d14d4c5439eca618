#include "formats/xml/writer/rigs.hpp"

#include "core/numbers.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/list_text.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// Iterates over an element's children of one name, and then creates new ones. A rig's numbers are immutable, so those
/// in existing elements are still right.
class ChildCursor {
public:
    ChildCursor(markup::Markup& file, Element& parent, std::string_view name)
        : file_(&file), parent_(&parent), name_(name) {
        for (Element* child : parent.children) child->isDropped |= child->is(name);
    }

    /// @param wanted If given, those with another `name` attribute are passed over.
    Result<Element*> next(std::optional<std::string_view> wanted = {}) {
        while (at_ < parent_->children.size()) {
            Element* child = parent_->children[at_++];
            if (!child->is(name_) || (wanted && child->value("name").value_or("") != *wanted)) continue;
            child->isDropped = false;
            return child;
        }
        return create();
    }

    Result<Element*> create() {
        FWGL_LET(created, file_->create(name_));
        file_->place(*parent_, *created);
        return created;
    }

private:
    markup::Markup* file_;
    Element* parent_;
    std::string_view name_;
    size_t at_ = 0;
};

bool isNew(const Element& element) { return element.parent == nullptr; }

void writeName(markup::Markup& file, Element& element, std::string_view name) {
    if (!name.empty()) file.set(element, "name", name);
}

Status writeFloats(markup::Markup& file, Element& element, std::string_view attribute, std::span<const float> numbers) {
    ListText text;
    text.add(numbers);
    return text.writeTo(file, element, attribute);
}

Status writeKeys(markup::Markup& file, const Channel& channel, Element& element) {
    const Keyframes& keys = *channel.keys;
    const std::string_view property = wordAt(dialect::channelProperties, static_cast<size_t>(channel.property));
    file.set(element, "property", property.empty() ? std::string_view(channel.name) : property);
    if (keys.interpolation != Interpolation::linear) {
        file.set(element, "interpolation",
                 wordAt(dialect::channelInterpolationChoices, static_cast<size_t>(keys.interpolation)));
    }
    FWGL_TRY(writeFloats(file, element, "times", keys.times));
    return writeFloats(file, element, "values", keys.values);
}

/// The rig of the model's file, without the clips that were added to it.
const Rig* baseOf(const Rig* rig) { return rig && rig->additions ? rig->additions->base.get() : rig; }

Handle partAt(std::span<const Handle> parts, uint32_t part) { return part < parts.size() ? parts[part] : Handle(); }

} // namespace

Status InlineRigWriter::note(Slot node, Element& element) {
    if (!world_->animation) return {};
    if (node >= entries_.size() && !entries_.resize(world_->graph.nodes.size())) return outOfMemory();
    entries_[node].element = &element;
    return !world_->graph.nodes[node].hasAnimation || owners_.push(node) ? Status() : outOfMemory();
}

Slot InlineRigWriter::slotOf(Handle node, Slot inScene) const {
    const Graph& graph = world_->graph;
    return graph.holds(node) && graph.rootOf(node.slot) == graph.rootOf(inScene) ? node.slot : 0;
}

Status InlineRigWriter::noteModel(const Prefab& prefab, std::span<const Slot> originals,
                                  std::span<const WrittenPart> parts) {
    AnimationInterface* animation = world_->animation.get();
    if (!animation) return {};
    const size_t firstMove = moves_.size();
    for (size_t part = 0; part < parts.size(); ++part) {
        const Slot node = parts[part].node;
        if (!node) {
            for (Element* child : parts[part].element->children)
                child->isDropped |= dialect::isRigElement(child->name, Kind::mesh);
            continue;
        }
        const auto isSameJoint = [&](Handle joint, Handle original) {
            return slotOf(joint, node) == (original ? parts[prefab.partOf(original.slot)].node : 0);
        };
        const BoundDeformation deformation = animation->deformationOf(node);
        const BoundDeformation inFile = animation->deformationOf(originals[part]);
        entries_[node].isDeformationInFile =
            deformation.source == inFile.source && std::ranges::equal(deformation.joints, inFile.joints, isSameJoint);
        entries_[node].areClipsInFile =
            baseOf(animation->clipsOf(node).rig.get()) == animation->clipsOf(originals[part]).rig.get();
        if (entries_[node].areClipsInFile) FWGL_TRY(noteMoves(prefab, originals[part], node, parts));
    }
    const auto own = std::span(moves_).subspan(firstMove);
    for (const WrittenPart& part : parts) {
        if (part.element->find("movedTo") && std::ranges::find(own, part.element, &Move::override) == own.end())
            part.element->remove("movedTo");
    }
    return {};
}

/// Notes the parts that the owner's clips animate, and that are not where the model's file has them.
Status InlineRigWriter::noteMoves(const Prefab& prefab, Slot original, Slot owner, std::span<const WrittenPart> parts) {
    const BoundRig inFile = world_->animation->clipsOf(original);
    if (!inFile.rig) return {};
    Buffer<bool> isAnimated;
    if (!isAnimated.resize(inFile.parts.size())) return outOfMemory();
    for (const Clip& clip : inFile.rig->clips) {
        for (const Channel& channel : clip.channels) {
            if (partAt(inFile.parts, channel.part)) isAnimated[channel.part] = true;
        }
    }
    const std::span<const Handle> bound = world_->animation->clipsOf(owner).parts;
    for (size_t i = 0; i < isAnimated.size(); ++i) {
        if (!isAnimated[i]) continue;
        const WrittenPart& part = parts[prefab.partOf(inFile.parts[i].slot)];
        if (slotOf(bound[i], owner) != part.node && !moves_.push({part.element, bound[i]})) return outOfMemory();
    }
    return {};
}

Status InlineRigWriter::write() {
    for (const auto& [override, to] : moves_) {
        FWGL_LET(id, rigIdOf(to));
        file_->set(*override, "movedTo", id);
    }
    for (const Slot node : owners_) {
        const NodeEntry& entry = entries_[node];
        const BoundDeformation deformation = world_->animation->deformationOf(node);
        if (deformation.source)
            FWGL_TRY(writeDeformation(entry.isDeformationInFile ? BoundDeformation() : deformation, *entry.element));
        FWGL_TRY(writeClips(node));
    }
    return {};
}

Status InlineRigWriter::listRigIds() {
    Buffer<Element*> waiting;
    if (!waiting.push(&file_->root())) return outOfMemory();
    for (size_t i = 0; i < waiting.size(); ++i) {
        Element& element = *waiting[i];
        const auto id = element.value("rigId");
        if (id && !rigIds_.find(*id) && !rigIds_.add(file_->intern(*id), 1)) return outOfMemory();
        if (!waiting.append(element.children)) return outOfMemory();
    }
    return {};
}

Result<std::string> InlineRigWriter::rigIdOf(Handle node) {
    Element* element = world_->graph.holds(node) && node.slot < entries_.size() ? entries_[node.slot].element : nullptr;
    if (!element) return std::string(dialect::noNode);
    std::string id = element->value("rigId").value_or("");
    if (!id.empty() && id != dialect::noNode && std::ranges::none_of(id, isSpace)) return id;
    if (!std::exchange(hasListedRigIds_, true)) FWGL_TRY(listRigIds());
    do id = concat({"n", ++count_});
    while (rigIds_.find(id));
    file_->set(*element, "rigId", id);
    return id;
}

Status InlineRigWriter::writeDeformation(const BoundDeformation& deformation, Element& mesh) {
    ChildCursor skins(*file_, mesh, "skin");
    if (deformation.skin) {
        FWGL_LET(skin, skins.next());
        writeName(*file_, *skin, deformation.skin->name);
        ListText joints;
        for (const Handle joint : deformation.joints) {
            FWGL_LET(id, rigIdOf(joint));
            joints.add(id);
        }
        FWGL_TRY(joints.writeTo(*file_, *skin, "joints"));
        if (isNew(*skin)) {
            FWGL_TRY(writeFloats(*file_, *skin, "inverseBinds",
                                 {&deformation.skin->inverseBinds[0][0].x, deformation.joints.size() * 16}));
        }
    }
    ChildCursor targets(*file_, mesh, "morphTarget");
    for (size_t i = 0; deformation.source && i < deformation.weights.size(); ++i) {
        FWGL_LET(target, targets.next());
        if (!isNew(*target)) continue;
        // The initial weight. One that was set later is written as a <morph>.
        const Deformation& source = *deformation.source;
        if (i < source.morphNames.size()) writeName(*file_, *target, source.morphNames[i]);
        if (i < source.morphWeights.size() && source.morphWeights[i] != 0)
            FWGL_TRY(writeFloats(*file_, *target, "weight", {&source.morphWeights[i], 1}));
    }
    return {};
}

Status InlineRigWriter::writeClips(Slot node) {
    const BoundRig bound = world_->animation->clipsOf(node);
    const std::span components = world_->components.of(node);
    ChildCursor clips(*file_, *entries_[node].element, "modelClip");
    for (size_t i = 0; bound.rig && i < bound.rig->clips.size(); ++i) {
        const RigAdditions::Origin* origin = RigAdditions::originOf(*bound.rig, i);
        if (!origin && entries_[node].areClipsInFile) continue;
        const bool isAdded = origin != nullptr && origin->element != nullptr;
        if (isAdded && std::ranges::find(components, origin->element, &Component::element) != components.end())
            continue;
        FWGL_LET(element, isAdded ? clips.create() : clips.next(bound.rig->clips[i].name));
        FWGL_TRY(writeClip(bound.rig->clips[i], bound.parts, *element));
    }
    return {};
}

Status InlineRigWriter::writeClip(const Clip& clip, std::span<const Handle> parts, Element& element) {
    writeName(*file_, element, clip.name);
    if (isNew(element)) FWGL_TRY(writeFloats(*file_, element, "duration", {&clip.duration, 1}));
    ChildCursor channels(*file_, element, "channel");
    for (const Channel& channel : clip.channels) {
        if (!channel.isValid()) continue;
        FWGL_LET(written, channels.next());
        FWGL_LET(id, rigIdOf(partAt(parts, channel.part)));
        file_->set(*written, "node", id);
        if (isNew(*written)) FWGL_TRY(writeKeys(*file_, channel, *written));
    }
    ChildCursor events(*file_, element, "event");
    for (const ClipEvent& event : clip.events) {
        FWGL_LET(written, events.next());
        writeName(*file_, *written, event.name);
        if (isNew(*written)) file_->set(*written, "time", formatNumber(event.time));
    }
    return {};
}

} // namespace fwgl
