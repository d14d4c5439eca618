// Sorts visible rows and groups them into draws.
#pragma once

#include "render/frame.hpp"
#include "render/view/culling.hpp"

namespace fwgl {

/// Its buffers only grow, so a steady-state frame allocates nothing.
class DrawListBuilder {
public:
    /// Rebuilds the pass's draw list, with one instanced draw for each batch of each space.
    [[nodiscard]] bool listOpaque(Pass& pass, std::span<const Visibility> visibility);
    /// Rebuilds the blended draws that follow the opaque ones. Neighbours in depth share a draw where they can.
    [[nodiscard]] bool listBlended(Pass& pass, std::span<const Visibility> visibility);

    [[nodiscard]] uint32_t drawableCount() const { return drawable_; }

private:
    bool listSpace(Pass& pass, uint32_t index, const Visibility& visibility);
    bool sortNearToFar(const PassSpace& passSpace, const Visibility& visibility, bool byRow);
    bool sortByState(const Space& space);

    /// | shader rank: 12 | index of the nearest batch with its state: 26 | its own index in `nearestFirst_`: 26 |
    Buffer<uint64_t> batchKeys_;
    /// | depth, as order-preserving bits: 32 | row: 32 |
    Buffer<uint64_t> keys_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> nearestFirst_;
    uint32_t opaqueRows_ = 0;
    size_t opaqueDraws_ = 0;
    uint32_t blendedRows_ = 0;
    uint32_t drawable_ = 0;
};

} // namespace fwgl
