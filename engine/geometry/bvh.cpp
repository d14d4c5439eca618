#include "geometry/bvh.hpp"

namespace fwgl {
namespace {

using namespace simd;

constexpr uint32_t leafItems = 8;
/// Below this depth nodes are split by count instead of position, which bounds the depth for any mesh.
constexpr uint32_t maxSpatialSplitDepth = 36;
constexpr size_t maxDepth = maxSpatialSplitDepth + 32;
/// So that no ray slips between two triangles, or past the edge of a flat box.
constexpr double margin = 1e-7;

/// Möller-Trumbore ray-triangle intersection.
std::optional<TriangleHit> intersectTriangle(const MeshData& mesh, uint32_t triangle, const Ray& ray) {
    const auto corner = [&](size_t k) {
        return dvec3(mesh.vertices[mesh.indices[(size_t{triangle} * 3) + k]].position);
    };
    const dvec3 normal = areaVector(corner(0), corner(1), corner(2));
    const double determinant = -glm::dot(normal, ray.direction);
    const dvec3 offset = ray.origin - corner(0);
    const dvec3 across = glm::cross(offset, ray.direction) / determinant;
    const double u = glm::dot(corner(2) - corner(0), across);
    const double v = glm::dot(corner(0) - corner(1), across);
    const double t = glm::dot(offset, normal) / determinant;
    const bool isInside = u >= -margin && v >= -margin && u + v <= 1 + margin && t >= ray.near && t <= ray.far;
    if (!isInside) return std::nullopt;
    return TriangleHit{t, triangle, {1 - u - v, u, v}, determinant > 0};
}

/// Partitions the items at the midpoint of the longest axis of `centres`. Returns the size of the lower part.
uint32_t splitAtMidpoint(std::span<uint32_t> items, std::span<const Extent> extents, const Extent& centres) {
    const Float4 size = centres.high - centres.low;
    int axis = size[1] > size[0] ? 1 : 0;
    if (size[2] > size[axis]) axis = 2;
    const float middle = (centres.low[axis] + centres.high[axis]) / 2;
    uint32_t lower = 0;
    for (uint32_t& item : items) {
        if (extents[item].low[axis] + extents[item].high[axis] < middle) std::swap(item, items[lower++]);
    }
    return lower;
}

} // namespace

Ray Ray::transformed(const dmat4& matrix) const {
    return {transformPoint(matrix, origin), transformDirection(matrix, direction), near, far};
}

bool Ray::intersectsBox(const vec3& low, const vec3& high) const {
    double enter = near;
    double leave = far;
    for (int i = 0; i < 3; ++i) {
        const double slack = (std::abs(low[i]) + std::abs(high[i]) + margin) * margin * 8;
        const double a = (low[i] - slack - origin[i]) / direction[i];
        const double b = (high[i] + slack - origin[i]) / direction[i];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter <= leave;
}

/// Children come after their parents.
void Bvh::refit(const MeshData& mesh) {
    const size_t corners = cornersOf(mesh.topology);
    for (size_t at = nodes_.size(); at-- > 0;) {
        Node& node = nodes_[at];
        Extent all;
        for (size_t i = 0; i < node.count * corners; ++i) {
            const size_t item = order_[node.first + (i / corners)];
            const Float4 position = load(&mesh.vertices[mesh.indices[(item * corners) + (i % corners)]]);
            all.add(position, position);
        }
        for (uint32_t i = 0; node.count == 0 && i < 2; ++i)
            all.add(load(&nodes_[node.first + i].low), load(&nodes_[node.first + i].high));
        node.low = {all.low[0], all.low[1], all.low[2]};
        node.high = {all.high[0], all.high[1], all.high[2]};
    }
}

/// The surface area heuristic: about how many boxes a ray that meets the root will meet.
double Bvh::cost() const {
    const auto areaOf = [](const Node& node) {
        const dvec3 size(node.high - node.low);
        return (size.x * (size.y + size.z)) + (size.y * size.z);
    };
    double sum = 0;
    for (const Node& node : nodes_) sum += areaOf(node);
    return sum / areaOf(nodes_[0]);
}

Beam Beam::transformed(const dmat4& matrix) const {
    if (radius == 0 && spread == 0) return {ray.transformed(matrix)};
    // The Frobenius norm is an upper bound on how much the matrix stretches a distance.
    const double stretch = glm::length(dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])));
    return {ray.transformed(matrix), radius * stretch, spread * stretch};
}

