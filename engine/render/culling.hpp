#pragma once

#include "scene/space.hpp"

namespace fwgl {

RowBox boxOfRow(const Space& space, uint32_t row);

/// Which rows of one space one camera can see. Whole blocks are tested first; only those that cross the
/// frustum's edge are tested row by row; and while the camera is still, only blocks that changed are tested at all.
class Visibility {
public:
    /// `toClip` takes the space's coordinates to clip coordinates. True if the visible rows have changed.
    Result<bool> update(const Space& space, const mat4& toClip);

    [[nodiscard]] uint64_t rowsIn(uint32_t block) const { return visible_[block]; }

    /// When the camera or the space was last found to have changed.
    [[nodiscard]] Stamp tested() const { return tested_; }

private:
    Buffer<uint64_t> visible_;
    mat4 toClip_{0};
    Stamp tested_ = 0;
};

} // namespace fwgl
