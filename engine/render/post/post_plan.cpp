#include "render/post/post_plan.hpp"

namespace fwgl::post {
namespace {

constexpr uint32_t maxBloomLevels = 12;
/// The largest radius of a circle of confusion, as a fraction of the picture's height.
constexpr float maxBlurRadius = 0.04F;
/// In texels of half resolution. shaders/post/bokeh-tiles.glsl has it too.
constexpr uint32_t bokehTileSide = 8;

glm::uvec2 divided(const glm::uvec2& size, uint32_t divisor) { return (size + (divisor - 1)) / divisor; }

/// Bloom has the same size at any resolution, since a level's share depends only on its height. Each octave from about
/// 400 rows down to 8 has as much, which makes a glow fall off with the square of the distance.
float shareOfLevel(float rows) {
    const float octave = std::log2(rows);
    return std::clamp(9.5F - octave, 0.0F, 1.0F) * std::clamp(octave - 2.5F, 0.0F, 1.0F);
}

/// A failed allocation is remembered, and reported by `status`.
class Planner {
public:
    Planner(Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes)
        : plan_(picture.post.get()), frame_(picture.frame), opaque_(&opaque), passes_(&passes),
          size_(frame_->width, frame_->height), half_(divided(size_, 2)) {}

    [[nodiscard]] Status status() const { return fits_ ? Status() : outOfMemory(); }

    void addOcclusion() {
        const FrameEffects& effects = frame_->effects;
        const ImageId depth = addImage(half_, Format::depth);
        RenderPass prepass = *opaque_;
        prepass.type = RenderPass::Type::effect;
        prepass.groups = plan_->occluders;
        addPass(prepass, {.output = depth});
        const ImageId noisy = addImage(half_, Format::bytes);
        const ImageId across = addImage(half_, Format::bytes);
        plan_->occlusion = draw(Effect::gtao, {noisy, {depth}, {effects.occlusionRadius, 0, 0, 0}});
        draw(Effect::occlusionBlur, {across, {noisy}, {1, 0, 0, 0}});
        draw(Effect::occlusionBlur, {noisy, {across}, {0, 1, effects.occlusion, 0}});
    }

    void addCompositing() {
        const FrameEffects& effects = frame_->effects;
        const bool isGlowing = effects.bloom > 0 || effects.aperture > 0;
        ImageId color = plan_->color = addImage(size_, Format::bytes);
        plan_->glow = isGlowing ? addImage(size_, Format::glow, glowRange) : 0;
        plan_->depth = plan_->needsDepth ? addImage(size_, Format::depth) : 0;
        addPass({.type = RenderPass::Type::capture, .picture = opaque_->picture}, {});

        // The steps take turns with two images, and the last draws into the picture's output.
        auto left = (std::ranges::find(effects.custom, 0U) - effects.custom.begin()) + (isGlowing ? 1 : 0);
        ImageId spare = left > 1 ? addImage(size_, Format::bytes) : 0;
        const auto nextOutput = [&] { return --left > 0 ? std::exchange(spare, color) : 0; };
        if (isGlowing) {
            Step step{.inputs = {effects.bloom > 0 ? addBloom() : color, color, plan_->glow}};
            step.weights.x = effects.bloom;
            if (effects.aperture > 0) addBokeh(step);
            step.parameters.w = effects.bloom;
            step.output = nextOutput();
            color = draw(Effect::composite, step, (effects.bloom > 0 ? 1 : 0) + (effects.aperture > 0 ? 2 : 0));
        }
        for (const Slot material : effects.custom) {
            if (material)
                color = draw(Effect::user, {nextOutput(), {color, plan_->depth ? plan_->depth : color}}, 0, material);
        }
    }

private:
    /// A mip chain, down and then up (Jimenez 2014, "Next Generation Post Processing in Call of Duty: Advanced
    /// Warfare"). Each filter's weights and the levels' shares add up to 1, so the result has the energy of the glow.
    ImageId addBloom() {
        std::array<ImageId, maxBloomLevels> levels{};
        std::array<float, maxBloomLevels> shares{};
        std::array<glm::uvec2, maxBloomLevels> sizes{};
        uint32_t count = 0;
        float total = 0;
        // A tiny picture is taken to have this many rows, so that it has some levels.
        const auto rows = static_cast<float>(std::max(size_.y, 32U));
        for (ImageId above = plan_->glow; count < maxBloomLevels; above = levels[count++]) {
            const uint32_t divisor = 2U << count;
            shares[count] = shareOfLevel(rows / static_cast<float>(divisor));
            if (shares[count] < 0.02F && total > 0) break;
            total += shares[count];
            sizes[count] = divided(size_, divisor);
            const float range = std::max(glowRange / static_cast<float>(divisor), 2.0F);
            levels[count] = draw(Effect::bloomDown, {addImage(sizes[count], Format::light, range), {above}});
        }
        ImageId below = levels[count - 1];
        float belowWeight = shares[count - 1] / total;
        for (uint32_t i = count - 1; i-- > 0;) {
            const vec2 weights(std::exchange(belowWeight, 1), shares[i] / total);
            below = draw(Effect::bloomUp, {addImage(sizes[i], Format::light, 2), {below, levels[i]}, {}, weights});
        }
        return below;
    }