bool Beam::meets(const vec3& low, const vec3& high) const {
    double widest = radius;
    if (spread > 0) {
        // Beyond this t, even the beam's edge is farther from the origin than the box's farthest corner.
        const double corner = glm::length(glm::max(dvec3(high) - ray.origin, ray.origin - dvec3(low)));
        const double speed = glm::length(ray.direction) - spread;
        widest += spread * (speed > 0 ? std::min(ray.far, (corner + radius) / speed) : ray.far);
    }
    return ray.intersectsBox(low - static_cast<float>(widest), high + static_cast<float>(widest));
}

Status Bvh::build(const MeshData& mesh) {
    if (std::exchange(hasMoved_, false) && nodes_.size() > 1) {
        if (builtCost_ == 0) builtCost_ = cost();
        refit(mesh);
        if (cost() < builtCost_ * 4) return {};
    }
    builtCost_ = 0;
    nodes_.clear();
    const size_t corners = cornersOf(mesh.topology);
    const auto count = static_cast<uint32_t>(mesh.indices.size() / corners);
    Buffer<Extent> extents;
    Buffer<uint32_t> items;
    if (!items.resize(count) || !extents.resize(count)) return outOfMemory();
    for (uint32_t item = 0; item < count; ++item) {
        for (size_t k = 0; k < corners; ++k) {
            const Float4 position = load(&mesh.vertices[mesh.indices[(item * corners) + k]]);
            extents[item].add(position, position);
        }
        items[item] = item;
    }
    return build(extents, std::move(items));
}

Status Bvh::build(std::span<const Extent> extents, Buffer<uint32_t> items) {
    Buffer<Node> nodes;
    if (!items.empty() && !nodes.push({.count = static_cast<uint32_t>(items.size())})) return outOfMemory();
    // Nodes are split in the order of their creation, which is breadth first.
    for (uint32_t at = 0, depth = 0, endOfLevel = 1; at < nodes.size(); ++at) {
        if (at == endOfLevel) {
            ++depth;
            endOfLevel = static_cast<uint32_t>(nodes.size());
        }
        Node node = nodes[at];
        const std::span own = std::span(items).subspan(node.first, node.count);
        Extent all;
        Extent centres;
        for (const uint32_t item : own) {
            const auto [low, high] = extents[item];
            all.add(low, high);
            centres.add(low + high, low + high);
        }
        node.low = all.lowest();
        node.high = all.highest();
        if (node.count > leafItems) {
            uint32_t lower = depth < maxSpatialSplitDepth ? splitAtMidpoint(own, extents, centres) : 0;
            if (lower == 0 || lower == node.count) lower = node.count / 2;
            const std::array children = {Node{.first = node.first, .count = lower},
                                         Node{.first = node.first + lower, .count = node.count - lower}};
            node.first = static_cast<uint32_t>(nodes.size());
            node.count = 0;
            if (!nodes.append(children)) return outOfMemory();
        }
        nodes[at] = node;
    }
    nodes_ = std::move(nodes);
    order_ = std::move(items);
    return {};
}

Status Bvh::buildFlat(const MeshData& mesh, const Box& bounds) {
    const auto count = static_cast<uint32_t>(mesh.triangleCount());
    nodes_.clear();
    if (count == 0) return {};
    if (!order_.resize(count) || !nodes_.push({bounds.min, 0, bounds.max, count})) return outOfMemory();
    for (uint32_t i = 0; i < count; ++i) order_[i] = i;
    return {};
}

void Bvh::traverse(const Beam& beam, Visitor visit) const {
    std::array<uint32_t, maxDepth> stack{};
    for (size_t count = empty() ? 0 : 1; count > 0;) {
        const Node& node = nodes_[stack[--count]];
        if (!beam.meets(node.low, node.high)) continue;
        if (node.count == 0) {
            // The nearer child goes first, so that its hit can rule out the other.
            const Node& a = nodes_[node.first];
            const Node& b = nodes_[node.first + 1];
            const uint32_t nearer = glm::dot(dvec3(a.low + a.high - b.low - b.high), beam.ray.direction) > 0 ? 1 : 0;
            stack[count++] = node.first + 1 - nearer;
            stack[count++] = node.first + nearer;
        }
        for (uint32_t i = 0; i < node.count; ++i) visit(order_[node.first + i]);
    }
}

std::optional<TriangleHit> Bvh::raycast(const MeshData& mesh, Ray ray, bool includeBackFaces) const {
    std::optional<TriangleHit> nearest;
    Beam beam{ray};
    traverse(beam, [&](uint32_t triangle) {
        const auto hit = intersectTriangle(mesh, triangle, beam.ray);
        if (!hit || (!hit->isFront && !includeBackFaces)) return;
        nearest = hit;
        beam.ray.far = hit->distance;
    });
    return nearest;
}

} // namespace fwgl
