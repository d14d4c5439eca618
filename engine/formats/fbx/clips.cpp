#include "formats/fbx/clips.hpp"

#include "formats/clip_names.hpp"

namespace fwgl::fbx {
namespace {

/// Curves and Euler angles are sampled this often, unless their own keys are as close as a film's frames.
constexpr double samplesPerSecond = 60;

Result<Clip> bake(File& file, const Take& take, const ImportMap& imported, Warnings& warnings, std::string name) {
    ufbx_bake_opts options{};
    options.temp_allocator = options.result_allocator = file.allocator();
    options.resample_rate = samplesPerSecond;
    options.key_reduction_enabled = true;
    options.bake_transform_props =
        std::ranges::any_of(take.nodes, [&](const auto& each) { return imported.nodes[each.first].keys.isByProperty; });
    ufbx_error error{};
    const std::unique_ptr<ufbx_baked_anim, decltype(&ufbx_free_baked_anim)> baked(
        ufbx_bake_anim(file.scene(), take.stack->anim, &options, &error), ufbx_free_baked_anim);
    if (!baked) return explain(error);
    FWGL_TRY(file.charge(static_cast<double>(baked->metadata.result_memory_used)));
    Baking baking{&file, &imported, &take, baked.get(), {std::move(name), static_cast<float>(take.end - take.start)}};
    FWGL_TRY(addTransformChannels(baking));
    FWGL_TRY(addPropertyChannels(baking, warnings));
    return std::move(baking.clip);
}

} // namespace

const ufbx_baked_prop* Baking::find(const ufbx_element& element, std::string_view name) const {
    const ufbx_baked_element* found = ufbx_find_baked_element_by_element_id(baked, element.element_id);
    for (size_t i = 0; found && i < found->props.count; ++i) {
        if (textOf(found->props[i].name) == name && found->props[i].keys.count > 0) return &found->props[i];
    }
    return nullptr;
}

Status Baking::add(uint32_t part, AnimatedProperty property, const Track& track) {
    FWGL_LET(keys, keyframesOf(*file, track, *take, widthOf(property)));
    clip.channels.push_back({part, property, keys});
    return {};
}

Result<std::vector<Clip>> readClips(File& file, const Takes& takes, const ImportMap& imported, Warnings& warnings) {
    std::vector<Clip> clips;
    for (const Take& take : takes.list) {
        const std::string name = idOf(take.stack->name);
        FWGL_LET(clip, bake(file, take, imported, warnings, name.empty() ? concat({"clip", clips.size() + 1}) : name));
        if (!clip.channels.empty()) clips.push_back(std::move(clip));
    }
    makeNamesUnique(clips);
    return clips;
}

} // namespace fwgl::fbx
