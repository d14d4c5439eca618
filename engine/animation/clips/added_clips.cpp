#include "animation/clips/added_clips.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

/// The copy shares its keyframes.
Status appendCopy(std::vector<Clip>& clips, const Clip& clip) {
    size_t bytes = growthOf(clips) + clip.name.size();
    for (const Channel& channel : clip.channels) bytes += sizeof channel + channel.name.size();
    for (const ClipEvent& event : clip.events) bytes += sizeof event + event.name.size();
    if (!hasRoomFor(bytes)) return outOfMemory();
    clips.push_back(clip);
    return {};
}

size_t hashOfBoneNames(const World& world, const Clip& clip, std::span<const Handle> parts) {
    size_t hash = 0;
    for (const Channel& channel : clip.channels) {
        const Handle node = parts[channel.part];
        hash = (hash * 31) + (world.graph.holds(node) ? hashText(nameOf(world, node.slot)) : 0);
    }
    return hash;
}

/// A list of parts, to which a node is added only if it is not there yet.
class PartList {
public:
    Buffer<Handle> parts;

    Result<uint32_t> add(Handle node) {
        if (!parts.push(node)) return outOfMemory();
        const auto count = static_cast<uint32_t>(parts.size());
        if (!find(node) && !index_.add(hashValue(node), count)) return outOfMemory();
        return count - 1;
    }
    Result<uint32_t> numberOf(Handle node) { return find(node) ? find(node) - 1 : add(node); }

private:
    [[nodiscard]] uint32_t find(Handle node) const {
        return index_.find(hashValue(node), [&](uint32_t n) { return parts[n - 1] == node; });
    }

    HashIndex index_;
};

Status keepClips(const Rig& rig, const ClipBatch& batch, Rig& extended) {
    NameMap replaced;
    for (const Clip& clip : batch.clips) {
        if (!replaced.find(clip.name) && !replaced.add(clip.name, 1)) return outOfMemory();
    }
    for (size_t i = 0; i < rig.clips.size(); ++i) {
        if (replaced.find(rig.clips[i].name)) continue;
        FWGL_TRY(appendCopy(extended.clips, rig.clips[i]));
        if (const RigAdditions::Origin* origin = RigAdditions::originOf(rig, i))
            extended.additions->origins.push_back(*origin);
        else ++extended.additions->baseClipCount;
    }
    return {};
}

} // namespace

Status ClipBatch::add(const Clip& clip) { return appendCopy(clips, clip); }

Result<ExtendedRig> extendRig(const World& world, const std::shared_ptr<Rig>& rig, std::span<const Handle> parts,
                              const ClipBatch& batch) {
    const size_t count = (rig ? rig->clips.size() : 0) + batch.clips.size();
    if (!hasRoomFor(count * sizeof(RigAdditions::Origin))) return outOfMemory();
    const auto extended = std::make_shared<Rig>();
    extended->additions = std::make_shared<RigAdditions>();
    extended->additions->origins.reserve(count);
    if (rig) {
        extended->additions->base = rig->additions ? rig->additions->base : rig;
        FWGL_TRY(keepClips(*rig, batch, *extended));
    }
    PartList list;
    for (const Handle part : parts) FWGL_TRY(list.add(part).status());
    for (const Clip& clip : batch.clips) {
        FWGL_TRY(appendCopy(extended->clips, clip));
        for (Channel& channel : extended->clips.back().channels) {
            FWGL_LET(part, list.numberOf(channel.part < batch.parts.size() ? batch.parts[channel.part] : Handle()));
            channel.part = part;
        }
        extended->additions->origins.push_back(
            {batch.addedBy, hashOfBoneNames(world, extended->clips.back(), list.parts)});
    }
    return ExtendedRig{extended, std::move(list.parts)};
}

bool hasClipsOf(const Rig* rig, const Element& element) {
    const auto isOfElement = [&](const RigAdditions::Origin& origin) { return origin.element.get() == &element; };
    return rig != nullptr && rig->additions != nullptr && std::ranges::any_of(rig->additions->origins, isOfElement);
}

bool haveBonesChanged(const World& world, const Rig& rig, std::span<const Handle> parts, const Element& element) {
    for (size_t i = 0; i < rig.clips.size(); ++i) {
        const RigAdditions::Origin* origin = RigAdditions::originOf(rig, i);
        if (origin && origin->element.get() == &element &&
            origin->namesHash != hashOfBoneNames(world, rig.clips[i], parts))
            return true;
    }
    return false;
}

} // namespace fwgl::animation