    /// Gives the composite its further inputs, and the lens.
    void addBokeh(Step& composite) {
        const FrameEffects& effects = frame_->effects;
        const float maxRadius = std::max(maxBlurRadius * static_cast<float>(size_.y), 8.0F);
        const vec4 lens(effects.aperture, effects.focusDistance, maxRadius, 0);
        const ImageId light =
            draw(Effect::bokehPrefilter, {addImage(half_, Format::light), {plan_->glow, plan_->color}});
        const ImageId circles = draw(Effect::bokehCircle, {addImage(half_, Format::bytes), {plan_->depth}, lens});
        const glm::uvec2 tileCount = divided(half_, bokehTileSide);
        const ImageId tiles = draw(Effect::bokehTiles, {addImage(tileCount, Format::bytes), {circles}, lens});
        const ImageId reach = draw(Effect::bokehTiles, {addImage(tileCount, Format::bytes), {tiles}, lens}, 1);
        const auto gather = [&](uint32_t variant) {
            return draw(Effect::bokehGather, {addImage(half_, Format::light), {light, circles, reach}, lens}, variant);
        };
        composite.parameters = lens;
        composite.inputs[3] = plan_->depth;
        composite.inputs[4] = gather(0);
        composite.inputs[5] = gather(1);
        composite.inputs[6] = circles;
    }

    ImageId addImage(const glm::uvec2& size, Format format, float range = 1) {
        fits_ = fits_ && plan_->images.push({size, format, range});
        return static_cast<ImageId>(plan_->images.size() - 1);
    }

    /// Returns the step's output.
    ImageId draw(Effect effect, const Step& step, uint32_t variant = 0, Slot material = 0) {
        const auto inputCount = static_cast<uint32_t>(std::ranges::find(step.inputs, 0U) - step.inputs.begin());
        addPass({.type = step.output ? RenderPass::Type::effect : RenderPass::Type::composite,
                 .picture = opaque_->picture,
                 .screenKey = EffectKey{effect, variant, inputCount}.pack(),
                 .screenMaterial = material},
                step);
        return step.output;
    }

    void addPass(RenderPass pass, const Step& step) {
        pass.step = static_cast<uint32_t>(plan_->steps.size());
        fits_ = fits_ && plan_->steps.push(step) && passes_->push(pass);
    }

    PostPlan* plan_;
    const Frame* frame_;
    const RenderPass* opaque_;
    Buffer<RenderPass>* passes_;
    glm::uvec2 size_;
    glm::uvec2 half_;
    bool fits_ = true;
};

bool readsDepth(const Assets& assets, Slot effect) {
    return effect != 0 && assets.shaderOf(effect)->textFor(ShaderStage::surface).find("depth") != std::string::npos;
}

/// Lines, points and billboards have no volume, and so occlude nothing.
bool findOccluders(const World& world, const Pass& pass, PostPlan& plan) {
    plan.occluders.clear();
    if (!plan.depthGroups.update(world, pass, true, true)) return false;
    return std::ranges::all_of(plan.depthGroups.opaque(), [&](const DrawGroup& group) {
        return pass.keyOf(pass.draws[group.first]).drawMode != DrawMode::solid || plan.occluders.push(group);
    });
}

} // namespace

Status addPassesBefore(const World& world, Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes) {
    const FrameEffects& effects = picture.frame->effects;
    if (effects.occlusion == 0 && !effects.needCompositing()) {
        picture.post.reset();
        return {};
    }
    if (!ensureReserve()) return outOfMemory();
    if (!picture.post) picture.post = std::make_shared<PostPlan>();
    PostPlan& plan = *picture.post;
    plan.steps.clear();
    plan.occlusion = plan.color = plan.glow = plan.depth = 0;
    plan.needsDepth = effects.aperture > 0 ||
                      std::ranges::any_of(effects.custom, [&](Slot each) { return readsDepth(world.assets, each); });
    if (!plan.images.resize(1)) return outOfMemory();
    if (effects.occlusion == 0) return {};
    if (!findOccluders(world, *opaque.pass, plan)) return outOfMemory();
    Planner planner(picture, opaque, passes);
    planner.addOcclusion();
    return planner.status();
}

Status addPassesAfter(Picture& picture, const RenderPass& opaque, Buffer<RenderPass>& passes) {
    Planner planner(picture, opaque, passes);
    planner.addCompositing();
    return planner.status();
}

} // namespace fwgl::post
