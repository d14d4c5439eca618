#include "render/view/shadow_atlas.hpp"

namespace fwgl {
namespace {

constexpr uint32_t maxLayers = 8;
constexpr uint32_t maxLevel = 3;

/// A cell is the smallest tile. Cells are numbered in Morton order, so that any aligned run of 4^n is a square.
constexpr uint32_t cellsIn(uint32_t level) { return 1U << (2 * (maxLevel - level)); }
static_assert(maxShadowedLights * faceCount <= size_t{maxLayers} * cellsIn(0));

uint32_t areaOf(const AtlasShare& share) { return share.count * cellsIn(share.level); }

} // namespace

uint32_t AtlasShare::layerOf(uint32_t tile) const { return (firstCell + (tile * cellsIn(level))) / cellsIn(0); }

Rect AtlasShare::rectOf(uint32_t tile, uint32_t layerSide) const {
    const uint32_t cell = firstCell + (tile * cellsIn(level));
    Rect rect{0, 0, layerSide >> level, layerSide >> level};
    for (uint32_t bit = 0; bit < maxLevel; ++bit) {
        rect.x += ((cell >> (2 * bit)) & 1U) * (layerSide >> (maxLevel - bit));
        rect.y += ((cell >> ((2 * bit) + 1)) & 1U) * (layerSide >> (maxLevel - bit));
    }
    return rect;
}

uint32_t packAtlas(std::span<AtlasShare> shares) {
    uint32_t area = 0;
    for (const AtlasShare& share : shares) area += areaOf(share);
    while (area > maxLayers * cellsIn(0)) {
        AtlasShare& worst = *std::ranges::min_element(shares, {}, [](const AtlasShare& share) {
            return share.level < maxLevel && share.count > 0 ? share.importance / areaOf(share) : HUGE_VAL;
        });
        area -= areaOf(worst) / 4 * 3;
        ++worst.level;
    }
    // Placing the largest first keeps every tile aligned.
    uint32_t next = 0;
    for (uint32_t level = 0; level <= maxLevel; ++level) {
        for (AtlasShare& share : shares) {
            if (share.level == level) share.firstCell = std::exchange(next, next + areaOf(share));
        }
    }
    return (next + cellsIn(0) - 1) / cellsIn(0);
}

} // namespace fwgl
