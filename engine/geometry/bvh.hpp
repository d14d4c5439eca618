#pragma once

#include <optional>

#include "geometry/box.hpp"
#include "geometry/mesh.hpp"

namespace fwgl {

/// The points origin + t direction, for t from `near` to `far`. The direction need not have length 1.
struct Ray {
    dvec3 origin{0};
    dvec3 direction{0, 0, -1};
    double near = 0;
    double far = largestNumber;

    [[nodiscard]] Ray transformed(const dmat4& matrix) const;
    [[nodiscard]] bool intersectsBox(const vec3& low, const vec3& high) const;
};

struct TriangleHit {
    double distance = 0; ///< The ray's t.
    uint32_t triangle = 0;
    dvec3 barycentric{0}; ///< Barycentric coordinates.
    bool isFront = true;
};

/// A bounding volume hierarchy (BVH) over a mesh's triangles, for ray casting.
class Bvh {
public:
    /// Whether it must be built before it is used.
    [[nodiscard]] bool empty() const { return nodes_.empty() || hasMoved_; }
    void clear() { nodes_.clear(); }
    /// The triangles are the same, but have moved. The next `build` refits the tree, which is many times quicker.
    void markMoved() { hasMoved_ = true; }
    Status build(const MeshData& mesh);
    /// A single leaf, for a mesh that changes too often to repay building a tree.
    Status buildFlat(const MeshData& mesh, const Box& bounds);
    /// The nearest hit. `mesh` must be the one that it was built for.
    [[nodiscard]] std::optional<TriangleHit> raycast(const MeshData& mesh, Ray ray, bool includeBackFaces) const;

private:
    /// A leaf has `count` triangles, from `first` in `order_`. An inner node has `count` 0, and children `first` and
    /// `first + 1`.
    struct Node {
        vec3 low{0};
        uint32_t first = 0;
        vec3 high{0};
        uint32_t count = 0;
    };

    void refit(const MeshData& mesh);
    [[nodiscard]] double cost() const;

    Buffer<Node> nodes_;
    Buffer<uint32_t> order_;
    double builtCost_ = 0; ///< Known once it has been refitted.
    bool hasMoved_ = false;
};

} // namespace fwgl
