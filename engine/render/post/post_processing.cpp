// Reads a scene's effects into its frame, and joins the chunks of shaders/post.
#include "render/post/post_processing.hpp"

#include "generated/shaders.hpp"
#include "render/post/post_plan.hpp"
#include "render/view/custom_shaders.hpp"
#include "render/view/view.hpp"
#include "render/webgl2/shader_source.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::post {
namespace {

/// 0 if the camera has neither a distance nor a target in front of it.
double focusDistanceOf(World& world, Slot node) {
    const Camera& camera = world.camera(node);
    if (camera.focusDistance || !camera.target) return camera.focusDistance.value_or(0);
    const Slot parent = world.graph.nodes[node].parent;
    const dvec3 target = parent ? transformPoint(worldMatrix(world.graph, parent), *camera.target) : *camera.target;
    return glm::distance(target, dvec3(worldMatrix(world.graph, node)[3]));
}

void describe(World& world, const ViewSettings& viewSettings, Stamp timeChanged, Frame& frame) {
    const Scene& scene = world.scene(viewSettings.scene);
    FrameEffects effects{.bloom = static_cast<float>(scene.bloom),
                         .occlusion = frame.constants.isLit != 0 ? static_cast<float>(scene.ambientOcclusion) : 0,
                         .occlusionRadius = static_cast<float>(scene.ambientOcclusionRadius.value_or(0))};
    const Slot camera = viewSettings.camera ? viewSettings.camera : activeCamera(world, viewSettings.scene);
    if (camera && world.camera(camera).aperture > 0) {
        effects.aperture = static_cast<float>(world.camera(camera).aperture);
        effects.focusDistance = static_cast<float>(focusDistanceOf(world, camera));
    }
    size_t count = 0;
    for (const Slot material : scene.postEffects) {
        if (!viewSettings.hasPostEffects || !world.assets.shaderOf(material)) continue;
        effects.custom[count++] = material;
        frame.hasCustomShaders = true;
        frame.changed = std::max(frame.changed, shaderInputsChanged(world.assets, material, timeChanged));
    }
    if (std::exchange(frame.effects, effects) != effects) frame.changed = nextStamp();
}

std::string effectShader(const SurfaceKey& key) {
    using namespace generated;
    // In the order of Effect.
    static constexpr std::array chunks = {
        gtaoShader,        occlusionBlurShader, bloomDownShader,   bloomUpShader,   bokehPrefilterShader,
        bokehCircleShader, bokehTilesShader,    bokehGatherShader, compositeShader, userEffectShader};
    const EffectKey effect = EffectKey::of(key);
    std::string text = concat({"#define VARIANT ", effect.variant, "\n"});
    for (uint32_t i = 0; i < effect.inputCount; ++i) {
        const std::string name = webgl2::samplerNameOf(static_cast<MaterialMap>(i));
        text += concat({"uniform sampler2D ", name, ";\n#define INPUT", i, " ", name, "\n"});
    }
    return concat({text, eyeDepthShader, effectPreludeShader, chunks[static_cast<size_t>(effect.effect)]});
}

std::string occlusionShader() { return concat({generated::eyeDepthShader, generated::occlusionLookupShader}); }

} // namespace

const PostProcessing& processing() {
    static constexpr PostProcessing all{describe,     addPassesBefore, addPassesAfter,
                                        effectShader, occlusionShader, generated::glowShader};
    return all;
}

} // namespace fwgl::post
