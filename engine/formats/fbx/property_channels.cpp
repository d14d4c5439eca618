#include <set>

#include "core/color_space.hpp"
#include "formats/fbx/blend_shapes.hpp"
#include "formats/fbx/cameras_and_lights.hpp"
#include "formats/fbx/clips.hpp"

namespace fwgl::fbx {
namespace {

constexpr double percent = 0.01;

/// A shape's weight changes slope where its channel's passes one of the in-betweens.
void addCornerTimes(const ufbx_blend_channel& channel, const Track& weight, std::vector<double>& times) {
    for (size_t i = 0; i < weight.keys.size(); ++i) {
        const Track::Key& to = weight.keys[i];
        times.push_back(to.time);
        for (size_t shape = 0; i > 0 && shape + 1 < channel.keyframes.count; ++shape) {
            const Track::Key& from = weight.keys[i - 1];
            const double way = (channel.keyframes[shape].target_weight - from.value.x) / (to.value.x - from.value.x);
            if (way > 0 && way < 1) times.push_back(from.time + ((to.time - from.time) * way));
        }
    }
}

bool isAtRest(const ufbx_element& element, const ufbx_baked_prop& property) {
    const ufbx_prop* rest = ufbx_find_prop_len(&element.props, property.name.data, property.name.length);
    return property.constant_value &&
           (!rest || glm::distance(vectorOf(rest->value_vec3), vectorOf(property.keys[0].value)) < 1e-4);
}

class PropertyChannels {
public:
    PropertyChannels(Baking& baking, Warnings& warnings) : baking_(&baking), file_(baking.file), warnings_(&warnings) {}

    Status add() {
        for (const ufbx_baked_element& baked : baking_->baked->elements) {
            const ufbx_element& element = *(*file_)->elements[baked.element_id];
            for (const ufbx_baked_prop& property : baked.props) {
                if (property.keys.count > 0) FWGL_TRY(addProperty(element, property));
            }
        }
        for (const uint32_t mesh : morphed_) FWGL_TRY(addMorphWeights(*ufbx_as_mesh((*file_)->elements[mesh])));
        return {};
    }

private:
    [[nodiscard]] std::span<const uint32_t> usersOf(const ufbx_element& element) const {
        const auto found = baking_->imported->users.find(element.element_id);
        return found == baking_->imported->users.end() ? std::span<const uint32_t>() : found->second;
    }

    Status addNamed(std::span<const uint32_t> parts, const char* name, const Track& track, size_t width,
                    Interpolation interpolation = Interpolation::linear) {
        FWGL_LET(keys, keyframesOf(*file_, track, *baking_->take, width));
        keys->interpolation = interpolation;
        FWGL_TRY(file_->charge(static_cast<double>(parts.size()) * sizeof(Channel)));
        for (const uint32_t part : parts) baking_->clip.channels.push_back({part, AnimatedProperty::named, keys, name});
        return {};
    }

    Status leaveOut(const ufbx_element& element, std::string_view property) {
        const ufbx_element& named = element.instances.count > 0 ? element.instances[0]->element : element;
        warnings_->add(ErrorCode::unsupportedFormat,
                       {"The clip ", quoted(baking_->clip.name), " plays without moving the ", property, " of ",
                        quoted(textOf(named.name)), "."});
        return {};
    }

    Status addProperty(const ufbx_element& element, const ufbx_baked_prop& property) {
        const std::string_view name = textOf(property.name);
        if (element.type == UFBX_ELEMENT_BLEND_CHANNEL && name == "DeformPercent") {
            const auto [first, last] = baking_->imported->morphedMeshes.equal_range(element.element_id);
            for (auto each = first; each != last; ++each) morphed_.insert(each->second->element_id);
            return {};
        }
        // Exporters bake every property that could change, and a user's own properties do not show.
        const ufbx_prop* rest = ufbx_find_prop_len(&element.props, name.data(), name.size());
        if (isAtRest(element, property) || (rest && (rest->flags & UFBX_PROP_FLAG_USER_DEFINED) != 0)) return {};
        Track track = Track::of(property.keys);
        if (const ufbx_node* node = ufbx_as_node(&element)) return addToNode(*node, name, track);
        if (element.type == UFBX_ELEMENT_TEXTURE) return leaveOut(element, name);
        if (usersOf(element).empty()) return {};
        if (const ufbx_camera* camera = ufbx_as_camera(&element)) return addToCamera(*camera, name, track);
        if (const ufbx_light* light = ufbx_as_light(&element)) return addToLight(*light, name, track);
        if (const ufbx_material* material = ufbx_as_material(&element)) return addToMaterial(*material, name, track);
        return {};
    }

    Status addToNode(const ufbx_node& node, std::string_view name, Track& track) {
        const NodeRecords& records = baking_->imported->nodes[node.typed_id];
        if (!records.node) return {};
        if (name == "Visibility") {
            track.change([](const dvec4& value) { return dvec4(value.x != 0 ? 1 : 0); });
            return addNamed({&records.node, 1}, "visible", track, 1, Interpolation::step);
        }
        const bool isPivot = name.ends_with("Pivot") || name.ends_with("Offset");
        const bool isLost = name.starts_with("Geometric") || (isPivot && records.keys.isByProperty);
        return isLost ? leaveOut(node.element, name) : Status();
    }

