// Reads skins, morph weights and clips. A part's index in the rig is the index of its record.
#include <numeric>
#include <set>

#include <glm/gtc/type_ptr.hpp>

#include "formats/clip_names.hpp"
#include "formats/gltf/reader/accessors.hpp"
#include "formats/gltf/reader/pointers.hpp"

namespace fwgl::gltf {
namespace {

/// What Assimp's own programs assume of a file that gives no rate.
constexpr float framesPerSecond = 25;

bool areUsable(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return isUsable(number); });
}

/// Keeps the keyframes whose times increase from 0 and whose values are finite.
void dropBadKeys(Keyframes& keys) {
    const size_t width = keys.values.size() / keys.times.size();
    size_t kept = 0;
    for (size_t i = 0; i < keys.times.size(); ++i) {
        const float time = std::max(keys.times[i], 0.0F);
        if (!areUsable({&keys.values[i * width], width})) continue;
        // Of the keyframes at or before time 0, only the last is kept.
        if (kept == 1 && time == 0) kept = 0;
        if (kept > 0 && time <= keys.times[kept - 1]) continue;
        keys.times[kept] = time;
        std::memmove(&keys.values[kept++ * width], &keys.values[i * width], width * sizeof(float));
    }
    keys.times.truncate(kept);
    keys.values.truncate(kept * width);
}

void normalizeRotations(Keyframes& keys) {
    const bool isCubic = keys.interpolation == Interpolation::cubic;
    for (size_t at = isCubic ? 4 : 0; at < keys.values.size(); at += isCubic ? 12 : 4) {
        const dvec4 given = glm::make_vec4(&keys.values[at]);
        const vec4 unit = given == dvec4(0) ? dvec4(0, 0, 0, 1) : glm::normalize(given);
        std::copy_n(&unit.x, 4, &keys.values[at]);
    }
}

class RigReader {
public:
    RigReader(File& file, const ImportMap& importMap, ModelFile& model)
        : file_(&file), importMap_(importMap), model_(&model) {}

    Status read() {
        const File& file = *file_;
        for (const cgltf_skin& skin : std::span(file->skins, file->skins_count)) FWGL_TRY(readSkin(skin));
        for (const cgltf_node& node : std::span(file->nodes, file->nodes_count)) {
            for (const uint32_t part : recordsOf(node).deformed) FWGL_TRY(readDeformation(node, part));
        }
        for (const cgltf_animation& animation : std::span(file->animations, file->animations_count))
            FWGL_TRY(readClip(animation));
        makeNamesUnique(rig_->clips);
        if (rig_->deformations.empty() && rig_->clips.empty()) return {};

        NodeDetails& details = model_->document.nodes[0].addDetails();
        details.rig = rig_;
        if (!details.parts.resize(model_->document.nodes.size())) return outOfMemory();
        std::iota(details.parts.begin(), details.parts.end(), 0U);
        return {};
    }

private:
    [[nodiscard]] const NodeRecords& recordsOf(const cgltf_node& node) const {
        return importMap_.nodes[static_cast<size_t>(&node - (*file_)->nodes)];
    }

    [[nodiscard]] size_t targetsOf(uint32_t part) const {
        return model_->document.nodes[part].mesh->morphTargetCount();
    }

    Status readSkin(const cgltf_skin& source) {
        Skin& skin = rig_->skins.emplace_back(textOf(source.name));
        FWGL_LET(numbers, readFloats(*file_, source.inverse_bind_matrices, 16));
        for (size_t i = 0; i < source.joints_count; ++i) {
            mat4 matrix(1);
            if ((i + 1) * 16 <= numbers.size() && areUsable({&numbers[i * 16], 16}))
                matrix = glm::make_mat4(&numbers[i * 16]);
            for (int k = 0; k < 4; ++k) matrix[k].w = k == 3 ? 1 : 0;
            if (!skin.joints.push(recordsOf(*source.joints[i]).node) || !skin.inverseBinds.push(matrix))
                return outOfMemory();
        }
        return {};
    }

    Status readDeformation(const cgltf_node& node, uint32_t part) {
        Deformation& deformation = rig_->deformations.emplace_back(part);
        const bool isSkinned = node.skin && !model_->document.nodes[part].mesh->influences.empty();
        if (isSkinned) deformation.skin = static_cast<uint32_t>(node.skin - (*file_)->skins) + 1;
        const auto weights = node.weights ? std::span(node.weights, node.weights_count)
                                          : std::span(node.mesh->weights, node.mesh->weights_count);
        FWGL_TRY(file_->charge(static_cast<double>(weights.size_bytes())));
        if (weights.size() == targetsOf(part) && areUsable(weights) && !deformation.morphWeights.append(weights))
            return outOfMemory();
        for (const char* name : std::span(node.mesh->target_names, node.mesh->target_names_count)) {
            FWGL_TRY(file_->charge(static_cast<double>(sizeof(std::string) + textOf(name).size())));
            deformation.morphNames.push_back(textOf(name).substr(0, limits::nameBytes));
        }
        return {};
    }

