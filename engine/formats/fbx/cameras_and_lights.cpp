#include "formats/fbx/cameras_and_lights.hpp"

#include <glm/gtc/quaternion.hpp>

#include "scene/components/kind_data.hpp"
#include "scene/transform/rotation.hpp"

namespace fwgl::fbx {
namespace {

double positive(double number, double otherwise) { return number > 0 && isUsable(number) ? number : otherwise; }

bool isAimed(const ufbx_light& light) { return light.type != UFBX_LIGHT_POINT && light.type != UFBX_LIGHT_VOLUME; }

dvec3 attenuationOf(const File& file, const ufbx_light& light, double unit) {
    // Blender's lights fade by the square of the distance in metres, whatever it writes.
    if (file.isFromPhysicalBlender()) return {0, 0, std::pow(file->settings.unit_meters / unit, 2)};
    if (light.decay == UFBX_LIGHT_DECAY_NONE) return {1, 0, 0};
    const double start = positive(ufbx_find_real(&light.props, "DecayStart", 0), 0);
    const double rate = 1 / (unit * (start > 0 ? start : 1));
    const double constant = start > 0 ? 1 : 0;
    return light.decay == UFBX_LIGHT_DECAY_LINEAR ? dvec3(constant, rate, 0) : dvec3(constant, 0, rate * rate);
}

} // namespace

dquat facingOf(const ufbx_camera& /*camera*/) { return quaternionFromAngles({0, -90, 0}); }
dquat facingOf(const ufbx_light& light) { return quaternionFromAngles({isAimed(light) ? -90 : 0, 0, 0}); }

dquat aimAtTarget(const ufbx_node& node, const dquat& facing, const dvec3& up) {
    const ufbx_node* target = ufbx_as_node(ufbx_find_prop_element(&node.element, "LookAtProperty", UFBX_ELEMENT_NODE));
    if (!target) return facing;
    const dmat4 toLocal = affineInverse(matrixOf(node.geometry_to_world));
    const dvec3 usualBack = facing * dvec3(0, 0, 1);
    const dvec3 back = normalizeOr(-transformPoint(toLocal, vectorOf(target->node_to_world.cols[3])), usualBack);
    // A rotation that aims it already may roll it too, and is what its clips animate.
    if (glm::dot(back, usualBack) > 0.9999) return facing;
    return glm::quat_cast(basisAlong(back, transformDirection(toLocal, up)));
}

double fovOf(const ufbx_camera& camera, double zoom) {
    return std::min(positive(2 * std::atan(camera.field_of_view_tan.y / zoom) / radiansPerDegree, 45), 179.0);
}

double colorFactorOf(const File& file, const ufbx_light& light) {
    using std::numbers::pi;
    if (!file.isFromPhysicalBlender()) return 1;
    // Blender's sun is an irradiance, and its other lights are powers. A white surface under pi shows white.
    if (light.type == UFBX_LIGHT_DIRECTIONAL) return 1 / pi;
    return (light.type == UFBX_LIGHT_AREA ? 1 : 0.25) / (pi * pi);
}

void addCamera(const ufbx_camera& camera, double unit, NodeRecord& record) {
    record.kind = "camera";
    Settings& settings = record.settings;
    // The engine's default camera is away from the origin and looks at it, so the transform must be explicit.
    if (!settings.find("position")) settings.add("position", dvec3(0));
    if (!settings.find("quaternion")) settings.add("rotation", dvec3(0));
    const double near = std::min(positive(camera.near_plane * unit, 0.1), largestNumber / 1e6);
    const double far = positive(camera.far_plane * unit, 0);
    settings.add("near", near);
    settings.add("far", far > near ? far : near * 1e5);
    if (positive(camera.aspect_ratio, 0) > 0) {
        settings.add("aspect", camera.aspect_ratio);
        settings.add("fit", Fit::contain);
    }
    if (camera.projection_mode == UFBX_PROJECTION_MODE_ORTHOGRAPHIC) {
        settings.add("projection", Projection::orthographic);
        settings.add("viewHeight", positive(camera.orthographic_size.y * unit, 2));
    } else {
        settings.add("fov", fovOf(camera));
    }
}

void addLight(const File& file, const ufbx_light& light, double unit, NodeRecord& record, Warnings& warnings) {
    record.kind = "light";
    Settings& settings = record.settings;
    const dvec4 color(clamped(vectorOf(light.color) * colorFactorOf(file, light), 0), 1);
    settings.add("diffuse", color);
    settings.add("specular", color);
    settings.add("intensity", light.cast_light ? clamped(light.intensity, 0) : 0);
    if (light.type != UFBX_LIGHT_DIRECTIONAL) settings.add("attenuation", clamped(attenuationOf(file, light, unit), 0));

    const bool isArea = light.type == UFBX_LIGHT_AREA;
    if (isArea || light.type == UFBX_LIGHT_VOLUME) {
        warnings.add(ErrorCode::unsupportedFormat, {"The ", isArea ? "area" : "volume", " light ", quoted(record.name),
                                                    " is drawn as a ", isArea ? "spot" : "point", " light."});
    } else if (light.decay == UFBX_LIGHT_DECAY_CUBIC && light.type != UFBX_LIGHT_DIRECTIONAL) {
        warnings.add(ErrorCode::unsupportedFormat,
                     {"The light ", quoted(record.name), " fades by the square of the distance, not by its cube."});
    }
    if (!isAimed(light)) return;
    if (light.type != UFBX_LIGHT_DIRECTIONAL) {
        // FBX gives the whole cone's angles.
        const double outer = isArea ? 180 : std::min(positive(light.outer_angle, 45), 180.0);
        settings.add("angle", outer / 2);
        settings.add("softness", isArea ? 1 : 1 - clamped(light.inner_angle / outer, 0, 1));
    }
    // Setting the type makes the light look at the origin. A rotation that is set afterward clears that target.
    settings.add("type", light.type == UFBX_LIGHT_DIRECTIONAL ? LightType::directional : LightType::spot);
    settings.add("quaternion", settings.find("quaternion").value_or(dvec4(0, 0, 0, 1)));
}

} // namespace fwgl::fbx
