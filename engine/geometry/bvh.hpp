#pragma once

#include <optional>

#include "core/simd.hpp"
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

/// A ray with a thickness: at t, its radius is radius + spread t.
struct Beam {
    Ray ray;
    double radius = 0;
    double spread = 0;

    /// It is widened enough to hold the original, whatever the matrix stretches.
    [[nodiscard]] Beam transformed(const dmat4& matrix) const;
    /// It may be true of a box that the beam just misses.
    [[nodiscard]] bool meets(const vec3& low, const vec3& high) const;
};

/// A box as two SIMD vectors, whose last lanes mean nothing. It starts empty.
struct Extent {
    simd::Float4 low = simd::splat(static_cast<float>(largestNumber) * 2);
    simd::Float4 high = -low;

    static Extent between(const vec3& from, const vec3& to) {
        return {simd::Float4{from.x, from.y, from.z, 0}, simd::Float4{to.x, to.y, to.z, 0}};
    }
    void add(simd::Float4 from, simd::Float4 to) {
        low = simd::min(low, from);
        high = simd::max(high, to);
    }
    [[nodiscard]] vec3 lowest() const { return {low[0], low[1], low[2]}; }
    [[nodiscard]] vec3 highest() const { return {high[0], high[1], high[2]}; }
    [[nodiscard]] bool differsFrom(const Extent& other) const {
        return simd::any((low != other.low) | (high != other.high));
    }
};

/// Refers to a function that takes an item's number. Unlike a template, it lets the wasm have each traversal once.
class Visitor {
public:
    template <class Visit>
    Visitor(const Visit& visit)
        : visit_(&visit), call_([](const void* own, uint32_t item) { (*static_cast<const Visit*>(own))(item); }) {}

    void operator()(uint32_t item) const { call_(visit_, item); }

private:
    const void* visit_;
    void (*call_)(const void*, uint32_t);
};

struct TriangleHit {
    double distance = 0; ///< The ray's t.
    uint32_t triangle = 0;
    dvec3 barycentric{0}; ///< Barycentric coordinates.
    bool isFront = true;
};

/// A bounding volume hierarchy (BVH) for ray casting, over a mesh's triangles, lines or points, or any other boxes.
class Bvh {
public:
    /// Whether it must be built before it is used.
    [[nodiscard]] bool empty() const { return nodes_.empty() || hasMoved_; }
    void clear() { nodes_.clear(); }
    /// The triangles are the same, but have moved. The next `build` refits the tree, which is many times quicker.
    void markMoved() { hasMoved_ = true; }
    Status build(const MeshData& mesh);
    /// Each item is an index into `extents`.
    Status build(std::span<const Extent> extents, Buffer<uint32_t> items);
    [[nodiscard]] std::span<const uint32_t> items() const { return order_; }
    /// Visits the items of each leaf that the beam meets, nearer ones first. `visit` may shorten the beam.
    void traverse(const Beam& beam, Visitor visit) const;
    /// A single leaf, for a mesh that changes too often to repay building a tree.
    Status buildFlat(const MeshData& mesh, const Box& bounds);
    /// The nearest hit. `mesh` must be the one that it was built for.
    [[nodiscard]] std::optional<TriangleHit> raycast(const MeshData& mesh, Ray ray, bool includeBackFaces) const;

private:
    /// A leaf has `count` items, from `first` in `order_`. An inner node has `count` 0, and children `first` and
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