    Status readClip(const cgltf_animation& animation) {
        Clip clip{clipNameOf(**file_, animation)};
        PointerChannels pointers;
        std::set<std::pair<const cgltf_node*, cgltf_animation_path_type>> seen;
        lacksTimes_ = false;
        for (cgltf_animation_channel channel : std::span(animation.channels, animation.channels_count)) {
            if (!channel.target_node)
                FWGL_TRY(readPointer(channel, clip, pointers).within({"The clip ", quoted(clip.name)}));
            const bool hasTarget = channel.target_node && recordsOf(*channel.target_node).node &&
                                   channel.target_path != cgltf_animation_path_type_invalid;
            if (hasTarget && seen.emplace(channel.target_node, channel.target_path).second)
                FWGL_TRY(readChannel(channel, clip).within({"The clip ", quoted(clip.name)}));
        }
        FWGL_TRY(pointers.addTo(clip, *file_));
        if (lacksTimes_) {
            model_->warnings.add(ErrorCode::invalidModel,
                                 {"The clip ", quoted(clip.name), " has no usable times, so it is given ",
                                  framesPerSecond, " keys a second."});
        }
        if (!clip.channels.empty()) rig_->clips.push_back(std::move(clip));
        return {};
    }

    Status readChannel(const cgltf_animation_channel& channel, Clip& clip) {
        const auto property = static_cast<AnimatedProperty>(channel.target_path - 1);
        const NodeRecords& imported = recordsOf(*channel.target_node);
        FWGL_LET(keys, readKeys(*channel.sampler, property, widthOf(property)));
        const size_t perKey = valuesPerKey(keys->interpolation);
        const bool isMorph = property == AnimatedProperty::morphWeights;
        for (const uint32_t part : isMorph ? imported.deformed : std::vector{imported.node}) {
            const size_t width = isMorph ? targetsOf(part) : widthOf(property);
            if (keys->times.empty() || width == 0) continue;
            if (keys->values.size() != uint64_t{keys->times.size()} * perKey * width) return mismatch();
            FWGL_TRY(file_->charge(sizeof(Channel)));
            clip.channels.push_back({part, property, keys});
            clip.duration = std::max(clip.duration, keys->times.back());
        }
        return {};
    }

    /// A pointer to a node's transform or weights is rewritten as an ordinary channel, for the caller to read.
    Status readPointer(cgltf_animation_channel& channel, const Clip& clip, PointerChannels& pointers) {
        FWGL_TRY(file_->charge(static_cast<double>(model_->document.nodes.size() + (*file_)->nodes_count)));
        const AnimationPointer pointer = resolvePointer(*file_, channel, importMap_, model_->document);
        channel.target_node = pointer.node;
        channel.target_path = pointer.path;
        if (pointer.text.empty() || pointer.hasNoEffect || pointer.path != cgltf_animation_path_type_invalid) return {};
        if (pointer.targets.empty()) {
            model_->warnings.add(ErrorCode::unsupportedFormat,
                                 {"The clip ", quoted(clip.name), " plays without moving ", quoted(pointer.text), "."});
            return {};
        }
        FWGL_LET(keys, readKeys(*channel.sampler, AnimatedProperty::named, pointer.width));
        pointers.add(pointer, keys);
        return file_->charge(static_cast<double>(pointer.targets.size() * sizeof(PointerTarget)));
    }

    static Status mismatch() { return invalidGltf({"A channel's times and values do not match in number."}); }

    Result<std::shared_ptr<Keyframes>> readKeys(const cgltf_animation_sampler& sampler, AnimatedProperty property,
                                                size_t width) {
        FWGL_LET(times, readFloats(*file_, sampler.input, 1));
        FWGL_LET(values, readFloats(*file_, sampler.output, width));
        auto keys = std::make_shared<Keyframes>(static_cast<Interpolation>(sampler.interpolation), std::move(times),
                                                std::move(values));
        if (keys->times.empty()) return keys;
        const size_t perKey = width * valuesPerKey(keys->interpolation);
        if (keys->values.empty() || keys->values.size() % (uint64_t{keys->times.size()} * perKey) != 0)
            return mismatch();
        if (!areUsable(keys->times)) {
            lacksTimes_ = true;
            for (size_t i = 0; i < keys->times.size(); ++i) keys->times[i] = static_cast<float>(i) / framesPerSecond;
        }
        dropBadKeys(*keys);
        if (property == AnimatedProperty::quaternion) normalizeRotations(*keys);
        if (keys->times.size() == 1 && keys->interpolation == Interpolation::cubic) holdOnlyKey(*keys);
        return keys;
    }

    /// A spline needs two keys.
    static void holdOnlyKey(Keyframes& keys) {
        const size_t width = keys.values.size() / 3;
        std::copy_n(&keys.values[width], width, keys.values.begin());
        keys.values.truncate(width);
        keys.interpolation = Interpolation::step;
    }

    File* file_;
    ImportMap importMap_;
    ModelFile* model_;
    std::shared_ptr<Rig> rig_ = std::make_shared<Rig>();
    bool lacksTimes_ = false;
};

} // namespace

Status readRig(File& file, const ImportMap& importMap, ModelFile& model) {
    return RigReader(file, importMap, model).read();
}

} // namespace fwgl::gltf
