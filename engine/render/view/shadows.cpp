#include "render/view/shadows.hpp"

#include "core/memory.hpp"

namespace fwgl {
namespace {

constexpr uint32_t maxLayers = 8;
constexpr uint32_t cascadeCount = 3;
constexpr double texelsPerSoftness = 3;
/// A space with no more rows than this is bounded object by object, which is tighter than block by block.
constexpr uint32_t maxBoundedByRow = 512;
/// A spot light with a larger angle, in degrees, takes six maps, as a point light does.
constexpr double maxSingleMapAngle = 60;

void include(Box& box, const dmat4& matrix, const RowBox& part) {
    const dvec3 center = transformPoint(matrix, part.center);
    dvec3 extent(0);
    for (int i = 0; i < 3; ++i) extent += glm::abs(dvec3(matrix[i])) * static_cast<double>(part.halfSize[i]);
    box.add(center - extent);
    box.add(center + extent);
}

/// From eye space to the space of a light at `position` whose +Z is `backward`. Its other axes follow the world's, or
/// shadows would shimmer as the camera turned.
dmat4 lightFromEye(const CameraMatrices& cameraMatrices, const dvec3& position, const dvec3& backward) {
    dmat4 toEye(basisAlong(backward, transformDirection(cameraMatrices.toEye, {0.01, 1, 0.02})));
    toEye[3] = dvec4(position, 1);
    return affineInverse(toEye);
}

/// Rounds up to one of four sizes per octave, so that the texel size is stable while the camera moves a little.
double roundedUp(double size) {
    const auto bits = std::bit_cast<uint64_t>(std::max(size, 1e-12));
    constexpr uint64_t step = uint64_t{1} << 50;
    return std::bit_cast<double>((bits + step) & ~(step - 1));
}

} // namespace

void ShadowBuilder::start(World& world, Slot scene, const CameraMatrices& cameraMatrices, Frame& frame) {
    world_ = &world;
    scene_ = scene;
    cameraMatrices_ = &cameraMatrices;
    frame_ = &frame;
    quadrants_ = 0;
    frame.shadows.clear();
    frame.constants.shadowMapSize = static_cast<float>(world.scene(scene).shadowResolution & ~1U);
}

Status ShadowBuilder::add(const Light& light, LightRow& row) {
    if (light.type == LightType::hemisphere) return {};
    const size_t first = frame_->shadows.size();
    const bool isDirectional = light.type == LightType::directional;
    const float side = frame_->constants.shadowMapSize / (isDirectional ? 1.0F : 2.0F);
    row.shadowRadius = static_cast<float>(light.shadowSoftness * texelsPerSoftness);
    row.shadowExtent = 1 - (2 * (row.shadowRadius + 1) / side);
    FWGL_TRY(isDirectional ? addCascades(row) : addPointOrSpot(light, row));
    row.firstShadow = static_cast<float>(first);
    row.shadowCount = static_cast<float>(frame_->shadows.size() - first);
    return {};
}

Box ShadowBuilder::boundsIn(const dmat4& fromEye) const {
    Box box;
    for (const PassSpace& passSpace : frame_->pass->spaces) {
        const Space& space = *passSpace.space;
        const dmat4 matrix = multiply(fromEye, passSpace.toEye);
        for (uint32_t at = 0; at < space.blockCount(); ++at) {
            const Block& block = space.blocks[at];
            if (space.endRow <= maxBoundedByRow)
                forEachBit(block.drawable, at * blockRows,
                           [&](uint32_t n) { include(box, matrix, boxOfRow(space, n)); });
            else if (block.drawable) include(box, matrix, {block.center, block.halfSize});
        }
    }
    return box;
}

/// Cascaded shadow maps. Each cascade covers the bounding sphere of one slice of the frustum, near to far, until one
/// can cover the whole scene.
Status ShadowBuilder::addCascades(LightRow& row) {
    const Box seen = boundsIn(dmat4(1));
    const double near = std::max(cameraMatrices_->near, -seen.max.z);
    const double far = std::min(cameraMatrices_->far, -seen.min.z);
    if (near > far) return {};
    const dmat4 toLight = lightFromEye(*cameraMatrices_, cameraMatrices_->toEye[3], row.position);
    const Box all = boundsIn(toLight);
    const double wholeScene = std::max(all.halfSize().x, all.halfSize().y);
    const double depth = (all.halfSize().z * 1.02) + (wholeScene * 0.02) + 1e-9;
    const double slope = glm::length(1.0 / dvec2(frame_->constants.projectionScale));
    const double growth = std::pow(static_cast<float>(far / std::max(near, far / 200)), 1.0F / cascadeCount);

    double from = near;
    double logSplit = std::max(near, far / 200);
    for (uint32_t i = 1; i <= cascadeCount && quadrants_ + 4 <= maxLayers * 4; ++i) {
        logSplit *= growth;
        const double to = glm::mix(logSplit, glm::mix(near, far, static_cast<double>(i) / cascadeCount), 0.2);
        const double rim = cameraMatrices_->orthographic ? slope : slope * to;
        const double middle = std::min((from + to) / 2 * (cameraMatrices_->orthographic ? 1 : 1 + (slope * slope)), to);
        const double radius = glm::length(dvec2(rim, to - middle));
        // A slice that is not much smaller than the scene is not worth a map.
        const bool coversAll = wholeScene < radius * 1.5;
        const double half = roundedUp((coversAll ? wholeScene : radius) / (2 * row.shadowExtent - 1));
        const double texel = 2 * half / frame_->constants.shadowMapSize;
        const dvec2 center =
            glm::floor(dvec2(coversAll ? all.center() : transformPoint(toLight, {0, 0, -middle})) / texel) * texel;
        dmat4 projection = projectionMatrix(dvec2(half), -all.center().z - depth, -all.center().z + depth, true);
        projection[3] -= dvec4(center / half, 0, 0);
        FWGL_TRY(addMap(multiply(projection, toLight), 2 * half, true));
        if (coversAll) break;
        from = to;
    }
    return {};
}

Status ShadowBuilder::addPointOrSpot(const Light& light, LightRow& row) {
    const bool isNarrow = light.type == LightType::spot && light.angle <= maxSingleMapAngle;
    const uint32_t count = isNarrow ? 1 : faceCount;
    const Box all = boundsIn(dmat4(1));
    if (all.empty() || quadrants_ + count > maxLayers * 4) return {};
    const dvec3 position = row.position;
    const double furthest = glm::length(glm::abs(all.center() - position) + all.halfSize()) + 1e-9;
    const double far = std::min(light.range.value_or(furthest), furthest);
    const auto [sin, cos] = sinCosDegrees(isNarrow ? std::max(light.angle, 1.0) : 45);
    // Widen the frustum to leave room for the PCF kernel and the normal offset.
    const double slope = sin / cos / ((2 * row.shadowExtent) - 1);
    const dmat4 projection = projectionMatrix(dvec2(slope), far / 4000, far, false);
    dmat4 toLight =
        lightFromEye(*cameraMatrices_, position, isNarrow ? dvec3(row.cone) : dvec3(cameraMatrices_->toEye[2]));
    for (uint32_t face = 0; face < count; ++face) {
        FWGL_TRY(addMap(multiply(projection, toLight), 2 * slope, false));
        // Go to the next cube face: a half turn to the opposite one, or after that, a cyclic permutation of the axes.
        toLight =
            multiply(face % 2 == 0 ? dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1) : dmat3(0, 1, 0, 0, 0, 1, 1, 0, 0), toLight);
    }
    return {};
}

