#include "animation/clips/clip_library.hpp"
#include "core/hash.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl::animation {
namespace {

/// The first node of each name in a subtree.
Result<NameMap> nodesByName(const World& world, Slot top) {
    NameMap byName;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const std::string_view name = nameOf(world, walk.node());
        if (!name.empty() && !byName.find(name) && !byName.add(name, walk.node())) return outOfMemory();
    }
    return byName;
}

/// Maps each node of one subtree to the corresponding node of another.
class BoneMap {
public:
    /// Where the hierarchies match, sibling order resolves duplicate and empty names.
    Status match(const World& world, Slot from, Slot to) {
        FWGL_LET(byName, nodesByName(world, to));
        Buffer<Slot> expected; // By depth.
        for (Traversal walk(world.graph, from); walk; walk.step()) {
            const uint32_t depth = walk.depth();
            if (!expected.resize(depth + 2)) return outOfMemory();
            const std::string_view name = nameOf(world, walk.node());
            Slot other = depth == 0 ? to : expected[depth];
            if (depth > 0 && (!other || nameOf(world, other) != name)) other = name.empty() ? 0 : byName.valueOf(name);
            const Slot passed = other ? other : expected[depth];
            expected[depth] = passed && passed != to ? world.graph.nodes[passed].next : 0;
            expected[depth + 1] = other ? world.graph.nodes[other].firstChild : 0;
            if (other && !add(walk.node(), other)) return outOfMemory();
        }
        return {};
    }

    /// 0 if there is none.
    [[nodiscard]] Slot of(Slot node) const {
        const uint32_t number = index_.find(hashValue(node), [&](uint32_t n) { return pairs_[n - 1][0] == node; });
        return number ? pairs_[number - 1][1] : 0;
    }

private:
    [[nodiscard]] bool add(Slot node, Slot other) {
        return pairs_.push({node, other}) && index_.add(hashValue(node), static_cast<uint32_t>(pairs_.size()));
    }

    Buffer<std::array<Slot, 2>> pairs_;
    HashIndex index_;
};

/// The equivalent of `target` on `node`, which may be 0. A named morph target is searched for in every mesh under
/// `top`.
Result<PropertyBinding> retargetProperty(AnimationContext& context, const AnimationTarget& target, Slot node,
                                         Slot top) {
    if (target.type == AnimationTarget::Type::morph) {
        const std::string name = context.deformers.find(target.node.slot)->morphName(target.index);
        Result<PropertyBinding> found = node ? findMorph(context, node, name) : PropertyBinding();
        const bool isFound = found && !found->targets.empty();
        return isFound || name == concat({target.index}) ? std::move(found) : findMorph(context, top, name);
    }
    if (!node) return PropertyBinding();
    if (target.type < AnimationTarget::Type::morph)
        return findPropertyBinding(context, node,
                                   wordAt("position quaternion scale", static_cast<size_t>(target.type)));
    return findPropertyBinding(context, node, propertyPathOf(target));
}

/// Binds at most one track to a channel, even where several source targets map to it.
Status bindOnce(Mixer& mixer, std::span<const AnimationTarget> targets, uint32_t track, Buffer<bool>& isBound,
                BoundClip& clip) {
    for (const AnimationTarget& target : targets) {
        FWGL_LET(channel, mixer.channelOf(target));
        if (channel >= isBound.size() && !isBound.resize(channel + 1)) return outOfMemory();
        if (!std::exchange(isBound[channel], true) && !clip.bindings.push({track, channel})) return outOfMemory();
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const BoundClip>> retargetClip(AnimationContext& context, const BoundClip& clip,
                                                      RetargetRoot from, RetargetRoot to, Warnings& warnings) {
    const World& world = *context.world;
    BoneMap boneMap;
    FWGL_TRY(boneMap.match(world, from.node, to.node));
    if (!hasRoomFor(clip.markers.size() * sizeof(EventMarker))) return outOfMemory();
    const auto made = std::make_shared<BoundClip>(clip.name, clip.duration, clip.curves);
    made->markers = clip.markers;
    made->source = world.graph.handleOf(from.node);
    Buffer<bool> isBound;
    NameList missing;
    Slot lastMissing = 0;
    for (const auto [track, channel] : clip.bindings) {
        const AnimationTarget target = from.mixer->targetOf(channel);
        if (!world.graph.holds(target.node)) continue;
        Result<PropertyBinding> binding = retargetProperty(context, target, boneMap.of(target.node.slot), to.node);
        if (!binding && binding.error().code == ErrorCode::outOfMemory) return binding.status();
        if (binding && !binding->targets.empty())
            FWGL_TRY(bindOnce(*to.mixer, binding->targets, track, isBound, *made));
        else if (std::exchange(lastMissing, target.node.slot) != target.node.slot)
            missing.add(nameOf(world, target.node.slot));
    }
    const std::string names = missing.text().empty() ? "" : concat({" It needs ", missing.text(), "."});
    if (made->bindings.empty()) {
        return fail(ErrorCode::unknownName, {"The clip ", quoted(clip.name), " is another node's, and none of its ",
                                             "tracks matches a bone or property of this one.", names});
    }
    if (lastMissing) {
        warnings.add(ErrorCode::unknownName, {"The clip ", quoted(clip.name), " plays without those of its tracks ",
                                              "that match no bone or property of this node.", names});
    }
    return std::shared_ptr<const BoundClip>(made);
}

} // namespace fwgl::animation
