#include "animation/blending/mixer.hpp"

#include "core/hash.hpp"
#include "scene/spaces/layout.hpp"

namespace fwgl::animation {
namespace {

using simd::load, simd::store;

Float4 blend(const AnimationTarget& target, Float4 from, Float4 to, float t) {
    return target.type == AnimationTarget::Type::rotation ? slerp(from, to, t) : lerp(from, to, t);
}

/// `base`, changed by a fraction of the change from `reference` to `value`.
vec4 addDifference(const AnimationTarget& target, const vec4& base, Float4 reference, Float4 value, float t) {
    if (target.type != AnimationTarget::Type::rotation) return base + std::bit_cast<vec4>((value - reference) * t);
    const auto rotationOf = [](Float4 numbers) { return quaternionFrom(std::bit_cast<vec4>(numbers)); };
    const dquat difference = glm::conjugate(rotationOf(reference)) * rotationOf(slerp(reference, value, t));
    return numbersOf(quaternionFrom(base) * difference);
}

/// Fast path for bone rotations, which are most of a character's channels and need none of writeTarget's checks.
bool tryWriteRotation(World& world, const AnimationTarget& target, const vec4& value) {
    if (target.type != AnimationTarget::Type::rotation || !world.graph.holds(target.node)) return false;
    Transform& transform = world.graph.transforms[target.node.slot];
    if (transform.has(Transform::isAimed)) return false;
    transform.rotation = value;
    transform.set(Transform::anglesAreStale, true);
    markMoved(world, target.node.slot);
    return true;
}

size_t hashOf(const AnimationTarget& target) {
    return hashValue(std::array{target.node.slot, target.index, static_cast<uint32_t>(target.type)});
}

} // namespace

Status BoneMask::read(const World& world, Slot owner, const Element& element, Warnings& warnings) {
    for (const bool isIncluded : {false, true}) {
        FWGL_LET(names, splitList(element.text(isIncluded ? "mask" : "except")));
        if (isIncluded) isAllIncluded_ = names.empty();
        for (const std::string_view name : names) {
            Result<Slot> bone = findPart(world, owner, "bone", name);
            if (!bone && !element.isStored) return element.withLocation(bone.status());
            if (!bone) warnings.add(ErrorCode::unknownName, {element.withLocation(bone.status()).error().message});
            else if (!roots_.push({world.graph.handleOf(*bone), isIncluded})) return outOfMemory();
        }
    }
    return {};
}

/// The nearest listed ancestor decides.
bool BoneMask::includes(const Graph& graph, Handle node) const {
    for (Slot slot = graph.holds(node) ? node.slot : 0; slot; slot = graph.nodes[slot].parent) {
        const Root* root = std::ranges::find(roots_, graph.handleOf(slot), &Root::node);
        if (root != roots_.end()) return root->isIncluded;
    }
    return isAllIncluded_;
}

bool BoneMask::extendTo(const Graph& graph, const Mixer& mixer) {
    while (channels_.size() < mixer.channelCount()) {
        if (!channels_.push(includes(graph, mixer.targetOf(static_cast<uint32_t>(channels_.size())).node)))
            return false;
    }
    return true;
}

bool BoneMask::exclude(const Graph& graph, const Mixer& mixer, uint32_t channel) {
    if (!extendTo(graph, mixer)) return false;
    channels_[channel] = false;
    hasExclusions_ = true;
    return true;
}

void BoneMask::reset() {
    if (std::exchange(hasExclusions_, false)) channels_.clear();
}

Result<bool> BoneMask::includesChannel(const Graph& graph, const Mixer& mixer, uint32_t channel) {
    if (!isPartial()) return true;
    if (!extendTo(graph, mixer)) return outOfMemory();
    return channels_[channel];
}

/// 1-based, or 0 if there is no such channel.
uint32_t Mixer::numberOf(const AnimationTarget& target) const {
    return index_.find(hashOf(target), [&](uint32_t n) { return channels_[n - 1].target == target; });
}

Result<uint32_t> Mixer::channelOf(const AnimationTarget& target) {
    if (const uint32_t number = numberOf(target)) return number - 1;
    const auto number = static_cast<uint32_t>(channels_.size() + 1);
    if (!channels_.reserve(number) || !index_.add(hashOf(target), number)) return outOfMemory();
    hasShared_ |= target.isShared();
    channels_.pushReserved({.target = target});
    return number - 1;
}

Status Mixer::add(const Graph& graph, const ClipSample& sample) {
    const auto [clip, time, weight, mask, hasEnded] = sample;
    const auto clipWeight = static_cast<float>(weight);
    if (clipWeight < 1e-7F) return {};
    const bool isMasked = mask->isPartial();
    if (isMasked && !mask->extendTo(graph, *this)) return outOfMemory();
    CurveSampler sampler(*clip->curves, static_cast<float>(time));
    const Track* tracks = clip->curves->tracks.data();
    for (const auto [track, number] : clip->bindings) {
        if (isMasked && !mask->channels_[number]) continue;
        MixerChannel& channel = channels_[number];
        const Float4 value = sampler(tracks[track]);
        channel.isPlaying |= !hasEnded;
        const float before = std::exchange(channel.weight, channel.weight + clipWeight);
        store(&channel.layerValue,
              before == 0 ? value
                          : blend(channel.target, load(&channel.layerValue), value, clipWeight / channel.weight));
    }
    return {};
}

Status Mixer::acquireRest(AnimationContext& context, MixerChannel& channel) {
    Graph& graph = context.world->graph;
    if (channel.rest && context.rests.isFor(*context.world, channel.rest, channel.target)) return {};
    FWGL_TRY(releaseRest(context, channel));
    FWGL_LET(rest, context.rests.acquire(context, channel.target));
    channel.rest = rest;
    channel.edits = context.rests[rest].edits;
    if (channel.target.isShared() && graph.holds(channel.target.node))
        graph.nodes[channel.target.node.slot].hasAnimation = true;
    return {};
}

Status Mixer::blendLayer(AnimationContext& context, double weight) {
    Status status;
    for (MixerChannel& channel : channels_) {
        const float t = std::min(std::exchange(channel.weight, 0), 1.0F) * static_cast<float>(weight);
        if (t == 0) continue;
        if (!channel.rest || channel.target.isShared()) [[unlikely]] {
            // Finish the other channels even on failure, so that the next pose starts clean.
            if (Status acquired = acquireRest(context, channel); !acquired) status = std::move(acquired);
            if (!channel.rest) continue;
        }
        const bool isLayered = std::exchange(channel.isDriven, true);
        if (t > 0.999999F) {
            channel.value = channel.layerValue;
            continue;
        }
        const vec4& below = isLayered ? channel.value : context.rests[channel.rest].value;
        store(&channel.value, blend(channel.target, load(&below), load(&channel.layerValue), t));
    }
    for (const ClipSample& sample : additives_) {
        if (status) status = applyAdditive(context, sample, weight);
    }
    additives_.clear();
    return status;
}

[[gnu::noinline]] Status Mixer::applyAdditive(AnimationContext& context, const ClipSample& sample, double layerWeight) {
    const auto t = static_cast<float>(sample.weight * layerWeight);
    if (t < 1e-7F) return {};
    const Curves& curves = *sample.clip->curves;
    CurveSampler first(curves, 0);
    CurveSampler now(curves, static_cast<float>(sample.time));
    for (const auto [track, number] : sample.clip->bindings) {
        FWGL_LET(isIncluded, sample.mask->includesChannel(context.world->graph, *this, number));
        if (!isIncluded) continue;
        MixerChannel& channel = channels_[number];
        FWGL_TRY(acquireRest(context, channel));
        channel.isPlaying |= !sample.hasEnded;
        const vec4& base = std::exchange(channel.isDriven, true) ? channel.value : context.rests[channel.rest].value;
        channel.value = addDifference(channel.target, base, first(curves.tracks[track]), now(curves.tracks[track]), t);
    }
    return {};
}

Status Mixer::apply(AnimationContext& context) {
    World& world = *context.world;
    isHolding_ = false;
    for (MixerChannel& channel : channels_) {
        const bool isPlaying = std::exchange(channel.isPlaying, false);
        if (!std::exchange(channel.isDriven, false) || !channel.rest) {
            if (channel.rest) FWGL_TRY(releaseRest(context, channel));
            continue;
        }
        if (!tryWriteRotation(world, channel.target, channel.value))
            FWGL_TRY(writeTarget(context, channel.target, channel.value));
        if (isPlaying && channel.wasPlaying) [[likely]]
            continue;
        RestValues::Rest& rest = context.rests[channel.rest];
        if (std::exchange(channel.wasPlaying, isPlaying)) --rest.playing;
        if (isPlaying) ++rest.playing;
        else rest.shown = readTarget(context, channel.target);
        channel.edits = rest.edits;
        isHolding_ |= !isPlaying;
    }
    return {};
}

Status Mixer::releaseRest(AnimationContext& context, MixerChannel& channel, bool restores) {
    if (!channel.rest) return {};
    if (std::exchange(channel.wasPlaying, false)) --context.rests[channel.rest].playing;
    return context.rests.release(context, std::exchange(channel.rest, 0), channel.target, restores);
}

void Mixer::releaseShared(AnimationContext& context, Slot node) {
    const Handle handle = context.world->graph.handleOf(node);
    const auto release = [&](const AnimationTarget& target) {
        const uint32_t number = numberOf(target);
        if (!number || !channels_[number - 1].rest) return;
        MixerChannel& channel = channels_[number - 1];
        if (context.rests.isFor(*context.world, channel.rest, channel.target))
            context.rests.adoptEdit(context, channel.rest, channel.target);
        std::ignore = releaseRest(context, channel);
    };
    for (uint32_t i = 0; hasShared_ && i < allProperties().size(); ++i) {
        const Property& property = allProperties()[i];
        if (property.belongsTo(Kind::material)) release({handle, i, AnimationTarget::Type::materialProperty});
        for (size_t map = 0; property.belongsTo(Kind::texture) && map <= materialMapCount; ++map)
            release({handle, i, AnimationTarget::Type::textureProperty, static_cast<uint8_t>(map)});
    }
}

void Mixer::releaseAll(AnimationContext& context, Slot owner) {
    // A target that has been detached from the node outlives it, and so is restored.
    for (MixerChannel& channel : channels_)
        std::ignore = releaseRest(context, channel, channel.target.node.slot != owner);
}

Status Mixer::findEdits(AnimationContext& context, Buffer<uint32_t>& channels) {
    for (uint32_t i = 0; isHolding_ && i < channels_.size(); ++i) {
        const MixerChannel& channel = channels_[i];
        if (!channel.rest || channel.wasPlaying) continue;
        const bool isReached = context.rests.isFor(*context.world, channel.rest, channel.target);
        if (isReached) context.rests.adoptEdit(context, channel.rest, channel.target);
        if ((!isReached || context.rests[channel.rest].edits != channel.edits) && !channels.push(i))
            return outOfMemory();
    }
    return {};
}

Status Mixer::listRest(AnimationContext& context, Slot top, Buffer<ValueSnapshot>& snapshots) {
    const World& world = *context.world;
    for (MixerChannel& channel : channels_) {
        if (channel.rest && !context.rests.isFor(world, channel.rest, channel.target))
            FWGL_TRY(releaseRest(context, channel));
        const Handle node = channel.target.node;
        if (!channel.rest || !world.graph.holds(node)) continue;
        if (top && !channel.target.isShared() && !world.graph.isWithin(node.slot, top)) continue;
        context.rests.adoptEdit(context, channel.rest, channel.target);
        const ValueSnapshot& rest = context.rests[channel.rest].snapshot;
        if (!snapshots.push({channel.target, rest.value, rest.form})) return outOfMemory();
    }
    return {};
}

} // namespace fwgl::animation
