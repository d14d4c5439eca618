#include "animation/mixer.hpp"

#include "animation/director.hpp"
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

size_t hashOf(const Target& target) {
    return hashValue(std::array{target.node.slot, target.index, static_cast<uint32_t>(target.type)});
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

/// From 1, or 0 if it has no such channel.
uint32_t Mixer::numberOf(const Target& target) const {
    return index_.find(hashOf(target), [&](uint32_t n) { return channels_[n - 1].target == target; });
}

const Mixer::Rest* Mixer::restElsewhere(Context& context, const Target& target) const {
    const World& world = *context.world;
    auto& animators = Director::of(*context.world).animators;
    const Rest* found = nullptr;
    if (target.isShared()) {
        std::ignore = animators.forEach([&](Animator& animator) {
            const Mixer& other = animator.mixer();
            for (size_t i = 0; !found && &other != this && i < other.channels_.size(); ++i) {
                if (other.channels_[i].wasMoved && isSameThing(world, target, other.channels_[i].target))
                    found = &other.rests_[i];
            }
            return Status();
        });
        return found;
    }
    // A clip moves only what is in its own node.
    for (Slot at = world.graph.holds(target.node) ? target.node.slot : 0; at; at = world.graph.nodes[at].parent) {
        Animator* animator = animators.find(at);
        if (!animator || &animator->mixer() == this) continue;
        const Mixer& other = animator->mixer();
        const uint32_t number = other.numberOf(target);
        if (number && other.channels_[number - 1].wasMoved) return &other.rests_[number - 1];
    }
    return nullptr;
}

Result<uint32_t> Mixer::channelOf(const Target& target) {
    if (const uint32_t number = numberOf(target)) return number - 1;
    const auto number = static_cast<uint32_t>(channels_.size() + 1);
    if (!channels_.reserve(number) || !rests_.resize(number) || !index_.add(hashOf(target), number))
        return outOfMemory();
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
        if (!std::exchange(channel.wasMoved, true)) [[unlikely]] {
            const Rest* known = restElsewhere(context, channel.target);
            rests_[i] =
                known ? *known : Rest{Snapshot::of(context, channel.target), readTarget(context, channel.target)};
            rests_[i].snapshot.target = channel.target;
            if (Graph& graph = context.world->graph; channel.target.isShared() && graph.holds(channel.target.node))
                graph.nodes[channel.target.node.slot].hasMotion = true;
        }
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
            if (channel.wasMoved) FWGL_TRY(giveBack(context, i));
        } else if (!turnsQuickly(world, channel.target, channel.value)) {
            FWGL_TRY(writeTarget(context, channel.target, channel.value));
        }
    }
    return {};
}

Status Mixer::giveBack(Context& context, size_t channel) {
    channels_[channel].wasMoved = false;
    return restElsewhere(context, channels_[channel].target) ? Status() : rests_[channel].snapshot.restore(context);
}

void Mixer::giveBackShared(Context& context, Slot node) {
    for (size_t i = 0; i < channels_.size(); ++i) {
        const Target& target = channels_[i].target;
        if (channels_[i].wasMoved && target.isShared() && target.node.slot == node) std::ignore = giveBack(context, i);
    }
}

void Mixer::settle(Context& context) {
    isSettled_ = true;
    for (size_t i = 0; i < channels_.size(); ++i) rests_[i].settled = readTarget(context, channels_[i].target);
}

void Mixer::adoptEdits(Context& context) {
    if (!std::exchange(isSettled_, false)) return;
    for (size_t i = 0; i < channels_.size(); ++i) {
        const Target& target = channels_[i].target;
        const vec4 now = readTarget(context, target);
        // Saving sets a rotation aside and back, which may round it.
        const vec4 change = glm::abs(now - rests_[i].settled);
        if (channels_[i].wasMoved && glm::any(glm::greaterThan(change, vec4(1e-6F))) && !restElsewhere(context, target))
            rests_[i] = {Snapshot::of(context, target), now};
    }
}

bool Mixer::listRest(Buffer<Snapshot>& snapshots) const {
    for (size_t i = 0; i < channels_.size(); ++i) {
        if (channels_[i].wasMoved && !snapshots.push(rests_[i].snapshot)) return false;
    }
    return true;
}

} // namespace fwgl::animation
