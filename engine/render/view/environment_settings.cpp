#include "render/view/environment_settings.hpp"

#include "render/environment_map.hpp"

namespace fwgl {
namespace {

Slot loadedImage(const Assets& assets, const Scene& scene, SceneMap map, size_t offset = 0) {
    const Slot image = assets.imageOf(scene.maps[static_cast<size_t>(map) + offset]);
    return assets.stateOf(image) == ImageState::ready && assets.images[image].hasPixels() ? image : 0;
}

} // namespace

Status applyEnvironmentSettings(Assets& assets, const Scene& scene, const CameraMatrices& cameraMatrices,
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

    frame.environment = loadedImage(assets, scene, SceneMap::environment);
    if (!frame.environment) return {};
    Image& image = assets.images[frame.environment];
    if (!image.environment) {
        FWGL_TRY(assets.loadPixels(frame.environment));
        if (image.pixels.empty()) {
            // The page is decoding it again, and the frame is drawn anew when it has.
            frame.environment = 0;
            return {};
        }
        FWGL_LET(made, EnvironmentMap::of(image));
        if (image.isHeldByPage) image.pixels = {};
        image.environment = std::make_shared<EnvironmentMap>(std::move(made));
    }
    constants.isLit = 1;
    constants.environment = constants.skyIntensity;
    constants.irradiance = image.environment->irradiance;
    return {};
}

} // namespace fwgl
