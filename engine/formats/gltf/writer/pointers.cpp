#include "formats/gltf/writer/pointers.hpp"

#include "formats/gltf/key_conversion.hpp"
#include "formats/gltf/texture_transform.hpp"
#include "formats/gltf/writer/materials.hpp"
#include "scene/components/kind_data.hpp"

namespace fwgl::gltf {
namespace {

/// In linear light. Colours that were read from glTF are within it, and so get no further keys.
constexpr double colorTolerance = 0.01;

double peakOf(const dvec4& color) { return std::max({color.r, color.g, color.b, 1e-9}); }

/// A scalar property that differs between the engine and glTF only by a factor.
struct ScalarProperty {
    std::string_view name;
    std::string_view path;
    double factor = 1;
};

constexpr std::array lightScalars = {ScalarProperty{"range", "range"},
                                     ScalarProperty{"angle", "spot/outerConeAngle", radiansPerDegree}};
constexpr std::array perspectiveScalars = {ScalarProperty{"fov", "yfov", radiansPerDegree},
                                           ScalarProperty{"aspect", "aspectRatio"}, ScalarProperty{"near", "znear"},
                                           ScalarProperty{"far", "zfar"}};
constexpr std::array orthographicScalars = {ScalarProperty{"viewHeight", "ymag", 0.5}, ScalarProperty{"near", "znear"},
                                            ScalarProperty{"far", "zfar"}};

/// Those of a node that can be written. A glTF light has one colour, which is the diffuse one.
constexpr std::string_view nodeProperties =
    "visible color diffuse specular intensity range angle softness fov aspect viewHeight near far";

/// One clip's keys for one node, material or texture, by property.
using Tracks = std::map<std::string_view, const Keyframes*>;

const Keyframes* find(const Tracks& tracks, std::string_view name) {
    const auto found = tracks.find(name);
    return found == tracks.end() ? nullptr : found->second;
}

bool canWrite(const NodeRecord& node, std::string_view channel) {
    const AssetProperty property = AssetProperty::of(node, channel);
    if (!property.asset) return indexOfWord(nodeProperties, channel) >= 0;
    if (property.asset != node.material.get()) return indexOfWord("offset rotation tiling", property.name) >= 0;
    return indexOfWord("tint opacity", property.name) >= 0 ||
           std::ranges::any_of(materialFactors(),
                               [&](const MaterialFactor& each) { return property.name == each.name; });
}

KeyConversion conversionOf(const MaterialFactor& factor) {
    using enum MaterialFactor::Type;
    if (factor.type == y) return {[](const KeyInputs& in) { return dvec4(in[0].y); }};
    if (factor.type != color) return KeyConversion::scaled(factor.type == angle ? radiansPerDegree : 1);
    const auto convert = [](const KeyInputs& in) {
        const dvec4 srgb = glm::min(in[0], in[1]);
        return dvec4(decodeSrgb(srgb.r), decodeSrgb(srgb.g), decodeSrgb(srgb.b), 0);
    };
    return {convert, 3, {dvec4(0), dvec4(factor.max), dvec4(0)}, {}, 1, colorTolerance};
}

class PointerWriter {
public:
    PointerWriter(GlbBuilder& output, AnimatedAssets& animated) : output_(&output), animated_(&animated) {}

    std::map<std::string, json::Object> samplers;

    void addTrack(const NodeRecord& node, const Channel& channel) {
        const AssetProperty property = AssetProperty::of(node, channel.name);
        if (property.asset) tracks_[property.asset].emplace(property.name, channel.keys.get());
        else tracks_[&node].emplace(channel.name, channel.keys.get());
    }

    /// Adds all that the tracks do to the node, and to the material and textures that it may share with others.
    Status addNode(const NodeRecord& node, const WrittenNode& written) {
        const Tracks& own = tracksOf(&node);
        if (const Keyframes* keys = find(own, "visible")) addVisibility(written.moved, *keys);
        if (written.light) FWGL_TRY(addLight(node.settings, *written.light, written.lightScale, own));
        if (written.camera) FWGL_TRY(addCamera(node.settings, *written.camera, own));
        if (!written.mesh) return {};
        FWGL_TRY(addBaseColor(node, written.material));
        FWGL_TRY(addTexture(node.texture.get()));
        if (!node.material) return {};
        for (const auto& map : node.material->maps) FWGL_TRY(addTexture(map.get()));
        return addMaterial(*node.material);
    }

private:
    const Tracks& tracksOf(const void* owner) const {
        const auto found = tracks_.find(owner);
        return found == tracks_.end() ? none_ : found->second;
    }

