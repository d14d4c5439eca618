#include "formats/gltf/writer/pointers.hpp"

#include "scene/components/kind_data.hpp"

namespace fwgl::gltf {
namespace {

size_t valueCountOf(const Keyframes& keys) { return keys.times.size() * valuesPerKey(keys.interpolation); }
bool isTangent(const Keyframes& keys, size_t i) { return keys.interpolation == Interpolation::cubic && i % 3 != 1; }

dvec4 valueAt(const Keyframes& keys, size_t i) {
    const size_t stride = keys.values.size() / valueCountOf(keys);
    dvec4 value(0);
    std::copy_n(&keys.values[i * stride], std::min<size_t>(stride, 4), &value.x);
    return value;
}

double peakOf(const dvec4& color) { return std::max({color.r, color.g, color.b, 1e-9}); }

/// A scalar property that differs between the engine and glTF only by a factor.
struct ScalarProperty {
    std::string_view name;
    std::string_view path;
    double factor = 1;
};

constexpr std::array materialScalars = {
    ScalarProperty{"material.metallic", "pbrMetallicRoughness/metallicFactor"},
    ScalarProperty{"material.roughness", "pbrMetallicRoughness/roughnessFactor"},
    ScalarProperty{"material.alphaCutoff", "alphaCutoff"},
    ScalarProperty{"material.emissiveStrength", "extensions/KHR_materials_emissive_strength/emissiveStrength"},
};
constexpr std::array lightScalars = {ScalarProperty{"range", "range"},
                                     ScalarProperty{"angle", "spot/outerConeAngle", radiansPerDegree}};
constexpr std::array perspectiveScalars = {ScalarProperty{"fov", "yfov", radiansPerDegree},
                                           ScalarProperty{"aspect", "aspectRatio"}, ScalarProperty{"near", "znear"},
                                           ScalarProperty{"far", "zfar"}};
constexpr std::array orthographicScalars = {ScalarProperty{"viewHeight", "ymag", 0.5}, ScalarProperty{"near", "znear"},
                                            ScalarProperty{"far", "zfar"}};

/// Every property that can be written. A glTF light has one colour, which is the diffuse one.
constexpr std::string_view knownNames =
    "color material.tint material.opacity material.emissive material.metallic material.roughness material.alphaCutoff material.emissiveStrength diffuse specular intensity range angle fov aspect viewHeight near far";

/// One clip's keys for one record, by property.
using Tracks = std::map<std::string_view, const Keyframes*>;

const Keyframes* find(const Tracks& tracks, std::string_view name) {
    const auto found = tracks.find(name);
    return found == tracks.end() ? nullptr : found->second;
}

class PointerWriter {
public:
    std::map<std::string, PointerChannel> pointers;

    Status addMaterial(const NodeRecord& record, size_t index, const Tracks& tracks) {
        const std::string base = concat({"/materials/", index, "/"});
        FWGL_TRY(addScalars(base, materialScalars, tracks));
        if (const Keyframes* keys = find(tracks, "material.emissive")) {
            FWGL_TRY(add(base + "emissiveFactor", *keys, 3, [&](size_t i) {
                return isTangent(*keys, i) ? valueAt(*keys, i) : linearOf(valueAt(*keys, i));
            }));
        }
        return addBaseColor(base + "pbrMetallicRoughness/baseColorFactor", record, tracks);
    }

    /// glTF limits a light's colour to 1, so any excess goes into its intensity.
    Status addLight(const Settings& settings, size_t index, double scale, const Tracks& tracks) {
        const std::string base = concat({"/extensions/KHR_lights_punctual/lights/", index, "/"});
        const bool isSpot = settings.is("type", LightType::spot);
        if (!settings.is("type", LightType::directional))
            FWGL_TRY(addScalars(base, std::span(lightScalars).first(isSpot ? 2 : 1), tracks));
        const double atRest = peakOf(settings.find("diffuse").value_or(Light().diffuse));
        double peak = atRest;
        const Keyframes* color = find(tracks, "diffuse");
        for (size_t i = 0; color && i < valueCountOf(*color); ++i) {
            if (!isTangent(*color, i)) peak = std::max(peak, peakOf(valueAt(*color, i)));
        }
        if (color) FWGL_TRY(add(base + "color", *color, 3, [&](size_t i) { return valueAt(*color, i) / peak; }));
        if (const Keyframes* keys = find(tracks, "intensity"))
            return add(base + "intensity", *keys, 1, [&](size_t i) { return valueAt(*keys, i) * peak * scale; });
        if (!color || peak < atRest * (1 + 1e-6)) return {};
        const dvec4 steady(settings.number("intensity", 1) * peak * scale);
        return add(base + "intensity", *color, 1, [&](size_t i) { return isTangent(*color, i) ? dvec4(0) : steady; });
    }

    Status addCamera(const Settings& settings, size_t index, const Tracks& tracks) {
        if (settings.is("projection", Projection::orthographic))
            return addScalars(concat({"/cameras/", index, "/orthographic/"}), orthographicScalars, tracks);
        return addScalars(concat({"/cameras/", index, "/perspective/"}), perspectiveScalars, tracks);
    }

private:
    /// Adds a channel with the times of `timing` and the values `valueOf(i)`, unless the pointer has one already.
    Status add(const std::string& pointer, const Keyframes& timing, size_t width, auto valueOf) {
        const auto [entry, isNew] = pointers.try_emplace(pointer, Keyframes{timing.interpolation}, width);
        if (!isNew) return {};
        Keyframes& keys = entry->second.keys;
        if (!keys.times.append(timing.times)) return outOfMemory();
        for (size_t i = 0; i < valueCountOf(timing); ++i) {
            const vec4 value = glm::clamp(valueOf(i), -largestNumber, largestNumber);
            if (!keys.values.append({&value.x, width})) return outOfMemory();
        }
        return {};
    }

