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

/// The world-space triangles of one object that blocks sight, in a bounding volume hierarchy (BVH).
class Occluder {
public:
    /// Skips triangles with a vertex that is not finite. On failure the occluder is unchanged.
    Status assign(std::span<const vec3> positions, std::span<const uint32_t> indices);

    /// Calls `stopsAt` with the triangles of every leaf whose box `touches` accepts. Returns true as soon as a call
    /// does.
    template <class BoxTest, class Visitor>
    [[nodiscard]] bool traverse(const BoxTest& touches, const Visitor& stopsAt) const {
        for (size_t at = 0; at < nodes_.size();) {
            const BvhNode& node = nodes_[at];
            const bool isTouched = touches(node.box);
            for (uint32_t i = 0; isTouched && i < node.count; ++i) {
                if (stopsAt(triangles_[node.first + i])) return true;
            }
            at = isTouched ? at + 1 : node.skip;
        }
        return false;
    }

private:
    /// Stored in depth-first order, for stackless traversal. Only leaves have a count.
    struct BvhNode {
        Box box;
        uint32_t first;
        uint32_t count;
        uint32_t skip; ///< The first node after this one's subtree.
    };

    void build(uint32_t first, uint32_t count);

    Buffer<Triangle> triangles_;
    Buffer<BvhNode> nodes_;
};

using Occluders = std::span<const Occluder* const>;

} // namespace fwgl::vision
