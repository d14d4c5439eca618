#include "formats/gltf/reader/pointers.hpp"

#include "core/color_space.hpp"
#include "scene/assets/material.hpp"

namespace fwgl::gltf {
namespace {

/// Takes `list`, a number below `count` and a slash from the path's start.
std::optional<size_t> takeItem(std::string_view& path, std::string_view list, size_t count) {
    const size_t slash = path.find('/', list.size());
    if (!path.starts_with(list) || slash == std::string_view::npos) return std::nullopt;
    const std::optional<size_t> index = parseIndex(path.substr(list.size(), slash - list.size()), count);
    if (index) path.remove_prefix(slash + 1);
    return index;
}

/// As for the base colour at rest, the alpha mode decides which property the alpha goes to.
void pointAtBaseColor(const MaterialBinding& binding, uint32_t part, bool isFirst, AnimationPointer& pointer) {
    const Settings& settings = binding.material->settings;
    const bool isMask = settings.is("alphaMode", AlphaMode::mask);
    if (!binding.texture) pointer.properties.push_back({part, "color", 0, 3, 1, true});
    if (!isFirst) return;
    if (binding.texture) pointer.properties.push_back({part, "material.tint", 0, isMask ? 4U : 3U, 1, true});
    else if (isMask) pointer.properties.push_back({.part = part, .name = "material.tint", .first = 3, .isAlpha = true});
    if (!isMask && !settings.is("alphaMode", AlphaMode::opaque))
        pointer.properties.push_back({part, "material.opacity", 3});
}

void pointAtMaterial(std::string_view path, const MaterialBinding& binding, const Document& document,
                     AnimationPointer& pointer) {
    const bool isColor = path == "pbrMetallicRoughness/baseColorFactor";
    const int other = indexOfWord("emissiveFactor pbrMetallicRoughness/metallicFactor "
                                  "pbrMetallicRoughness/roughnessFactor alphaCutoff "
                                  "extensions/KHR_materials_emissive_strength/emissiveStrength",
                                  path);
    static constexpr std::array names = {"material.emissive", "material.metallic", "material.roughness",
                                         "material.alphaCutoff", "material.emissiveStrength"};
    if (isColor || other == 0) pointer.width = isColor ? 4 : 3;
    pointer.hasNoEffect = other == 0 && binding.material->settings.is("model", ShadingModel::unlit);
    if (pointer.hasNoEffect) return;
    for (uint32_t part = 0; part < document.nodes.size(); ++part) {
        if (document.nodes[part].material != binding.material) continue;
        // The colour belongs to each object. The rest belongs to the shared material, so one object's channel is
        // enough.
        const bool isFirst = pointer.properties.empty();
        if (isColor) pointAtBaseColor(binding, part, isFirst, pointer);
        if (other >= 0 && isFirst)
            pointer.properties.push_back({part, names[static_cast<size_t>(other)], 0, pointer.width, 1, other == 0});
    }
}

/// The light's initial intensity is multiplied into its colour.
void pointAtLight(std::string_view path, const cgltf_light& light, uint32_t part, AnimationPointer& pointer) {
    if (path == "color") {
        pointer.width = 3;
        for (const char* name : {"diffuse", "specular"})
            pointer.properties.push_back({part, name, 0, 3, intensityInColor(light) / std::numbers::pi});
    }
    if (path == "intensity") pointer.properties.push_back({part, "intensity", 0, 1, 1 / intensityInColor(light)});
    if (path == "range") pointer.properties.push_back({part, "range"});
    if (path == "spot/outerConeAngle") pointer.properties.push_back({part, "angle", 0, 1, 1 / radiansPerDegree});
}

void pointAtCamera(std::string_view path, uint32_t part, AnimationPointer& pointer) {
    if (path == "perspective/yfov") pointer.properties.push_back({part, "fov", 0, 1, 1 / radiansPerDegree});
    if (path == "perspective/aspectRatio") pointer.properties.push_back({part, "aspect"});
    if (path == "orthographic/ymag") pointer.properties.push_back({part, "viewHeight", 0, 1, 2});
    if (path.ends_with("/znear")) pointer.properties.push_back({part, "near"});
    if (path.ends_with("/zfar")) pointer.properties.push_back({part, "far"});
}

} // namespace

std::string pointerIn(const cgltf_animation_channel& channel) {
    const std::string_view pointer = extensionOf(channel, "KHR_animation_pointer")["pointer"].string();
    return textOf(std::string(pointer.substr(0, limits::nameBytes)).c_str());
}

AnimationPointer resolvePointer(const File& file, const cgltf_animation_channel& channel, const ImportMap& importMap,
                                const Document& document) {
    AnimationPointer pointer{pointerIn(channel)};
    std::string_view path = pointer.text;
    if (const auto node = takeItem(path, "/nodes/", file->nodes_count)) {
        pointer.node = &file->nodes[*node];
        pointer.path =
            static_cast<cgltf_animation_path_type>(indexOfWord("translation rotation scale weights", path) + 1);
    } else if (const auto material = takeItem(path, "/materials/", file->materials_count)) {
        pointAtMaterial(path, importMap.bindings[*material], document, pointer);
    }
    const auto light = takeItem(path, "/extensions/KHR_lights_punctual/lights/", file->lights_count);
    const auto camera = takeItem(path, "/cameras/", file->cameras_count);
    for (size_t i = 0; i < file->nodes_count && (light || camera); ++i) {
        const cgltf_node& node = file->nodes[i];
        const NodeRecords& imported = importMap.nodes[i];
        if (light && imported.light && node.light == &file->lights[*light])
            pointAtLight(path, *node.light, imported.light, pointer);
        if (camera && imported.camera && node.camera == &file->cameras[*camera])
            pointAtCamera(path, imported.camera, pointer);
    }
    return pointer;
}

Result<std::shared_ptr<Keyframes>> keysFor(const PointerTarget& property, const Keyframes& keys, size_t width) {
    auto made = std::make_shared<Keyframes>(keys.interpolation);
    const size_t count = keys.values.size() / width;
    const bool isColor = property.count > 1 || property.isAlpha;
    if (!made->times.append(keys.times) || !made->values.reserve(count * (isColor ? 4 : 1))) return outOfMemory();
    for (size_t i = 0; i < count; ++i) {
        const bool isTangent = keys.interpolation == Interpolation::cubic && i % 3 != 1;
        const float unchanging = isTangent ? 0 : 1;
        for (int k = 0; property.isAlpha && k < 3; ++k) made->values.pushReserved(unchanging);
        for (size_t k = property.first; k < property.first + property.count; ++k) {
            double number = keys.values[(i * width) + k] * property.factor;
            if (property.encodesSrgb && !isTangent && k < 3) number = toSrgb(number);
            made->values.pushReserved(static_cast<float>(std::clamp(number, -largestNumber / 2, largestNumber / 2)));
        }
        if (property.count == 3) made->values.pushReserved(unchanging);
    }
    return made;
}

} // namespace fwgl::gltf
