#include "animation/mixer.hpp"

#include "core/hash.hpp"
#include "scene/layout.hpp"

namespace fwgl::animation {
namespace {

using simd::load, simd::store;

Float4 blend(const Target& target, Float4 from, Float4 to, float part) {
    return target.type == Target::Type::rotation ? slerp(from, to, part) : lerp(from, to, part);
}

/// Nearly all of a character's channels are these, and they need none of writeTarget's checks.
bool turnsQuickly(World& world, const Target& target, const vec4& value) {
    if (target.type != Target::Type::rotation || !world.graph.holds(target.node)) return false;
    Pose& pose = world.graph.poses[target.node.slot];
    if (pose.has(Pose::isAimed)) return false;
    pose.rotation = value;
    pose.set(Pose::anglesAreStale, true);
    markMoved(world, target.node.slot);
    return true;
}

} // namespace

Status Mask::read(const World& world, Slot owner, const Clause& clause) {
    for (const bool isIncluded : {false, true}) {
        FWGL_LET(names, itemsOf(clause.text(isIncluded ? "mask" : "except")));
        if (isIncluded) isAllIncluded_ = names.empty();
        for (const std::string_view name : names) {
            Result<Slot> bone = findPart(world, owner, "bone", name);
            if (!bone) return clause.at(bone.status());
            if (!roots_.push({world.graph.handleOf(*bone), isIncluded})) return outOfMemory();
        }
    }
    return {};
}

/// The nearest root above it decides.
bool Mask::includes(const Graph& graph, Handle node) const {
    for (Slot slot = graph.holds(node) ? node.slot : 0; slot; slot = graph.nodes[slot].parent) {
        const Root* root = std::ranges::find(roots_, graph.handleOf(slot), &Root::node);
        if (root != roots_.end()) return root->isIncluded;
    }
    return isAllIncluded_;
}

Result<uint32_t> Mixer::channelOf(const Target& target) {
    const size_t hash = hashValue(std::array{target.node.slot, target.index, static_cast<uint32_t>(target.type)});
    if (const uint32_t number = index_.find(hash, [&](uint32_t n) { return channels_[n - 1].target == target; }))
        return number - 1;
    const auto number = static_cast<uint32_t>(channels_.size() + 1);
    if (!channels_.reserve(number) || !rests_.resize(number) || !index_.add(hash, number)) return outOfMemory();
    channels_.pushReserved({.target = target});
    return number - 1;
}

Status Mixer::add(const Graph& graph, const BoundClip& clip, double time, double weight, Mask& mask) {
    const auto share = static_cast<float>(weight);
    if (share < 1e-7F) return {};
    const bool isMasked = !mask.roots_.empty();
    while (isMasked && mask.channels_.size() < channels_.size()) {
        if (!mask.channels_.push(mask.includes(graph, channels_[mask.channels_.size()].target.node)))
            return outOfMemory();
    }
    Sampler sample(*clip.curves, static_cast<float>(time));
    const Track* tracks = clip.curves->tracks.data();
    for (const auto [track, number] : clip.bindings) {
        if (isMasked && !mask.channels_[number]) continue;
        Channel& channel = channels_[number];
        const Float4 value = sample(tracks[track]);
        const float before = std::exchange(channel.weight, channel.weight + share);
        store(&channel.ofLayer,
              before == 0 ? value : blend(channel.target, load(&channel.ofLayer), value, share / channel.weight));
    }
    return {};
}

void Mixer::closeLayer(Context& context, double weight) {
    for (size_t i = 0; i < channels_.size(); ++i) {
        Channel& channel = channels_[i];
        const float part = std::min(std::exchange(channel.weight, 0), 1.0F) * static_cast<float>(weight);
        if (part == 0) continue;
        if (!std::exchange(channel.wasMoved, true)) [[unlikely]]
            rests_[i] = {Snapshot::of(context, channel.target), readTarget(context, channel.target)};
        const vec4& below = std::exchange(channel.isMoved, true) ? channel.value : rests_[i].value;
        if (part > 0.999999F) channel.value = channel.ofLayer;
        else store(&channel.value, blend(channel.target, load(&below), load(&channel.ofLayer), part));
    }
}

Status Mixer::apply(Context& context) {
    World& world = *context.world;
    for (size_t i = 0; i < channels_.size(); ++i) {
        Channel& channel = channels_[i];
        if (!std::exchange(channel.isMoved, false)) {
            if (std::exchange(channel.wasMoved, false)) FWGL_TRY(rests_[i].snapshot.restore(context));
        } else if (!turnsQuickly(world, channel.target, channel.value)) {
            FWGL_TRY(writeTarget(context, channel.target, channel.value));
        }
    }
    return {};
}

bool Mixer::listRest(Buffer<Snapshot>& snapshots) const {
    for (size_t i = 0; i < channels_.size(); ++i) {
        if (channels_[i].wasMoved && !snapshots.push(rests_[i].snapshot)) return false;
    }
    return true;
}

} // namespace fwgl::animation
