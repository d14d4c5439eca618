#include "formats/gltf/writer/morph_channels.hpp"

#include <set>

#include "animation/rig_additions.hpp"
#include "formats/gltf/key_conversion.hpp"

namespace fwgl::gltf {
namespace {

/// For each morph target of one mesh, its keys or null.
using Tracks = std::vector<const Keyframes*>;

/// The times at which linear keys follow all of the tracks closely.
std::set<float> timesOf(const Tracks& tracks) {
    constexpr int samplesPerCubicKey = 16;
    std::set<float> times;
    for (const Keyframes* keys : tracks) {
        for (size_t i = 0; keys && i < keys->times.size(); ++i) {
            const float time = keys->times[i];
            times.insert(time);
            if (i == 0 || keys->interpolation == Interpolation::linear) continue;
            const float interval = time - keys->times[i - 1];
            if (keys->interpolation == Interpolation::step) times.insert(time - (interval / 1000));
            for (int k = 1; k < samplesPerCubicKey && keys->interpolation == Interpolation::cubic; ++k)
                times.insert(time - (interval * static_cast<float>(k) / samplesPerCubicKey));
        }
    }
    return times;
}

Status resample(const Tracks& tracks, std::span<const float> weights, Keyframes& joined) {
    for (const float time : timesOf(tracks)) {
        if (!joined.times.push(time)) return outOfMemory();
        for (size_t i = 0; i < tracks.size(); ++i) {
            const float weight = tracks[i] ? static_cast<float>(valueAtTime(*tracks[i], time).x) : weights[i];
            if (!joined.values.push(weight)) return outOfMemory();
        }
    }
    return {};
}

Status joinTracks(const Tracks& tracks, std::span<const float> weights, Keyframes& joined) {
    const Keyframes& first = **std::ranges::find_if(tracks, [](const Keyframes* keys) { return keys != nullptr; });
    const auto isAlike = [&](const Keyframes* keys) {
        return !keys || (keys->interpolation == first.interpolation && std::ranges::equal(keys->times, first.times));
    };
    if (!std::ranges::all_of(tracks, isAlike)) return resample(tracks, weights, joined);
    joined.interpolation = first.interpolation;
    if (!joined.times.append(first.times)) return outOfMemory();
    for (size_t at = 0; at < first.values.size(); ++at) {
        const bool isTangent = first.interpolation == Interpolation::cubic && at % 3 != 1;
        for (size_t i = 0; i < tracks.size(); ++i) {
            const float unchanged = isTangent ? 0 : weights[i];
            if (!joined.values.push(tracks[i] ? tracks[i]->values[at] : unchanged)) return outOfMemory();
        }
    }
    return {};
}

/// The index of the morph target that the channel drives, if it is of that kind.
std::optional<size_t> targetOf(const Channel& channel, const Deformation& mesh) {
    if (channel.property != AnimatedProperty::named || !channel.name.starts_with(morphPrefix) || !channel.isValid() ||
        channel.keys->values.size() != channel.keys->times.size() * valuesPerKey(channel.keys->interpolation))
        return std::nullopt;
    for (size_t i = 0; i < mesh.morphWeights.size(); ++i) {
        const bool isNamed = i < mesh.morphNames.size() && !mesh.morphNames[i].empty();
        if (channel.name.substr(morphPrefix.size()) == (isNamed ? mesh.morphNames[i] : concat({i}))) return i;
    }
    return std::nullopt;
}

} // namespace

MorphChannels::MorphChannels(const Document& document) {
    for (const NodeRecord& record : document.nodes) {
        if (!record.details || !record.details->rig) continue;
        for (const Deformation& each : record.details->rig->deformations)
            deformations_[record.details->recordOf(each.part)] = &each;
    }
}

Result<Clip> MorphChannels::join(const NodeDetails& model, const Clip& clip) const {
    Clip joined{clip.name, clip.duration};
    std::map<uint32_t, Tracks> byPart;
    for (const Channel& channel : clip.channels) {
        const auto mesh = deformations_.find(model.recordOf(channel.part));
        const std::optional<size_t> target =
            mesh == deformations_.end() ? std::nullopt : targetOf(channel, *mesh->second);
        if (!target) {
            joined.channels.push_back(channel);
            continue;
        }
        Tracks& tracks = byPart[channel.part];
        tracks.resize(mesh->second->morphWeights.size());
        tracks[*target] = channel.keys.get();
    }
    for (const auto& [part, tracks] : byPart) {
        const auto keys = std::make_shared<Keyframes>();
        FWGL_TRY(joinTracks(tracks, deformations_.find(model.recordOf(part))->second->morphWeights, *keys));
        joined.channels.push_back({part, AnimatedProperty::morphWeights, keys});
    }
    return joined;
}

} // namespace fwgl::gltf