    Status addToCamera(const ufbx_camera& camera, std::string_view name, Track& track) {
        const bool isByFocalLength = camera.aperture_mode == UFBX_APERTURE_MODE_FOCAL_LENGTH;
        const bool isByBoth = camera.aperture_mode == UFBX_APERTURE_MODE_HORIZONTAL_AND_VERTICAL;
        const std::string_view angle = isByBoth ? "FieldOfViewY" : "FieldOfView";
        if (name != (isByFocalLength ? "FocalLength" : angle))
            return indexOfWord("OrthoZoom NearPlane FarPlane Roll", name) >= 0 ? leaveOut(camera.element, name)
                                                                               : Status();
        const double rest = ufbx_find_real_len(&camera.props, name.data(), name.size(), 0);
        const auto halfTangent = [](double degrees) { return std::tan(degrees * radiansPerDegree / 2); };
        track.change([&](const dvec4& value) {
            return dvec4(fovOf(camera, isByFocalLength ? value.x / rest : halfTangent(rest) / halfTangent(value.x)));
        });
        return addNamed(usersOf(camera.element), "fov", track, 1);
    }

    Status addToLight(const ufbx_light& light, std::string_view name, Track& track) {
        const std::span<const uint32_t> parts = usersOf(light.element);
        if (name == "Intensity")
            return addNamed(parts, "intensity", track.change([](const dvec4& value) { return value * percent; }), 1);
        if (name == "OuterAngle")
            return addNamed(parts, "angle", track.change([](const dvec4& value) { return value / 2.0; }), 1);
        if (name != "Color") return leaveOut(light.element, name);
        track.change([&](const dvec4& color) { return dvec4(dvec3(color) * colorFactorOf(*file_, light), 1); });
        FWGL_TRY(addNamed(parts, "diffuse", track, 4));
        return addNamed(parts, "specular", track, 4);
    }

    Status addToMaterial(const ufbx_material& material, std::string_view name, Track& track) {
        const MaterialBinding& binding = *baking_->imported->bindings.at(material.element_id);
        const std::span<const uint32_t> parts = usersOf(material.element);
        const auto asColor = [&](const char* factor) -> const Track& {
            return track.change([&](const dvec4& value) {
                const dvec3 color = clamped(dvec3(value) * ufbx_find_real(&material.props, factor, 1), 0, 1);
                return binding.hasLinearColors ? dvec4(toSrgb(color.r), toSrgb(color.g), toSrgb(color.b), 1)
                                               : dvec4(color, 1);
            });
        };
        // The colour belongs to each object. The rest belongs to the material, so one object's channel is enough.
        if (name == "DiffuseColor")
            return binding.texture ? Status() : addNamed(parts, "color", asColor("DiffuseFactor"), 4);
        if (name == "EmissiveColor") return addNamed(parts.first(1), "material.emissive", asColor("EmissiveFactor"), 4);
        if (name != "TransparencyFactor") return leaveOut(material.element, name);
        track.change([](const dvec4& transparency) { return 1.0 - transparency; });
        return addNamed(parts.first(1), "material.opacity", track, 1);
    }

    Status addMorphWeights(const ufbx_mesh& mesh) {
        const auto channels = blendChannelsOf(mesh);
        std::vector<Track> weights;
        std::vector<double> times;
        double targets = 0;
        for (const ufbx_blend_channel* channel : channels) {
            const ufbx_baked_prop* baked = baking_->find(channel->element, "DeformPercent");
            const auto shapes = static_cast<double>(channel->keyframes.count);
            FWGL_TRY(file_->charge(static_cast<double>(baked ? baked->keys.count : 1) * shapes * sizeof(Track::Key)));
            weights.push_back(baked ? Track::of(baked->keys) : Track::still(dvec3(channel->weight / percent)));
            addCornerTimes(*channel, weights.back().change([](const dvec4& value) { return value * percent; }), times);
            targets += shapes;
        }
        std::ranges::sort(times);
        times = timesWithin(*baking_->take, times);
        FWGL_TRY(file_->charge(static_cast<double>(times.size()) * targets * sizeof(float)));
        const auto keys = std::make_shared<Keyframes>();
        for (const double time : times) {
            if (!keys->times.push(static_cast<float>(time - baking_->take->start))) return outOfMemory();
            for (size_t i = 0; i < channels.size(); ++i)
                FWGL_TRY(appendShapeWeights(*channels[i], weights[i].at(time).x, keys->values));
        }
        FWGL_TRY(file_->charge(static_cast<double>(usersOf(mesh.element).size()) * sizeof(Channel)));
        for (const uint32_t part : usersOf(mesh.element))
            baking_->clip.channels.push_back({part, AnimatedProperty::morphWeights, keys});
        return {};
    }

    Baking* baking_;
    File* file_;
    Warnings* warnings_;
    std::set<uint32_t> morphed_; ///< The `element_id` of each mesh whose blend channels move.
};

} // namespace

Status addPropertyChannels(Baking& baking, Warnings& warnings) { return PropertyChannels(baking, warnings).add(); }

} // namespace fwgl::fbx
