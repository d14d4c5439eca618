#include "render/pipeline/pipeline.hpp"

#include "render/pipeline/contact_shadows.hpp"
#include "render/pipeline/outlines.hpp"
#include "render/pipeline/physical_materials.hpp"
#include "render/pipeline/post_processing.hpp"
#include "render/pipeline/refinement.hpp"
#include "render/pipeline/transparency.hpp"

namespace fwgl {

const PostProcessing* postProcessing = nullptr;
const Transparency* transparency = nullptr;
const Outlines* outlines = nullptr;

Status Pipeline::plan(const World& world, const Frame& frame, const DeviceFeatures& device, bool keepsLighting) {
    device_ = device;
    passes_.clear();
    if (!itemOf(pictures_, frame.renderTargets.size())) return outOfMemory();
    pictureCount_ = frame.renderTargets.size() + 1;
    for (uint32_t i = 1; i < pictureCount_; ++i)
        FWGL_TRY(addPicture(world, i, frame.renderTargets[i - 1], keepsLighting));
    FWGL_TRY(addPicture(world, 0, {0, &frame}, keepsLighting));
    for (uint32_t i = 0; i < pictureCount_; ++i) {
        Picture& picture = *pictures_[i];
        if (picture.frame->peeling.hasOrders) FWGL_TRY(transparency->addPasses(world, picture, i, passes_));
        if (picture.frame->outlines) FWGL_TRY(outlines->addPasses(world, picture, i, passes_));
    }
    return {};
}

const ContactShadows* contactShadows = nullptr;

void Pipeline::finish() {
    for (const auto& picture : std::span(pictures_).first(pictureCount_)) {
        picture->drawnLighting = picture->lighting;
        if (picture->lighting.hasShadows()) picture->shadowsDrawn = nextStamp();
        picture->drawn = nextStamp();
    }
}

Status Pipeline::add(const RenderPass& pass) { return passes_.push(pass) ? Status() : outOfMemory(); }

Status Pipeline::addPicture(const World& world, uint32_t index, const RenderTarget& target, bool keepsLighting) {
    const Frame& frame = *target.frame;
    Picture& picture = *pictures_[index];
    picture.frame = &frame;
    picture.output = target.image;
    picture.lighting = keepsLighting && picture.drawnLighting ? *picture.drawnLighting : lightingKeyOf(frame);
    picture.lighting.writesRadiance = frame.hasGlass;
    picture.lighting.writesGlow = frame.effects.bloom > 0 || frame.effects.aperture > 0;
    picture.lighting.hasOcclusion = frame.effects.occlusion > 0;
    ClipConvention clip{device_.hasClipControl, device_.hasClipControl && !frame.usesWindowDepth, target.image != 0};
    DrawGroups* groups = itemOf(picture.lists, 0);
    if (!groups || !groups->update(world, *frame.pass, false) || !picture.uniforms.fill(frame, picture.lighting, clip))
        return outOfMemory();
    if (sample > 0 && !target.image) {
        // Only now, so that labels and sprites, which the uniform block projects, stay sharp.
        clip.jitter = refinement::jitterOf(sample) * 2.0F / frame.constants.size;
        const double turn = static_cast<double>(sample) / refinement::sampleCount;
        const auto [sin, cos] = sinCosDegrees(360 * turn);
        picture.uniforms.frame.refinement = vec4(cos, sin, turn, 0);
    }
    if (picture.lighting.hasShadows()) FWGL_TRY(addShadows(world, index));
    RenderPass contact{.type = RenderPass::Type::contact, .picture = index, .clip = {.isZeroToOne = clip.isZeroToOne}};
    if (frame.contactShadow && !contactShadows->addTexturePasses(world, picture, contact, passes_))
        return outOfMemory();

    RenderPass pass{.picture = index, .pass = frame.pass, .groups = groups->opaque(), .clip = clip};
    if (postProcessing) FWGL_TRY(postProcessing->addPassesBefore(world, picture, pass, passes_));
    FWGL_TRY(add(pass));
    FWGL_TRY(addSky(world.assets, {.type = RenderPass::Type::sky, .picture = index, .clip = clip}));
    contact.clip = clip;
    contact.screenKey = {.screen = Screen::contactGround, .isTextureEncoded = true};
    if (frame.contactShadow) FWGL_TRY(add(contact));
    pass.type = RenderPass::Type::blended;
    pass.groups = groups->blended();
    if (frame.hasGlass && !physicalMaterials->addGlassPasses(pass, passes_)) return outOfMemory();
    if (!frame.hasGlass && !pass.groups.empty()) FWGL_TRY(add(pass));

    if (frame.effects.needCompositing()) return postProcessing->addPassesAfter(picture, pass, passes_);
    // An additive surface leaves colour without alpha, which a page, a PNG or a texture would lose. Copying mends that.
    const bool mayBeAdditive =
        frame.background.a < 1 &&
        std::ranges::any_of(pass.groups, [](const DrawGroup& group) { return group.key.isCustom; });
    if (!mayBeAdditive && (target.image || device_.canBlitToCanvas))
        return add({.type = RenderPass::Type::resolve, .picture = index});
    return add({.type = RenderPass::Type::present,
                .picture = index,
                .screenKey = {.screen = Screen::copy, .isTextureEncoded = true}});
}

Status Pipeline::addShadows(const World& world, uint32_t index) {
    Picture& picture = *pictures_[index];
    const Frame& frame = *picture.frame;
    const glm::uvec2 size(frame.constants.shadowMapSize, std::max(frame.shadowLayers, 1U));
    if (size.x != picture.atlasSize.x || size.y > picture.atlasSize.y) {
        picture.atlasSize = size;
        picture.shadowsDrawn = 0;
    }
    for (uint32_t i = 0; i < frame.shadows.size(); ++i) {
        const ShadowPass& shadow = frame.shadows[i];
        if (shadow.changed < picture.shadowsDrawn) continue;
        const bool repairs = shadow.repair != nullptr && shadow.changedBefore < picture.shadowsDrawn;
        const Pass* pass = repairs ? shadow.repair : shadow.pass;
        const uint32_t list = Picture::firstShadowList + (2 * i) + (repairs ? 1 : 0);
        DrawGroups* groups = itemOf(picture.lists, list);
        if (!groups || !groups->update(world, *pass, true)) return outOfMemory();
        FWGL_TRY(add({.type = RenderPass::Type::shadow,
                      .picture = index,
                      .pass = pass,
                      .groups = groups->all(),
                      .list = list,
                      .clip = {.isZeroToOne = device_.hasClipControl},
                      .shadow = &shadow,
                      .scissor = repairs ? shadow.damage : shadow.tile}));
    }
    return {};
}

Status Pipeline::addSky(const Assets& assets, RenderPass pass) {
    const Frame& frame = *pictures_[pass.picture]->frame;
    const bool isPanorama = frame.sky != 0;
    for (uint32_t face = 0; face < (isPanorama ? 1 : faceCount); ++face) {
        const Slot image = isPanorama ? frame.sky : frame.skyFaces[face];
        if (!image) continue;
        pass.sky = {image, {isPanorama ? Wrap::repeat : Wrap::clamp, Wrap::clamp, Filter::linear, false}, 0, face};
        pass.screenKey = {.screen = isPanorama ? Screen::panorama : Screen::skyboxFace,
                          .isTextureEncoded = assets.images[image].radiance.empty()};
        FWGL_TRY(add(pass));
    }
    return {};
}

} // namespace fwgl
