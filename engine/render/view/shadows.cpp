#include "render/view/shadows.hpp"

#include "render/view/shadow_atlas.hpp"

namespace fwgl {
namespace {

constexpr double texelsPerSoftness = 3;
/// A spot light with a larger angle, in degrees, takes six maps, as a point light does.
constexpr double maxSingleMapAngle = 60;

/// Rounds up to one of four sizes per octave, so that a map stays as it is while things move a little.
double roundedUp(double size) {
    const auto bits = std::bit_cast<uint64_t>(std::max(size, 1e-12));
    constexpr uint64_t step = uint64_t{1} << 50;
    return std::bit_cast<double>((bits + step) & ~(step - 1));
}

bool isDirectional(const Light& light) { return light.type == LightType::directional; }
bool isCube(const Light& light) { return light.type == LightType::point || light.angle > maxSingleMapAngle; }

/// From world space to a space with this +Z and this origin. The other axes are a little askew to the world's, so that
/// edges seldom run along a row of texels.
dmat4 lightFromWorld(const dvec3& backward, const dvec3& origin) {
    dmat4 toWorld(basisAlong(backward, {0.01, 1, 0.02}));
    toWorld[3] = dvec4(origin, 1);
    return affineInverse(toWorld);
}

dmat4 withOrigin(dmat4 toLight, const dvec3& origin) {
    toLight[3] -= dvec4(origin, 0);
    return toLight;
}

/// What a directional light's maps must cover, in its space.
struct Cascades {
    struct Circle {
        dvec2 center{0};
        double radius = 0;
        double end = 0; ///< The depth at which its slice of the frustum ends.
    };
    dmat4 toLight{1};
    Box receivers;
    std::array<Circle, maxCascades> circles;
    uint32_t count = 0;
};

class ShadowFitter {
public:
    ShadowFitter(const CameraMatrices& camera, const SceneBounds& bounds, ShadowMapCache& maps, Frame& frame)
        : camera_(&camera), bounds_(&bounds), maps_(&maps), frame_(&frame), eyeToWorld_(affineInverse(camera.toEye)),
          receivers_(bounds.receivers(dmat4(1))) {}

    /// Cascaded shadow maps. Each cascade covers the bounding sphere of one slice of the frustum, near to far, until
    /// one can cover all of the receivers.
    [[nodiscard]] Cascades cascadesOf(const ShadowedLight& each) const {
        if (receivers_.empty() || !isDirectional(*each.light)) return {};
        const Box seen = bounds_->receivers(camera_->toEye);
        const double near = std::max(camera_->near, -seen.max.z);
        const double far = std::min(camera_->far, -seen.min.z);
        if (near > far) return {};
        Cascades cascades{.toLight = lightFromWorld(each.backward, dvec3(0))};
        cascades.receivers = bounds_->receivers(cascades.toLight);
        const double wholeScene = std::max(cascades.receivers.halfSize().x, cascades.receivers.halfSize().y);
        const double slope = glm::length(1.0 / dvec2(frame_->constants.projectionScale));
        double logSplit = std::max(near, far / 200);
        const double growth = std::pow(static_cast<float>(far / logSplit), 1.0F / maxCascades);
        for (double from = near; cascades.count < maxCascades;) {
            Cascades::Circle& circle = cascades.circles[cascades.count++];
            logSplit *= growth;
            const double to = glm::mix(logSplit, glm::mix(near, far, double{1} * cascades.count / maxCascades), 0.2);
            const double rim = camera_->orthographic ? slope : slope * to;
            const double middle = std::min((from + to) / 2 * (camera_->orthographic ? 1 : 1 + (slope * slope)), to);
            circle = {transformPoint(cascades.toLight, transformPoint(eyeToWorld_, {0, 0, -middle})),
                      glm::length(dvec2(rim, to - middle)), to};
            from = to;
            // A slice that is not much smaller than the scene is not worth a map.
            if (wholeScene >= circle.radius * 1.5) continue;
            circle = {cascades.receivers.center(), wholeScene, to};
            break;
        }
        return cascades;
    }