    Status addScalars(const std::string& base, std::span<const ScalarProperty> properties, const Tracks& tracks) {
        for (const ScalarProperty& property : properties) {
            const Keyframes* keys = find(tracks, property.name);
            if (!keys) continue;
            FWGL_TRY(add(concat({base, property.path}), *keys, 1,
                         [&](size_t i) { return valueAt(*keys, i) * property.factor; }));
        }
        return {};
    }

    /// The product of the object's colour, the tint and the opacity. Their keyframes share times, since the reader
    /// split them from one channel.
    Status addBaseColor(const std::string& pointer, const NodeRecord& record, const Tracks& tracks) {
        static const MaterialRecord plain;
        const Settings& material = (record.material ? *record.material : plain).settings;
        const std::array factors = {record.texture ? nullptr : find(tracks, "color"), find(tracks, "material.tint"),
                                    find(tracks, "material.opacity")};
        const std::array<dvec4, 3> atRest = {record.texture ? white : record.settings.find("color").value_or(white),
                                             material.find("tint").value_or(white),
                                             dvec4(1, 1, 1, material.number("opacity", 1))};
        const auto first = std::ranges::find_if(factors, [](const Keyframes* keys) { return keys != nullptr; });
        if (first == factors.end()) return {};
        const Keyframes& timing = **first;
        return add(pointer, timing, 4, [&](size_t i) {
            dvec4 product(1);
            dvec4 tangent(0);
            for (size_t k = 0; k < factors.size(); ++k) {
                const bool varies = factors[k] != nullptr && valueCountOf(*factors[k]) == valueCountOf(timing);
                dvec4 value = varies ? valueAt(*factors[k], i) : atRest[k];
                if (varies && k == 2) value = dvec4(dvec3(isTangent(timing, i) ? 0 : 1), value.x);
                product *= value;
                if (varies) tangent += value;
            }
            return isTangent(timing, i) ? tangent : linearOf(product);
        });
    }
};

} // namespace

MaterialGroups::MaterialGroups(const Document& document) : document_(&document) {
    for (size_t owner = 0; owner < document.nodes.size(); ++owner) {
        const NodeDetails* details = document.nodes[owner].details.get();
        for (size_t i = 0; details && details->rig && i < details->rig->clips.size(); ++i) {
            for (const Channel& channel : details->rig->clips[i].channels) {
                const uint32_t record = details->recordOf(channel.part);
                const MaterialRecord* material = document.nodes[record].material.get();
                if (channel.name == "color") colorOwners_[record] = owner;
                if (material && channel.property == AnimatedProperty::named) materials_.try_emplace(material, record);
            }
        }
    }
}

std::string MaterialGroups::of(size_t record) const {
    const auto material = materials_.find(document_->nodes[record].material.get());
    const auto owner = colorOwners_.find(record);
    if (material == materials_.end() && owner == colorOwners_.end()) return "";
    return concat({material == materials_.end() ? "" : concat({material->second}), " ",
                   owner == colorOwners_.end() ? "" : concat({owner->second})});
}

Result<std::map<std::string, PointerChannel>> pointersOf(GlbBuilder& output, const Document& document,
                                                         const NodeTree& nodes, const NodeDetails& model,
                                                         const Clip& clip) {
    std::map<size_t, Tracks> ofRecords;
    std::map<const MaterialRecord*, Tracks> ofMaterials;
    for (const Channel& channel : clip.channels) {
        const uint32_t record = model.recordOf(channel.part);
        if (channel.property != AnimatedProperty::named || !channel.isValid() || !record) continue;
        if (indexOfWord(knownNames, channel.name) < 0)
            output.warn({"The clip ", quoted(clip.name), " is written without its ", quoted(channel.name), "."});
        const MaterialRecord* material = document.nodes[record].material.get();
        (material && channel.name.starts_with("material.") ? ofMaterials[material] : ofRecords[record])
            .emplace(channel.name, channel.keys.get());
    }
    for (size_t record = 1; record < document.nodes.size() && !ofMaterials.empty(); ++record) {
        const auto shared = ofMaterials.find(document.nodes[record].material.get());
        if (shared != ofMaterials.end()) ofRecords[record].insert(shared->second.begin(), shared->second.end());
    }
    PointerWriter writer;
    for (const auto& [number, tracks] : ofRecords) {
        const NodeRecord& record = document.nodes[number];
        const WrittenNode& node = nodes.written[number];
        if (node.mesh) FWGL_TRY(writer.addMaterial(record, node.material, tracks));
        if (node.light) FWGL_TRY(writer.addLight(record.settings, *node.light, node.lightScale, tracks));
        if (node.camera) FWGL_TRY(writer.addCamera(record.settings, *node.camera, tracks));
    }
    return std::move(writer.pointers);
}

} // namespace fwgl::gltf
