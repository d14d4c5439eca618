// Sorts visible rows and groups them into draws.
#pragma once

#include "render/culling.hpp"
#include "render/frame.hpp"

namespace fwgl {

/// Its buffers only grow, so a steady frame allocates nothing.
class DrawLister {
public:
    /// Starts the pass's list again, with one draw for each batch of each space.
    [[nodiscard]] bool listOpaque(Pass& pass, std::span<const Visibility> visibility);
    /// Replaces what follows the opaque draws. Neighbours in depth share a draw where they can.
    [[nodiscard]] bool listBlended(Pass& pass, std::span<const Visibility> visibility);

    [[nodiscard]] uint32_t drawableCount() const { return drawable_; }

private:
    bool listSpace(Pass& pass, uint32_t index, const Visibility& visibility);
    bool sortNearToFar(const SpaceInFrame& shown, const Visibility& visibility, bool byRow);
    bool sortByState(const Space& space);

    /// | rank of its shader: 12 | place of the nearest batch of its state: 26 | its own place in `nearestFirst_`: 26 |
    Buffer<uint64_t> batchKeys_;
    /// | depth, as bits that sort like the number: 32 | what it is the depth of: 32 |
    Buffer<uint64_t> keys_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> nearestFirst_;
    uint32_t opaqueRows_ = 0;
    size_t opaqueDraws_ = 0;
    uint32_t blendedRows_ = 0;
    uint32_t drawable_ = 0;
};

} // namespace fwgl