    /// Does nothing if no input is animated, or the pointer has a channel already.
    Status add(const std::string& pointer, KeyConversion conversion, const std::array<const Keyframes*, 3>& keys) {
        conversion.keys = keys;
        if (!conversion.isAnimated() || samplers.contains(pointer)) return {};
        FWGL_LET(converted, convertKeys(conversion));
        samplers[pointer] = writeSampler(*output_, converted, conversion.width);
        return {};
    }

    Status addScalars(const std::string& base, std::span<const ScalarProperty> properties, const Tracks& tracks) {
        for (const auto& [name, path, factor] : properties)
            FWGL_TRY(add(concat({base, path}), KeyConversion::scaled(factor), {find(tracks, name)}));
        return {};
    }

    /// glTF's booleans are bytes, and always step.
    void addVisibility(size_t node, const Keyframes& keys) {
        const size_t perKey = valuesPerKey(keys.interpolation);
        std::vector<std::byte> flags;
        flags.reserve(keys.times.size());
        for (size_t i = 0; i < keys.times.size(); ++i)
            flags.push_back(static_cast<std::byte>(valueAt(keys, (i * perKey) + (perKey / 2)).x > 0.5));
        samplers[concat({"/nodes/", node, "/extensions/KHR_node_visibility/visible"})]
            .add("input", output_->addAccessor(keys.times.bytes(), {.hasBounds = true}))
            .add("output", output_->addAccessor(flags, {1, ComponentType::uint8}))
            .addText("interpolation", "STEP");
    }

    Status addMaterial(const MaterialRecord& material) {
        for (const auto& [name, keys] : tracksOf(&material)) {
            const AnimatedAssets::Pointers* pointers = animated_->pointersOf(&material, name);
            if (!pointers) continue;
            for (const auto& [pointer, factor] : *pointers) FWGL_TRY(add(pointer, conversionOf(*factor), {keys}));
        }
        return {};
    }

    Status addTexture(const TextureRecord* texture) {
        const Tracks& tracks = tracksOf(texture);
        const AnimatedAssets::Pointers* pointers = animated_->pointersOf(texture);
        if (tracks.empty() || !pointers) return {};
        const TextureSettings mapping = mappingOf(*texture);
        const std::array keys = {find(tracks, "offset"), find(tracks, "rotation"), find(tracks, "tiling")};
        const auto offset = [](const KeyInputs& in) { return dvec4(offsetToGltf(in[0], in[2], in[1].x), 0, 0); };
        const KeyInputs rest{dvec4(mapping.offset, 0, 0), dvec4(mapping.rotation), dvec4(mapping.tiling, 0, 0)};
        for (const auto& [info, factor] : *pointers) {
            const std::string base = concat({info, transformPath});
            FWGL_TRY(add(base + "offset", {offset, 2, rest, {}, 2, 5e-4}, keys));
            FWGL_TRY(add(base + "rotation", KeyConversion::scaled(-radiansPerDegree), {keys[1]}));
            FWGL_TRY(add(base + "scale", KeyConversion::scaled(1, 2), {keys[2]}));
        }
        return {};
    }

    /// The product of the object's colour, the tint and the opacity.
    Status addBaseColor(const NodeRecord& node, size_t index) {
        const Tracks& tracks = tracksOf(node.material.get());
        const std::array keys = {node.texture ? nullptr : find(tracksOf(&node), "color"), find(tracks, "tint"),
                                 find(tracks, "opacity")};
        if (std::ranges::count(keys, nullptr) == 3) return {};
        KeyInputs rest{node.texture ? white : node.settings.find("color").value_or(white), white, dvec4(1)};
        if (node.material) {
            rest[1] = node.material->settings.find("tint").value_or(white);
            rest[2].x = node.material->settings.number("opacity", 1);
        }
        const auto product = [](const KeyInputs& in) { return linearOf(in[0] * in[1] * dvec4(1, 1, 1, in[2].x)); };
        return add(concat({"/materials/", index, "/", baseColorPath(workflowOf(node))}),
                   {product, 4, rest, {}, 3, colorTolerance}, keys);
    }

