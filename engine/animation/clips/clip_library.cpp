#include "animation/clips/clip_library.hpp"

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"

namespace fwgl::animation {
namespace {

/// Nothing if the node lacks the property.
std::optional<AnimationTarget> targetOf(AnimationContext& context, Handle node, const Channel& channel,
                                        uint32_t morph) {
    if (!context.world->graph.holds(node)) return std::nullopt;
    if (channel.property < AnimatedProperty::morphWeights)
        return AnimationTarget{node, 0, static_cast<AnimationTarget::Type>(channel.property)};
    if (channel.property == AnimatedProperty::named) {
        Result<PropertyBinding> binding = findPropertyBinding(context, node.slot, channel.name);
        return binding && binding->trackType == TrackType::numeric ? std::optional(binding->targets[0]) : std::nullopt;
    }
    const Deformer* deformer = context.deformers.find(node.slot);
    if (!deformer || morph >= deformer->weights.size()) return std::nullopt;
    return AnimationTarget{node, morph, AnimationTarget::Type::morph};
}

Status bindTrack(Mixer& mixer, const AnimationTarget& target, size_t track, BoundClip& clip) {
    FWGL_LET(channel, mixer.channelOf(target));
    return clip.bindings.push({static_cast<uint32_t>(track), channel}) ? Status() : outOfMemory();
}

Status readTracks(AnimationContext& context, Mixer& mixer, Slot owner, const Element& element, BoundClip& clip,
                  Warnings& warnings) {
    const auto curves = std::make_shared<Curves>();
    clip.curves = curves;
    clip.isDeclared = true;
    for (const Element& track : element.children) {
        if (!track.is("track")) continue;
        Result<PropertyBinding> binding = readTrack(context, owner, track, *curves, warnings);
        if (!binding && binding.error().code == ErrorCode::unknownName && element.isStored) {
            warnings.add(ErrorCode::unknownName, {binding.error().message});
            // Keep the duration that the clip had while the node existed.
            FWGL_LET(end, endOfTrack(track));
            clip.duration = std::max(clip.duration, end);
            continue;
        }
        if (!binding) return binding.status();
        for (const AnimationTarget& target : binding->targets)
            FWGL_TRY(bindTrack(mixer, target, curves->tracks.size() - 1, clip));
        clip.duration = std::max<double>(clip.duration, curves->times.back());
    }
    return {};
}

Status readEvent(const Element& element, BoundClip& clip, Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    double time = 0;
    FWGL_TRY(readAttribute(element, schema::event::time, time));
    if (time > clip.duration + 1e-6)
        return element.withLocation(
            invalid({"Its time of ", time, " is after the clip's end, at ", static_cast<float>(clip.duration), "."}));
    return clip.markers.add(time, element.text("name"));
}

} // namespace

uint32_t ClipLibrary::numberOf(std::string_view name) const {
    return index_.find(hashText(name), [&](uint32_t n) { return clips_[n - 1].clip->name == name; });
}

std::shared_ptr<BoundClip> ClipLibrary::bound(std::string_view name) const {
    const uint32_t number = numberOf(name);
    return number ? clips_[number - 1].clip : nullptr;
}

Status ClipLibrary::keep(std::shared_ptr<BoundClip> clip, bool isInModel) {
    if (!hasRoomFor(growthOf(clips_)) || !index_.add(hashText(clip->name), static_cast<uint32_t>(clips_.size() + 1)))
        return outOfMemory();
    clips_.push_back({std::move(clip), isInModel});
    return {};
}

const Clip* ClipLibrary::inModel(std::string_view name) const {
    if (!rig) return nullptr;
    const auto found = std::ranges::find(rig->clips, name, &Clip::name);
    return found == rig->clips.end() ? nullptr : &*found;
}

Result<std::shared_ptr<BoundClip>> ClipLibrary::bind(AnimationContext& context, Mixer& mixer, const Clip& clip,
                                                     std::span<const Handle> nodes) {
    FWGL_LET(curves, curvesOf(clip));
    const auto made = std::make_shared<BoundClip>(clip.name, durationOf(clip), curves);
    for (size_t i = 0; i < curves->tracks.size(); ++i) {
        const Channel& channel = clip.channels[curves->tracks[i].channel];
        const Handle node = channel.part < nodes.size() ? nodes[channel.part] : Handle();
        if (const auto target = targetOf(context, node, channel, curves->tracks[i].morph))
            FWGL_TRY(bindTrack(mixer, *target, i, *made));
    }
    for (const ClipEvent& event : clip.events) {
        if (isUsable(event.time) && event.time >= 0 && !event.name.empty())
            FWGL_TRY(made->markers.add(event.time, event.name));
    }
    return made;
}

Status ClipLibrary::extend(AnimationContext& context, Mixer& mixer, const ClipBatch& batch) {
    FWGL_LET(extended, extendRig(*context.world, rig, parts, batch));
    std::vector<std::shared_ptr<BoundClip>> replacements;
    for (const Clip& clip : batch.clips) {
        if (!has(clip.name)) continue;
        FWGL_LET(made, bind(context, mixer, clip, batch.parts));
        if (!hasRoomFor(growthOf(replacements))) return outOfMemory();
        replacements.push_back(made);
    }
    for (const auto& replacement : replacements) {
        Entry& entry = clips_[numberOf(replacement->name) - 1];
        *entry.clip = std::move(*replacement);
        entry.isInModel = true;
    }
    rig = extended.rig;
    parts = std::move(extended.parts);
    return {};
}

Result<std::shared_ptr<const BoundClip>> ClipLibrary::find(AnimationContext& context, Mixer& mixer,
                                                           std::string_view name) {
    if (name.empty() && rig && !rig->clips.empty()) name = rig->clips[0].name;
    else if (name.empty() && !clips_.empty()) name = clips_[0].clip->name;
    if (std::shared_ptr<const BoundClip> clip = bound(name)) return clip;
    const Clip* clip = inModel(name);
    if (!clip) {
        NameList names;
        forEach([&](std::string_view own, double) { names.add(own); });
        return names.notFound("clip", name);
    }
    FWGL_LET(made, bind(context, mixer, *clip, parts));
    FWGL_TRY(keep(made, true));
    return std::shared_ptr<const BoundClip>(made);
}

Result<const BoundClip*> ClipLibrary::add(AnimationContext& context, Mixer& mixer, Slot owner, const Element& element,
                                          Warnings& warnings) {
    FWGL_TRY(checkElement(element, warnings));
    const std::string_view name = element.text("name");
    if (name.size() > limits::nameBytes) return element.withLocation(invalid({"Its name is too long."}));
    const auto clip = std::make_shared<BoundClip>(std::string(name));
    if (element.child("track")) {
        FWGL_TRY(readTracks(context, mixer, owner, element, *clip, warnings));
    } else {
        auto found = find(context, mixer, name);
        if (!found)
            return element.withLocation(
                found.status().within({"It has no track, so it must name a clip to add events to"}));
        const BoundClip& original = **found;
        *clip = {original.name, original.duration, original.curves, {}, original.markers, original.isDeclared};
        if (!clip->bindings.append(original.bindings)) return outOfMemory();
    }
    FWGL_TRY(readAttribute(element, schema::clip::duration, clip->duration));
    for (const Element& event : element.children) {
        if (event.is("event")) FWGL_TRY(readEvent(event, *clip, warnings));
    }
    if (const std::shared_ptr<BoundClip> same = bound(name)) return &(*same = std::move(*clip));
    FWGL_TRY(keep(clip, inModel(name) != nullptr));
    return clip.get();
}

} // namespace fwgl::animation