    /// A light is important if it is bright, and if what it reaches is large as seen from the camera.
    [[nodiscard]] AtlasShare shareFor(const ShadowedLight& each, const Cascades& cascades) const {
        const Light& light = *each.light;
        if (receivers_.empty()) return {};
        const double brightness = (glm::length(dvec3(light.diffuse)) * light.intensity) + 1e-9;
        if (isDirectional(light)) return {.count = cascades.count, .level = 0, .importance = brightness * 4};
        const double reach = reachOf(each);
        const double coverage = reach / glm::length(dvec2(reach, glm::distance(each.position, dvec3(eyeToWorld_[3]))));
        return {.count = isCube(light) ? 6U : 1U, .level = 1, .importance = brightness * coverage * coverage};
    }

    Status add(const ShadowedLight& each, const Cascades& cascades, const AtlasShare& share, ShadowRow& row) {
        if (share.count == 0) return {};
        const uint32_t side = share.rectOf(0, layerSide()).width;
        // A tile that has been shrunk keeps the same blur in world units.
        const uint32_t wanted = layerSide() / (isDirectional(*each.light) ? 1 : 2);
        row.radius = static_cast<float>(each.light->shadowSoftness * texelsPerSoftness * side / wanted);
        const float widest = row.radius * (cascades.count > 1 ? maxKernelScale : 1);
        row.extent = 1 - (2 * (widest + 1) / static_cast<float>(side));
        // This much wider, a map has room for the PCF kernel and the normal offset.
        const double widening = 1 / ((2.0 * row.extent) - 1);
        return isDirectional(*each.light) ? addCascades(cascades, share, widening, row)
                                          : addPerspectiveMaps(each, share, widening, row);
    }

private:
    [[nodiscard]] uint32_t layerSide() const { return static_cast<uint32_t>(frame_->constants.shadowMapSize); }

    [[nodiscard]] double reachOf(const ShadowedLight& each) const {
        const dvec3 furthest = glm::abs(receivers_.center() - each.position) + receivers_.halfSize();
        return std::min(each.light->range.value_or(largestNumber), roundedUp(glm::length(furthest)));
    }

    Status addCascades(const Cascades& cascades, const AtlasShare& share, double widening, ShadowRow& row) {
        const Box& receivers = cascades.receivers;
        const double highest = bounds_->highestCaster(cascades.toLight, receivers);
        const double depth =
            roundedUp(((highest - receivers.min.z) * 0.55) + (glm::length(receivers.halfSize()) * 0.04));
        const double middle = std::round((highest + receivers.min.z) / 2 / (depth / 8)) * (depth / 8);
        row.depthScale = static_cast<float>(-0.5 / depth);
        row.depthOffset = 0.5F;

        const uint32_t side = share.rectOf(0, layerSide()).width;
        const dvec2 rowCenter = cascades.circles[0].center;
        setToLight(row, withOrigin(cascades.toLight, {rowCenter, middle}));
        for (uint32_t i = 0; i < cascades.count; ++i) {
            // Its centre moves in steps of whole texels, so that edges do not shimmer, and of many, so that it seldom
            // does.
            const uint32_t texelsPerStep = std::max(side / 64, 1U);
            const double half =
                roundedUp(cascades.circles[i].radius * widening / (1 - (widening * texelsPerStep / side)));
            const double texel = 2 * half / side;
            const dvec2 center =
                glm::round(cascades.circles[i].center / (texel * texelsPerStep)) * (texel * texelsPerStep);
            row.projections[i] = {static_cast<float>(1 / half), (rowCenter - center) / half, static_cast<float>(texel)};
            FWGL_TRY(addMap(withOrigin(cascades.toLight, {center, middle}),
                            projectionMatrix(dvec2(half), -depth, depth, true), share, i, row));
        }
        row.coarsestTexel = row.projections[cascades.count - 1].texel;
        row.finestTexel = std::min(row.projections[0].texel, row.coarsestTexel);
        // The kernel is no wider than usual within any cascade's own slice.
        double growth = largestNumber;
        for (uint32_t i = 0; i + 1 < cascades.count; ++i)
            growth = std::min(growth, row.projections[i].texel / cascades.circles[i].end);
        row.blurGrowth = cascades.count > 1 ? static_cast<float>(growth) : 0;
        return {};
    }

