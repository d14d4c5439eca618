#include "formats/gltf/reader/pointers.hpp"

#include "formats/gltf/texture_transform.hpp"

namespace fwgl::gltf {
namespace {

/// Each converted key is charged to the file's budget as this much, which bounds the running time too.
constexpr double bytesPerKey = 256;

/// Takes `list`, a number below `count` and a slash from the path's start.
std::optional<size_t> takeItem(std::string_view& path, std::string_view list, size_t count) {
    const size_t slash = path.find('/', list.size());
    if (!path.starts_with(list) || slash == std::string_view::npos) return std::nullopt;
    const std::optional<size_t> index = parseIndex(path.substr(list.size(), slash - list.size()), count);
    if (index) path.remove_prefix(slash + 1);
    return index;
}

/// glTF interpolates colours in linear space and the engine in sRGB, so keys are added until the two differ by under
/// half an 8-bit step.
KeyConversion colorConversion(double max, bool keepsAlpha) {
    const auto convert = [](const KeyInputs& in) {
        const dvec4 linear = glm::clamp(in[0], in[2], in[1]);
        return dvec4(encodeSrgb(linear.r), encodeSrgb(linear.g), encodeSrgb(linear.b), linear.a);
    };
    return {convert, 4, {dvec4(0), dvec4(max, max, max, 1), dvec4(0, 0, 0, keepsAlpha ? 0 : 1)}, {}, 1, 0.5 / 255};
}

/// Resolves a path within one material.
class MaterialPointer {
public:
    MaterialPointer(const MaterialBinding& binding, const Document& document, AnimationPointer& pointer)
        : binding_(&binding), pointer_(&pointer) {
        for (uint32_t part = 0; part < document.nodes.size(); ++part) {
            if (document.nodes[part].material == binding.material) parts_.push_back(part);
        }
    }

    void resolve(std::string_view path) {
        if (parts_.empty()) return;
        // Beside specular-glossiness, the core model is only a fallback.
        pointer_->hasNoEffect =
            binding_->workflow == Workflow::specularGlossiness && path.starts_with("pbrMetallicRoughness/");
        if (path == baseColorPath(binding_->workflow)) addBaseColor();
        for (const MaterialFactor& factor : materialFactors()) {
            if (path.ends_with(factor.path) && path == factor.fullPath()) addFactor(factor);
        }
        const size_t end = path.find(transformPath);
        if (end == std::string_view::npos) return;
        const std::string_view info = path.substr(0, end);
        const std::string_view member = path.substr(end + transformPath.size());
        if (info == baseTexturePath(binding_->workflow)) addTransform(binding_->texture.get(), "texture.", member);
        const auto& maps = binding_->material->maps;
        for (const MaterialTexture& each : materialTextures()) {
            if (each.map < maps.size() && info == each.fullPath() && each.appliesTo(binding_->workflow))
                addTransform(maps[each.map].get(), concat({"material.", each.name, "."}), member);
        }
    }

private:
    /// Parts share the material and its textures, so one part's channel is enough.
    void add(std::string name, const KeyConversion& conversion, size_t input = 0) {
        pointer_->targets.push_back({parts_[0], std::move(name), conversion, input});
    }

    /// As for the base colour at rest, the alpha mode decides which property the alpha goes to.
    void addBaseColor() {
        pointer_->width = 4;
        const Settings& settings = binding_->material->settings;
        const bool isMask = settings.is("alphaMode", AlphaMode::mask);
        for (size_t i = 0; !binding_->texture && i < parts_.size(); ++i)
            pointer_->targets.push_back({parts_[i], "color", colorConversion(1, false)});
        if (binding_->texture) add("material.tint", colorConversion(1, isMask));
        else if (isMask) add("material.tint", {multiplyAdd, 4, {dvec4(0), dvec4(0, 0, 0, 1), dvec4(1, 1, 1, 0)}});
        if (!isMask && !settings.is("alphaMode", AlphaMode::opaque))
            add("material.opacity", {[](const KeyInputs& in) { return dvec4(in[0].a); }});
    }

    void addFactor(const MaterialFactor& factor) {
        using enum MaterialFactor::Type;
        pointer_->width = factor.width();
        pointer_->hasNoEffect = !factor.appliesTo(binding_->workflow);
        KeyConversion conversion = KeyConversion::scaled(factor.type == angle ? 1 / radiansPerDegree : 1);
        if (factor.type == color) conversion = colorConversion(factor.max, false);
        if (factor.type == x || factor.type == y) {
            const dvec4 pair = binding_->material->settings.find(factor.name).value_or(dvec4(0));
            conversion = {[](const KeyInputs& in) { return dvec4(in[0].x, in[1].x, 0, 0); },
                          2,
                          {dvec4(pair.x), dvec4(pair.y), dvec4(0)}};
        }
        add(concat({"material.", factor.name}), conversion, factor.type == y ? 1 : 0);
    }

