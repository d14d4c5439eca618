#include "render/software/renderer.hpp"

#include "render/environment_map.hpp"
#include "render/software/contact_shadow.hpp"
#include "render/software/outlines.hpp"
#include "render/software/rasterizer.hpp"

namespace fwgl::software {
namespace {

/// The cube-map face and UV for a direction.
std::pair<size_t, vec2> cubeMapUv(vec3 d) {
    d.z = -d.z;
    const size_t face = cubeFaceOf(d);
    const float major = d[static_cast<int>(face / 2)];
    const float sign = glm::sign(major);
    const std::array points = {vec2(-d.z * sign, -d.y), vec2(d.x, d.z * sign), vec2(d.x * sign, -d.y)};
    return {face, (points[face / 2] / (2 * std::abs(major))) + 0.5F};
}

} // namespace

Result<std::span<const std::byte>> Renderer::draw(const World& world, const Frame& frame) {
    images_.forgetRemoved(world.assets);
    images_.invalidateRenderTargets();
    images_.samplesRenderTargets = false;
    for (const RenderTarget& renderTarget : frame.renderTargets) {
        FWGL_TRY(drawFrame(world, *renderTarget.frame));
        FWGL_TRY(framebuffer_.resolve(true, pixels_));
        FWGL_TRY(images_.storeRenderTarget(world.assets, renderTarget, pixels_));
    }
    images_.samplesRenderTargets = true;
    FWGL_TRY(drawFrame(world, frame));
    FWGL_TRY(framebuffer_.resolve(false, pixels_));
    return pixels_.bytes();
}

Status Renderer::drawFrame(const World& world, const Frame& frame) {
    FWGL_TRY(drawShadows(world, frame));
    FWGL_TRY(framebuffer_.reset(frame.width, frame.height, frame.antialias, &frame.background));
    if (frame.hasGlass) FWGL_TRY(framebuffer_.addRadiance());
    const Lighting lighting(world.assets, frame, shadowMaps_);
    SurfaceShader surface(world.assets, lighting, images_);
    Rasterizer rasterizer(surface, framebuffer_);
    PrimitiveAssembler assembler(world, *frame.pass, surface, rasterizer);
    const Pass& pass = *frame.pass;
    const Draw* transparent = std::ranges::find_if(pass.draws, [&](const Draw& draw) {
        return pass.keyOf(draw).alpha == AlphaClass::blended || isGlass(world.assets, pass.keyOf(draw)) ||
               draw.clearsDepth;
    });
    for (const Draw& draw : std::span(pass.draws.begin(), transparent)) FWGL_TRY(assembler.submit(draw));
    OutlineOverlay overlay;
    FWGL_TRY(overlay.draw(world, surface, framebuffer_));
    FWGL_TRY(drawSky(world.assets, lighting));
    if (frame.contactShadow) FWGL_TRY(drawGround(world, lighting));
    surface.backdrop = &backdrop_;
    for (const Draw* end = transparent; end != pass.draws.end();) {
        const Draw* start = std::exchange(end, std::find_if(end + 1, pass.draws.end(), [](const Draw& draw) {
                                              return draw.refreshesBackdrop || draw.clearsDepth;
                                          }));
        if (start->clearsDepth) framebuffer_.clearDepths();
        FWGL_TRY(drawLayer(world.assets, pass, {start, end}, assembler));
        rasterizer.flush();
    }
    overlay.composite(framebuffer_);
    return {};
}

/// The steps of physical::addGlassPasses.
Status Renderer::drawLayer(const Assets& assets, const Pass& pass, std::span<const Draw> draws,
                           PrimitiveAssembler& assembler) {
    const auto hasTwoSides = [&](const Draw& draw) {
        return physicalMaterials != nullptr && isGlass(assets, pass.keyOf(draw)) && pass.keyOf(draw).doubleSided;
    };
    if (draws.front().refreshesBackdrop) FWGL_TRY(backdrop_.refresh(framebuffer_));
    for (const Draw& draw : draws) {
        if (hasTwoSides(draw)) FWGL_TRY(assembler.submit(draw, Faces::back));
    }
    if (std::ranges::any_of(draws, hasTwoSides)) FWGL_TRY(backdrop_.refresh(framebuffer_));
    for (const Draw& draw : draws)
        FWGL_TRY(assembler.submit(draw, hasTwoSides(draw) ? Faces::front : Faces::ofMaterial));
    return {};
}

Status Renderer::drawGround(const World& world, const Lighting& lighting) {
    const ContactShadow& shadow = *lighting.frame().contactShadow;
    const Lighting unshadowed(world.assets, lighting.frame(), {});
    SurfaceShader surface(world.assets, unshadowed, images_);
    std::array<Framebuffer, 2> maps;
    for (size_t i = 0; i < maps.size(); ++i) {
        const ShadowPass& map = i == 0 ? shadow.undersides : shadow.tops;
        FWGL_TRY(maps[i].reset(map.tile.width, map.tile.height, false, nullptr));
        Rasterizer rasterizer(surface, maps[i]);
        PrimitiveAssembler assembler(world, *map.pass, surface, rasterizer);
        for (const Draw& draw : map.pass->draws) FWGL_TRY(assembler.submit(draw, Faces::both));
    }
    return drawContactShadow(lighting, maps[0], maps[1], framebuffer_);
}

Status Renderer::drawShadows(const World& world, const Frame& frame) {
    if (!ensureReserve()) return outOfMemory();
    shadowMaps_.resize(frame.shadows.size());
    const Lighting unshadowed(world.assets, frame, {});
    SurfaceShader surface(world.assets, unshadowed, images_);
    for (size_t i = 0; i < frame.shadows.size(); ++i) {
        const ShadowPass& shadow = frame.shadows[i];
        FWGL_TRY(shadowMaps_[i].reset(shadow.tile.width, shadow.tile.height, false, nullptr));
        Rasterizer rasterizer(surface, shadowMaps_[i]);
        PrimitiveAssembler assembler(world, *shadow.pass, surface, rasterizer);
        for (const Draw& draw : shadow.pass->draws) {
            if (shadow.pass->keyOf(draw).castsShadow)
                FWGL_TRY(assembler.submit(draw, shadow.drawsBacks ? Faces::both : Faces::ofMaterial));
        }
    }
    return {};
}

Status Renderer::drawSky(const Assets& assets, const Lighting& lighting) {
    const Frame& frame = lighting.frame();
    const FrameUniforms& constants = frame.constants;
    if (!frame.sky && !Material::hasAny(frame.skyFaces)) return {};
    const float depth = constants.perspective > 0 ? 1 : 2 / constants.projectionScale.y;
    for (uint32_t pixel = 0; pixel < frame.width * frame.height; ++pixel) {
        const uint32_t empty = framebuffer_.emptyAt(pixel);
        if (empty == 0) continue;
        const uint32_t row = pixel / frame.width;
        const vec2 position =
            (((vec2(pixel % frame.width, row) + 0.5F) / constants.size * 2.0F) - 1.0F) / constants.projectionScale;
        const vec3 direction = mat3(constants.toSky) * vec3(position.x, -position.y, -depth);
        const auto [face, point] = frame.sky ? std::pair(size_t{0}, equirectUv(direction)) : cubeMapUv(direction);
        const Slot slot = frame.sky ? frame.sky : frame.skyFaces[face];
        if (!slot) continue;
        const Image& image = assets.images[slot];
        vec3 color;
        vec3 light(0);
        if (image.radiance.empty()) {
            FWGL_LET(plain, images_.of(assets, slot, false));
            color = plain->sample({point}, {frame.sky ? Wrap::repeat : Wrap::clamp, Wrap::clamp});
        } else {
            light = sampleRadiance(image.radiance, image.width, point, frame.sky != 0) * constants.skyIntensity;
            color = lighting.toneMap(light);
        }
        framebuffer_.writeColor(pixel, empty, {color, 1}, false);
        if (frame.hasGlass)
            framebuffer_.writeRadiance(pixel, empty, {lighting.radianceOf(color, light * constants.exposure), 1},
                                       false);
    }
    return {};
}

} // namespace fwgl::software
