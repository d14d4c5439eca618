#pragma once

#include <array>
#include <span>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl::vision {

using Triangle = std::array<vec3, 3>;

struct Box {
    vec3 min;
    vec3 max;
};

/// The triangles of one thing that blocks sight, in the world, in a tree of boxes.
class Blocker {
public:
    /// Triangles with a corner that is not finite are left out. A failure leaves it as it was.
    Status assign(std::span<const vec3> positions, std::span<const uint32_t> indices);

    /// Calls `stopsAt` with the triangles in every box that `touches` accepts, and says whether one stopped it.
    template <class BoxTest, class Visitor>
    [[nodiscard]] bool search(const BoxTest& touches, const Visitor& stopsAt) const {
        for (size_t at = 0; at < branches_.size();) {
            const Branch& branch = branches_[at];
            const bool isTouched = touches(branch.box);
            for (uint32_t i = 0; isTouched && i < branch.count; ++i) {
                if (stopsAt(triangles_[branch.first + i])) return true;
            }
            at = isTouched ? at + 1 : branch.after;
        }
        return false;
    }

private:
    /// They lie depth first. Only leaves have a count.
    struct Branch {
        Box box;
        uint32_t first;
        uint32_t count;
        uint32_t after; ///< The first branch that is not inside this one.
    };

    void divide(uint32_t first, uint32_t count);

    Buffer<Triangle> triangles_;
    Buffer<Branch> branches_;
};

using Blockers = std::span<const Blocker* const>;

} // namespace fwgl::vision
