#include "render/view/environment_settings.hpp"

#include "render/environment_map.hpp"

namespace fwgl {
namespace {

Slot loadedImage(const Assets& assets, const Scene& scene, SceneMap map, size_t offset = 0) {
    const Slot image = assets.imageOf(scene.maps[static_cast<size_t>(map) + offset]);
    return assets.stateOf(image) == ImageState::ready && assets.images[image].hasPixels() ? image : 0;
}

} // namespace

void applyEnvironmentSettings(const Assets& assets, const Scene& scene, const CameraMatrices& cameraMatrices,
                              Frame& frame) {
    frame.background = scene.background.value_or(Color(0));
    frame.antialias = scene.antialias;
    frame.sky = loadedImage(assets, scene, SceneMap::sky);
    for (size_t face = 0; face < faceCount; ++face)
        frame.skyFaces[face] = frame.sky ? 0 : loadedImage(assets, scene, SceneMap::skyRight, face);

    FrameUniforms& constants = frame.constants;
    const dmat4 toWorld = affineInverse(cameraMatrices.toEye);
    const auto [sin, cos] = sinCosDegrees(scene.environmentRotation);
    constants.toWorld = toWorld;
    constants.toSky = multiply(dmat3(cos, 0, sin, 0, 1, 0, -sin, 0, cos), toWorld);
    constants.perspective = cameraMatrices.orthographic ? 0 : 1;
    constants.projectionScale = {cameraMatrices.projection[0][0], cameraMatrices.projection[1][1]};
    constants.fog = static_cast<uint32_t>(scene.fog);
    constants.fogColor = scene.fogColor.value_or(frame.background);
    constants.fogNear = static_cast<float>(scene.fogNear);
    constants.fogFar = static_cast<float>(scene.fogFar);
    constants.fogDensity = static_cast<float>(scene.fogDensity);
    constants.time = static_cast<float>(scene.time);
    constants.exposure = static_cast<float>(scene.exposure);
    constants.toneMapping = static_cast<uint32_t>(scene.toneMapping);
    constants.skyIntensity = static_cast<float>(scene.environmentIntensity);
}

Status EnvironmentChoice::apply(Assets& assets, const Scene& scene, bool mayDelay, Frame& frame) {
    const Slot wanted = loadedImage(assets, scene, SceneMap::environment);
    const Handle handle = assets.images.handleOf(wanted);
    const Stamp changed = wanted ? assets.images[wanted].changed : 0;
    // An image that is redrawn in every frame would never be finished in steps.
    const bool isRedrawn = handle == wanted_ && changed != wantedChanged_;
    wanted_ = handle;
    wantedChanged_ = changed;
    const bool delays = mayDelay && !isRedrawn;
    FWGL_LET(isFinished, wanted ? filterEnvironment(assets, wanted, delays ? environmentStep : wholeEnvironment)
                                : Result<bool>(true));
    isDelayed_ = delays && !isFinished && !assets.images[wanted].pixels.empty();
    if (isFinished) shown_ = handle;
    const EnvironmentMap* map = assets.images.holds(shown_) ? assets.images[shown_.slot].environment.get() : nullptr;
    frame.environment = map && !map->filter ? shown_.slot : 0;
    if (!frame.environment) return {};
    frame.constants.isLit = 1;
    frame.constants.environment = frame.constants.skyIntensity;
    frame.constants.irradiance = map->irradiance;
    return {};
}

} // namespace fwgl
