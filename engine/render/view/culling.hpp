#pragma once

#include "scene/spaces/space.hpp"

namespace fwgl {

RowBox boxOfRow(const Space& space, uint32_t row);

/// Frustum culling of one space for one camera. Whole blocks are tested first, and only those that straddle the frustum
/// are tested row by row. While the camera is still, only changed blocks are tested.
class Visibility {
public:
    /// `toClip` maps the space's coordinates to clip space. True if the set of visible rows has changed.
    /// Rows in none of the camera's `layers` are not visible.
    Result<bool> update(const Space& space, const mat4& toClip, const LayerLists& lists, Handle layers);

    [[nodiscard]] uint64_t rowsIn(uint32_t block) const { return visible_[block]; }

    /// When the camera or the space was last found to have changed.
    [[nodiscard]] Stamp tested() const { return tested_; }

private:
    Buffer<uint64_t> visible_;
    mat4 toClip_{0};
    Handle layers_;
    Stamp tested_ = 0;
};

} // namespace fwgl