    Status addCone(const std::string& base, const Settings& settings, const Tracks& tracks) {
        const Light plain;
        const KeyInputs rest{dvec4(settings.number("angle", plain.angle)),
                             dvec4(settings.number("softness", plain.softness)), dvec4(0)};
        const Keyframes* softness = find(tracks, "softness");
        if (!softness && rest[1].x == 1) return {};
        const auto inner = [](const KeyInputs& in) { return dvec4(in[0].x * (1 - in[1].x) * radiansPerDegree); };
        return add(base + "spot/innerConeAngle", {inner, 1, rest}, {find(tracks, "angle"), softness});
    }

    /// glTF limits a light's colour to 1, so any excess goes into its intensity.
    Status addLight(const Settings& settings, size_t index, double scale, const Tracks& tracks) {
        const std::string base = concat({"/extensions/KHR_lights_punctual/lights/", index, "/"});
        const bool isSpot = settings.is("type", LightType::spot);
        if (!settings.is("type", LightType::directional))
            FWGL_TRY(addScalars(base, std::span(lightScalars).first(isSpot ? 2 : 1), tracks));
        if (isSpot) FWGL_TRY(addCone(base, settings, tracks));
        const double atRest = peakOf(settings.find("diffuse").value_or(Light().diffuse));
        double peak = atRest;
        const Keyframes* color = find(tracks, "diffuse");
        for (size_t i = 0; color && i < color->times.size(); ++i) {
            const size_t perKey = valuesPerKey(color->interpolation);
            peak = std::max(peak, peakOf(valueAt(*color, (i * perKey) + (perKey / 2))));
        }
        FWGL_TRY(add(base + "color", KeyConversion::scaled(1 / peak, 3), {color}));
        if (const Keyframes* keys = find(tracks, "intensity"))
            return add(base + "intensity", KeyConversion::scaled(peak * scale), {keys});
        if (peak < atRest * (1 + 1e-6)) return {};
        const dvec4 steady(settings.number("intensity", 1) * peak * scale);
        return add(base + "intensity", {multiplyAdd, 1, {dvec4(0), dvec4(0), steady}}, {color});
    }

    Status addCamera(const Settings& settings, size_t index, const Tracks& tracks) {
        if (settings.is("projection", Projection::orthographic))
            return addScalars(concat({"/cameras/", index, "/orthographic/"}), orthographicScalars, tracks);
        return addScalars(concat({"/cameras/", index, "/perspective/"}), perspectiveScalars, tracks);
    }

    GlbBuilder* output_;
    AnimatedAssets* animated_;
    /// By NodeRecord, MaterialRecord or TextureRecord.
    std::map<const void*, Tracks> tracks_;
    Tracks none_;
};

} // namespace

json::Object writeSampler(GlbBuilder& output, const Keyframes& keys, size_t width) {
    return json::Object()
        .add("input", output.addAccessor(keys.times.bytes(), {.hasBounds = true}))
        .add("output", output.addAccessor(keys.values.bytes(), {width}))
        .addText("interpolation", wordAt("LINEAR STEP CUBICSPLINE", static_cast<size_t>(keys.interpolation)));
}

Result<std::map<std::string, json::Object>> writePointers(GlbBuilder& output, const Document& document, NodeTree& nodes,
                                                          const NodeDetails& model, const Clip& clip) {
    PointerWriter writer(output, nodes.animated);
    bool hasAny = false;
    for (const Channel& channel : clip.channels) {
        const uint32_t record = model.recordOf(channel.part);
        if (channel.property != AnimatedProperty::named || !channel.isValid() || !record) continue;
        if (!canWrite(document.nodes[record], channel.name))
            output.warn({"The clip ", quoted(clip.name), " is written without its ", quoted(channel.name), "."});
        writer.addTrack(document.nodes[record], channel);
        hasAny = true;
    }
    for (size_t i = 1; hasAny && i < document.nodes.size(); ++i)
        FWGL_TRY(writer.addNode(document.nodes[i], nodes.written[i]));
    return std::move(writer.samplers);
}

} // namespace fwgl::gltf