Status ShadowBuilder::addMap(const dmat4& toClip, double width, bool isWholeLayer) {
    const auto index = static_cast<uint32_t>(frame_->shadows.size());
    if (!ensureReserve() || !frame_->shadowRows.grow(index + 1)) return outOfMemory();
    if (index == builders_.size()) builders_.push_back(std::make_unique<PassBuilder>());
    PassBuilder& builder = *builders_[index];
    FWGL_TRY(builder.build(*world_, scene_, cameraMatrices_->toEye, toClip));

    const uint32_t first = isWholeLayer ? (quadrants_ + 3) / 4 * 4 : quadrants_;
    quadrants_ = first + (isWholeLayer ? 4 : 1);
    const uint32_t layer = first / 4;
    const float side = isWholeLayer ? 1 : 0.5F;
    frame_->shadowRows.update(index, {toClip, static_cast<float>(width / (frame_->constants.shadowMapSize * side)),
                                      side, static_cast<float>(first % 4), static_cast<float>(layer)});
    Stamp changed = std::max({builder.changed(), world_->assets.latest(), frame_->shadowRows.latest()});
    for (const Draw& draw : builder.pass().draws) {
        // A custom shader may move its surface with the time or a uniform.
        const BatchKey& key = builder.pass().keyOf(draw);
        if (key.castsShadow && key.material && world_->assets.shaderOf(key.material)) changed = nextStamp();
    }
    return frame_->shadows.push({&builder.pass(), isWholeLayer, changed}) ? Status() : outOfMemory();
}

} // namespace fwgl
