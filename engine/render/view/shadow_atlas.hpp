// Shares the layers of one depth texture among the lights that cast shadows.
#pragma once

#include "render/frame.hpp"

namespace fwgl {

/// One light's share: `count` square tiles of one size.
struct AtlasShare {
    uint32_t count = 0;
    uint32_t level = 0; ///< A tile is a layer's side, halved this many times.
    double importance = 0;
    uint32_t firstCell = 0;

    [[nodiscard]] uint32_t layerOf(uint32_t tile) const;
    [[nodiscard]] Rect rectOf(uint32_t tile, uint32_t layerSide) const;
};

/// Shrinks the shares that give the least for their area until all fit, and places them. Returns the layers used.
uint32_t packAtlas(std::span<AtlasShare> shares);

} // namespace fwgl
