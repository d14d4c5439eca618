#include "render/contact/fitter.hpp"

#include "core/hash.hpp"
#include "generated/shaders.hpp"
#include "render/view/custom_shaders.hpp"

namespace fwgl {
namespace {

/// By layer, as fractions of the scene's scale: the standard deviation of its blur, and its reach.
constexpr std::array<double, 4> blurs = {0.008, 0.022, 0.06, 0.16};
constexpr std::array<double, 4> reaches = {0.03, 0.1, 0.35, 1.4};
/// In texels: the least blur, which hides them, and as much as the first layer needs.
constexpr double minBlur = 0.8;
constexpr double wantedBlur = 1.25;
/// The ground does not rise until everything has been still for this many seconds.
constexpr double settlingTime = 0.5;

/// Their height, unless they are as flat as a phone or as thin as a pole.
double scaleOf(const Ground& ground) {
    const dvec3 size = ground.casters.max - ground.casters.min;
    const double width = std::max(size.x, size.z);
    return std::clamp(ground.casters.max.y - ground.level, width / 12, width * 3);
}

/// Cameras and lights have rows too, so a block's stamp does not say whether its objects have changed.
size_t hashOfBlock(const World& world, const Space& space, uint32_t at) {
    size_t hash = 0;
    forEachBit(space.blocks[at].drawable, at * blockRows, [&](uint32_t row) {
        const Batch& batch = space.batches[space.batchOf[row]];
        const BatchKey& key = batch.key;
        if (key.drawMode != DrawMode::solid) return;
        const InstanceData& instance = space.instances[row];
        hash = hashValue(std::array{hash, hashValue(key), hashValue(space.matrices[row]),
                                    hashValue(vec4(instance.size, instance.color.a)),
                                    hashValue(key.deformed ? space.poseTable.latest() : batch.meshChanged),
                                    static_cast<size_t>(castsContactShadow(world, space, row))});
    });
    return hash;
}

/// Lists those of a pass's rows that `keeps` accepts.
template <class Keeps>
bool filter(const Pass& from, Pass& to, Keeps keeps) {
    to.spaces = from.spaces;
    to.draws.clear();
    to.listed = nextStamp();
    uint32_t count = 0;
    for (const Draw& draw : from.draws) {
        if (!to.rows.grow(count + draw.count)) return false;
        const uint32_t first = count;
        for (uint32_t i = draw.first; i < draw.first + draw.count; ++i) {
            if (keeps(draw, from.rows[i])) to.rows.update(count++, from.rows[i]);
        }
        if (count > first && !to.draws.push({draw.space, draw.batch, first, count - first})) return false;
    }
    return true;
}

Status fit(World& world, Slot scene, const CameraMatrices& camera, std::shared_ptr<ContactShadowFitter>& fitter,
           Frame& frame) {
    if (world.scene(scene).contactShadow == 0) {
        fitter.reset();
        frame.contactShadow = nullptr;
        frame.changed = nextStamp();
        return {};
    }
    if (!ensureReserve()) return outOfMemory();
    if (!fitter) fitter = std::make_shared<ContactShadowFitter>();
    return fitter->fit(world, scene, camera, frame);
}

bool addTexturePasses(const World& world, Picture& picture, RenderPass pass, Buffer<RenderPass>& passes) {
    const ContactShadow& shadow = *picture.frame->contactShadow;
    if (shadow.changed < picture.drawn) return true;
    pass.list = Picture::firstContactList;
    for (const ShadowPass* map : {&shadow.undersides, &shadow.tops}) {
        DrawGroups* groups = itemOf(picture.lists, pass.list);
        if (!groups || !groups->update(world, *map->pass, true, true)) return false;
        pass.pass = map->pass;
        pass.groups = groups->all();
        pass.shadow = map;
        if (!passes.push(pass)) return false;
        ++pass.list;
    }
    return passes.push({.type = pass.type,
                        .picture = pass.picture,
                        .screenKey = {.screen = Screen::contactTexture, .isTextureEncoded = true}});
}

} // namespace

Status ContactShadowFitter::fit(World& world, Slot scene, const CameraMatrices& camera, Frame& frame) {
    const Scene& settings = world.scene(scene);
    const bool wasShown = std::exchange(frame.contactShadow, nullptr) != nullptr;
    const bool isPlaying = std::exchange(time_, settings.time) < settings.time;
    if (isPlaying) timeChanged_ = nextStamp();

    const size_t countBefore = objectCount_;
    FWGL_LET(objects, hashObjects(world, frame.pass->spaces));
    const Handle handle = world.graph.handleOf(scene);
    const bool isSameCast =
        std::exchange(scene_, handle) == handle && objectCount_ == countBefore && builder_.layers == camera.layers;
    builder_.layers = finder_.layers = camera.layers;
    const size_t hash = hashValue(std::array{objects, hashValue(settings.contactShadowSoftness),
                                             hashValue(settings.groundLevel.value_or(HUGE_VAL))});
    if (hash != hash_ || !isSameCast || (movedAt_ && time_ > *movedAt_ + settlingTime)) {
        const bool keepsLow = hash != hash_ && isSameCast && isPlaying;
        hash_ = 0;
        FWGL_TRY(refit(world, scene, frame.pass->spaces, keepsLow));
        hash_ = hash;
        movedAt_ = keepsLow ? std::optional(time_) : std::nullopt;
    } else if (shadow_.size.x > 0 && materialsChanged(world.assets) > shadow_.changed) {
        shadow_.changed = nextStamp();
    }

    // It is lifted by a fraction of a pixel, which keeps it in front of a floor however that is rounded.
    const dvec3 eye = affineInverse(camera.toEye)[3];
    const double distance = camera.orthographic ? 1 : glm::distance(eye, area_.center());
    const double lift = distance / (camera.projection[1][1] * frame.height) / 4;
    const dvec3 size = area_.max - area_.min;
    shadow_.toEye = multiply(
        camera.toEye,
        dmat4{{size.x, 0, 0, 0}, {0, 0, -size.z, 0}, {0, 1, 0, 0}, {area_.min.x, area_.min.y + lift, area_.max.z, 1}});
    frame.contactShadowDistance = glm::distance(eye, glm::clamp(eye, area_.min, area_.max + dvec3(0, lift, 0)));
    // From below, the ground would hide the objects, so it is left out.
    const dvec3 toCamera = camera.orthographic ? dvec3(0, 0, 1) : -dvec3(shadow_.toEye[3]);
    const bool isShown = shadow_.size.x > 0 && glm::dot(dvec3(shadow_.toEye[2]), toCamera) > 0;
    if (isShown && !wasShown) shadow_.changed = nextStamp();
    const auto opacity = static_cast<float>(settings.contactShadow);
    if (std::exchange(shadow_.opacity, opacity) != opacity || isShown != wasShown) frame.changed = nextStamp();
    if (!isShown) return {};
    frame.contactShadow = &shadow_;
    frame.changed = std::max(frame.changed, shadow_.changed);
    return {};
}

Result<size_t> ContactShadowFitter::hashObjects(const World& world, std::span<const PassSpace> spaces) {
    blockHashes_.resize(spaces.size());
    hashedSpaces_.resize(spaces.size());
    size_t hash = 1;
    objectCount_ = 0;
    for (size_t i = 0; i < spaces.size(); ++i) {
        const Space& space = *spaces[i].space;
        if (!blockHashes_[i].resize(space.blockCount())) return outOfMemory();
        const Stamp since = std::exchange(hashedSpaces_[i], &space) == &space ? hashed_ : 0;
        for (uint32_t at = 0; at < space.blockCount(); ++at) {
            if (space.blocks[at].changed >= since) blockHashes_[i][at] = hashOfBlock(world, space, at);
            objectCount_ += std::popcount(space.blocks[at].drawable);
        }
        // The draws refer to rows and batches by their numbers.
        hash = hashValue(std::array{hash, hashValue(&space), hashBytes(blockHashes_[i].bytes()),
                                    hashValue(spaces[i].toWorld), hashValue(space.batchesChanged)});
    }
    hashed_ = nextStamp();
    return hash;
}

/// An opaque caster's shadow does not depend on its material, unless that has a custom shader.
Stamp ContactShadowFitter::materialsChanged(const Assets& assets) const {
    Stamp changed = 0;
    for (const Draw& draw : tops_.draws) {
        const BatchKey& key = tops_.keyOf(draw);
        const bool isCustom = customShaderOf(assets, key) != nullptr;
        if (isCustom || key.alpha != AlphaClass::opaque || key.clipper) changed = std::max(changed, assets.latest());
        if (isCustom) changed = std::max(changed, shaderInputsChanged(assets, key.material, timeChanged_));
    }
    return changed;
}

Status ContactShadowFitter::refit(World& world, Slot scene, std::span<const PassSpace> spaces, bool keepsLow) {
    const Scene& settings = world.scene(scene);
    shadow_.size = {0, 0};
    FWGL_LET(ground, finder_.find(world, spaces, settings.groundLevel, keepsLow));
    const double scale = ground.casters.empty() ? 0 : scaleOf(ground);
    if (!(scale > 0)) return {};

    // Texels have few sizes and lie on a fixed grid, so the shadow of what stands still does not shimmer.
    const double blurScale = scale * settings.contactShadowSoftness;
    const dvec2 half = dvec2(ground.casters.halfSize().x, ground.casters.halfSize().z) + (3 * blurs[3] * blurScale);
    constexpr double border = 4;
    const double finest = std::max(std::max(half.x, half.y) / ((ContactShadow::maxSide / 2.0) - border - 1),
                                   blurs[0] * blurScale / wantedBlur);
    const double texel = std::exp2(std::ceil(std::log2(finest) * 4) / 4);
    const dvec2 size = glm::ceil(((half / texel) + border) / 8.0) * 16.0;
    const dvec3 center = glm::round(ground.casters.center() / texel) * texel;
    const double margin = (ground.casters.max.y - ground.level) / 16;
    const Box volume{{center.x - (size.x * texel / 2), std::min(ground.casters.min.y, ground.level) - margin,
                      center.z - (size.y * texel / 2)},
                     {center.x + (size.x * texel / 2), ground.casters.max.y + margin, center.z + (size.y * texel / 2)}};
    FWGL_TRY(listDraws(world, scene, ground, volume));

    const dvec3 extent = volume.max - volume.min;
    shadow_.ground = static_cast<float>((ground.level - volume.min.y) / extent.y);
    shadow_.floor = ground.floor ? static_cast<float>((*ground.floor - volume.min.y) / extent.y) : -1;
    double variance = 0;
    for (int i = 0; i < 4; ++i) {
        const auto layer = static_cast<size_t>(i);
        const double blur = std::max(blurs[layer] * blurScale / texel, minBlur);
        // The filter's variance is twice its spacing squared, and the variances of successive blurs add.
        shadow_.tapSpacings[i] = static_cast<float>(std::sqrt(((blur * blur) - variance) / 2));
        variance = blur * blur;
        shadow_.reaches[i] = static_cast<float>(reaches[layer] * scale / extent.y);
        shadow_.fullHeights[i] = static_cast<float>(2 * blurs[layer] * scale / extent.y);
    }
    shadow_.size = size;
    const Rect tile{0, 0, shadow_.size.x * ContactShadow::supersampling, shadow_.size.y * ContactShadow::supersampling};
    shadow_.undersides = {.pass = &undersides_, .drawsBacks = true, .tile = tile};
    shadow_.tops = {.pass = &tops_, .drawsBacks = true, .tile = tile};
    shadow_.changed = nextStamp();
    area_ = {{volume.min.x, ground.level, volume.min.z}, {volume.max.x, ground.level, volume.max.z}};
    return {};
}

Status ContactShadowFitter::listDraws(World& world, Slot scene, const Ground& ground, const Box& volume) {
    const dvec3 center = volume.center();
    const dvec3 half = volume.halfSize();
    const dmat4 toEye{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {-center.x, center.z, -center.y, 1}};
    tops_.projection = projectionMatrix({half.x, half.z}, -half.y, half.y, true);
    // With its planes swapped, the depth test keeps what is furthest.
    undersides_.projection = projectionMatrix({half.x, half.z}, half.y, -half.y, true);
    FWGL_TRY(builder_.build(world, scene, toEye, tops_.projection));

    const Pass& all = builder_.pass();
    const auto casts = [&](const Draw& draw, uint32_t row) {
        const PassSpace& passSpace = all.spaces[draw.space];
        return castsContactShadow(world, *passSpace.space, row) && worldBoxOf(passSpace, row).max.y > ground.clearance;
    };
    const auto castsOrIsFloor = [&](const Draw& draw, uint32_t row) {
        return casts(draw, row) || (ground.floor && all.keyOf(draw).drawMode == DrawMode::solid &&
                                    worldBoxOf(all.spaces[draw.space], row).max.y <= ground.clearance);
    };
    return filter(all, undersides_, casts) && filter(all, tops_, castsOrIsFloor) ? Status() : outOfMemory();
}

const ContactShadows& contactShadowHooks() {
    static constexpr ContactShadows hooks{fit, addTexturePasses, generated::contactTextureShader,
                                          generated::contactGroundShader};
    return hooks;
}

} // namespace fwgl