    /// The engine's offset depends on all three members, since it tiles and rotates about other points.
    void addTransform(const TextureRecord* texture, const std::string& prefix, std::string_view member) {
        const int input = indexOfWord("offset rotation scale", member);
        if (!texture || input < 0) return;
        pointer_->width = input == 1 ? 1 : 2;
        const dvec4 tiling = texture->settings.find("tiling").value_or(dvec4(1));
        const double rotation = texture->settings.number("rotation");
        const dvec2 offset = offsetToGltf(texture->settings.find("offset").value_or(dvec4(0)), tiling, rotation);
        const auto convert = [](const KeyInputs& in) {
            return dvec4(offsetFromGltf(in[0], in[2], -in[1].x / radiansPerDegree), 0, 0);
        };
        add(prefix + "offset", {convert, 2, {dvec4(offset, 0, 0), dvec4(-rotation * radiansPerDegree), tiling}, {}, 2},
            static_cast<size_t>(input));
        if (input == 1) add(prefix + "rotation", KeyConversion::scaled(-1 / radiansPerDegree));
        if (input == 2) add(prefix + "tiling", KeyConversion::scaled(1, 2));
    }

    const MaterialBinding* binding_;
    AnimationPointer* pointer_;
    std::vector<uint32_t> parts_;
};

void addScaled(AnimationPointer& pointer, uint32_t part, const char* name, double factor = 1) {
    pointer.targets.push_back({part, name, KeyConversion::scaled(factor)});
}

/// The light's initial intensity is multiplied into its colour.
void pointAtLight(std::string_view path, const cgltf_light& light, uint32_t part, AnimationPointer& pointer) {
    if (path == "color") {
        pointer.width = 3;
        const dvec4 strength(dvec3(intensityInColor(light) / std::numbers::pi), 0);
        for (const char* name : {"diffuse", "specular"})
            pointer.targets.push_back({part, name, {multiplyAdd, 4, {dvec4(0), strength, dvec4(0, 0, 0, 1)}}});
    }
    if (path == "intensity") addScaled(pointer, part, "intensity", 1 / intensityInColor(light));
    if (path == "range") addScaled(pointer, part, "range");
    const int cone = indexOfWord("spot/innerConeAngle spot/outerConeAngle", path);
    if (cone < 0) return;
    if (cone == 1) addScaled(pointer, part, "angle", 1 / radiansPerDegree);
    const auto softness = [](const KeyInputs& in) { return dvec4(1 - (in[0].x / std::max(in[1].x, 1e-3))); };
    const dvec4 inner(std::clamp(light.spot_inner_cone_angle, 0.0F, 2.0F));
    const dvec4 outer(std::clamp(light.spot_outer_cone_angle, 0.0F, 2.0F));
    pointer.targets.push_back({part,
                               "softness",
                               {softness, 1, {inner, outer, dvec4(0)}, {}, 2},
                               static_cast<size_t>(cone),
                               cone == 1 && inner.x == 0});
}

void pointAtCamera(std::string_view path, uint32_t part, AnimationPointer& pointer) {
    if (path == "perspective/yfov") addScaled(pointer, part, "fov", 1 / radiansPerDegree);
    if (path == "perspective/aspectRatio") addScaled(pointer, part, "aspect");
    if (path == "orthographic/ymag") addScaled(pointer, part, "viewHeight", 2);
    if (path.ends_with("/znear")) addScaled(pointer, part, "near");
    if (path.ends_with("/zfar")) addScaled(pointer, part, "far");
}

void pointAtNode(std::string_view path, uint32_t part, AnimationPointer& pointer) {
    pointer.path = static_cast<cgltf_animation_path_type>(indexOfWord("translation rotation scale weights", path) + 1);
    if (path != "extensions/KHR_node_visibility/visible") return;
    // The node may be in another of the file's scenes.
    pointer.hasNoEffect = part == 0;
    const auto isVisible = [](const KeyInputs& in) { return dvec4(in[0].x != 0 ? 1 : 0); };
    pointer.targets.push_back({part, "visible", {.convert = isVisible, .curved = 1}});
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
        pointAtNode(path, importMap.nodes[*node].node, pointer);
    } else if (const auto material = takeItem(path, "/materials/", file->materials_count)) {
        MaterialPointer(importMap.bindings[*material], document, pointer).resolve(path);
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

void PointerChannels::add(const AnimationPointer& pointer, const std::shared_ptr<Keyframes>& keys) {
    if (!keys->isValid()) return;
    keys_.push_back(keys);
    for (const PointerTarget& target : pointer.targets) {
        PointerTarget& known = targets_.try_emplace(concat({target.part, " ", target.name}), target).first->second;
        known.conversion.keys[target.input] = keys.get();
        known.isPassive = known.isPassive && target.isPassive;
    }
}

Status PointerChannels::addTo(Clip& clip, File& file) const {
    // Each part with a material has a channel for its colour, and they share their keys.
    std::map<const Keyframes*, std::shared_ptr<Keyframes>> colors;
    for (const auto& [key, target] : targets_) {
        if (target.isPassive) continue;
        std::shared_ptr<Keyframes> own;
        std::shared_ptr<Keyframes>& keys = target.name == "color" ? colors[target.conversion.keys[0]] : own;
        if (!keys) {
            FWGL_LET(converted, convertKeys(target.conversion));
            FWGL_TRY(file.charge(static_cast<double>(converted.times.size()) * bytesPerKey));
            keys = std::make_shared<Keyframes>(std::move(converted));
        }
        FWGL_TRY(file.charge(static_cast<double>(keys->values.bytes().size())));
        clip.duration = std::max(clip.duration, keys->times.back());
        clip.channels.push_back({target.part, AnimatedProperty::named, keys, target.name});
    }
    return {};
}

} // namespace fwgl::gltf