    Status addPerspectiveMaps(const ShadowedLight& each, const AtlasShare& share, double widening, ShadowRow& row) {
        const bool hasSixFaces = isCube(*each.light);
        const auto [sin, cos] = sinCosDegrees(hasSixFaces ? 45 : std::max(each.light->angle, 1.0));
        const double slope = sin / cos * widening;
        const double far = reachOf(each);
        const dmat4 projection = projectionMatrix(dvec2(slope), far / 4000, far, false);
        const dmat4 toLight = lightFromWorld(hasSixFaces ? dvec3(0, 0, 1) : each.backward, each.position);
        setToLight(row, toLight);
        row.depthScale = static_cast<float>(projection[3].z / 2);
        row.depthOffset = static_cast<float>((1 - projection[2].z) / 2);
        row.projections[0] = {static_cast<float>(1 / slope), vec2(0),
                              static_cast<float>(2 * slope / share.rectOf(0, layerSide()).width)};
        for (uint32_t face = 0; face < share.count; ++face) {
            dmat4 toFace = toLight;
            for (int i = 0; hasSixFaces && i < 4; ++i) toFace[i] = {toCubeFace(face, dvec3(toLight[i])), toLight[i].w};
            FWGL_TRY(addMap(toFace, projection, share, face, row));
        }
        return {};
    }

    void setToLight(ShadowRow& row, const dmat4& fromWorld) const {
        const mat4 rows = glm::transpose(multiply(fromWorld, eyeToWorld_));
        row.toLight = {{rows[0], rows[1], rows[2]}};
    }

    Status addMap(const dmat4& toLight, const dmat4& projection, const AtlasShare& share, uint32_t index,
                  ShadowRow& row) {
        const Rect tile = share.rectOf(index, layerSide());
        const vec3 inLayer = vec3(tile.x, tile.y, tile.width) / frame_->constants.shadowMapSize;
        row.tiles[index] = {inLayer, inLayer.z, static_cast<float>(share.layerOf(index))};
        const bool isOrthographic = projection[3].w != 0;
        return maps_->add(toLight, projection,
                          {.drawsBacks = isOrthographic, .layer = share.layerOf(index), .tile = tile});
    }

    const CameraMatrices* camera_;
    const SceneBounds* bounds_;
    ShadowMapCache* maps_;
    Frame* frame_;
    dmat4 eyeToWorld_;
    Box receivers_;
};

} // namespace

Status fitShadows(std::span<const ShadowedLight> lights, const CameraMatrices& camera, const SceneBounds& bounds,
                  ShadowMapCache& maps, Frame& frame) {
    Buffer<Cascades> cascades;
    if (!frame.shadowRows.resize(lights.size()) || !cascades.reserve(lights.size())) return outOfMemory();
    ShadowFitter fitter(camera, bounds, maps, frame);
    std::array<AtlasShare, maxShadowedLights> shares;
    for (size_t i = 0; i < lights.size(); ++i) {
        cascades.pushReserved(fitter.cascadesOf(lights[i]));
        shares[i] = fitter.shareFor(lights[i], cascades[i]);
    }
    frame.shadowLayers = packAtlas(std::span(shares).first(lights.size()));
    for (size_t i = 0; i < lights.size(); ++i)
        FWGL_TRY(fitter.add(lights[i], cascades[i], shares[i], frame.shadowRows[i]));
    return {};
}

} // namespace fwgl
