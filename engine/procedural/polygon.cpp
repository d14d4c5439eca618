#include "procedural/polygon.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include <mapbox/earcut.hpp>

#include "core/limits.hpp"
#include "core/memory.hpp"
#include "geometry/box.hpp"
#include "procedural/point_lists.hpp"

namespace fwgl::procedural {
namespace {

/// More than earcut allocates for each point.
constexpr size_t bytesPerPoint = 512;

/// Twice the triangle's area, which is negative if it runs clockwise.
double turnOf(const dvec3& a, const dvec3& b, const dvec3& c) {
    return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

/// Twice the signed area.
double areaOf(std::span<const dvec3> ring) {
    double area = 0;
    for (size_t i = 2; i < ring.size(); ++i) area += turnOf(ring[0], ring[i - 1], ring[i]);
    return area;
}

std::string nameOfRing(uint32_t ring) { return ring == 0 ? "the outline" : concat({"hole ", ring}); }

struct Edge {
    dvec3 from{0};
    dvec3 to{0};
    uint32_t ring = 0;

    /// -1 or 1 for a point that is clearly on its right or its left, and otherwise 0.
    [[nodiscard]] int sideOf(const dvec3& point) const {
        const double turn = turnOf(from, to, point);
        if (std::abs(turn) <= glm::dot(to - from, to - from) * 1e-10) return 0;
        return turn > 0 ? 1 : -1;
    }
    [[nodiscard]] bool crosses(const Edge& other) const {
        return sideOf(other.from) * sideOf(other.to) < 0 && other.sideOf(from) * other.sideOf(to) < 0;
    }
};

/// A bounding volume hierarchy over the edges in their order, since neighbours in a ring are near each other. It is
/// laid out as a binary heap.
class EdgeTree {
public:
    bool build(const Polygon& polygon) {
        leaves_ = std::bit_ceil(polygon.points.size());
        if (!edges_.reserve(polygon.points.size()) || !boxes_.resize(leaves_ * 2)) return false;
        for (uint32_t index = 0; index < polygon.ends.size(); ++index) {
            const std::span ring = polygon.ring(index);
            for (size_t i = 0; i < ring.size(); ++i) {
                edges_.pushReserved({ring[i], ring[(i + 1) % ring.size()], index});
                for (size_t at = leaves_ + edges_.size() - 1; at > 0; at /= 2) {
                    boxes_[at].add(edges_.back().from);
                    boxes_[at].add(edges_.back().to);
                }
            }
        }
        return true;
    }

    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

    /// Visits the edges whose boxes meet the segment from `a` to `b`.
    void forEachNear(const dvec3& a, const dvec3& b, auto visit) const {
        for (size_t at = 1; at > 0;) {
            const bool meets = meetsBox(boxes_[at], a, b);
            if (meets && at < leaves_) {
                at *= 2;
                continue;
            }
            if (meets) visit(edges_[at - leaves_]);
            while (at % 2 == 1) at /= 2;
            if (at > 0) ++at;
        }
    }

    [[nodiscard]] const Box& bounds() const { return boxes_[1]; }

private:
    static bool meetsBox(const Box& box, const dvec3& a, const dvec3& b) {
        if (box.min.x > std::max(a.x, b.x) || box.max.x < std::min(a.x, b.x) || box.min.y > std::max(a.y, b.y) ||
            box.max.y < std::min(a.y, b.y))
            return false;
        const dvec3 half = box.halfSize();
        const double reach = (std::abs(b.x - a.x) * half.y) + (std::abs(b.y - a.y) * half.x);
        return std::abs(turnOf(a, b, box.center())) <= reach * (1 + 1e-6);
    }

    Buffer<Edge> edges_;
    Buffer<Box> boxes_;
    size_t leaves_ = 0;
};

Status checkCrossings(const EdgeTree& tree) {
    for (const Edge& edge : tree.edges()) {
        const Edge* found = nullptr;
        tree.forEachNear(edge.from, edge.to, [&](const Edge& other) {
            if (!found && &other > &edge && edge.crosses(other)) found = &other;
        });
        if (!found) continue;
        const double before = turnOf(found->from, found->to, edge.from);
        const dvec3 at = glm::mix(edge.from, edge.to, before / (before - turnOf(found->from, found->to, edge.to)));
        return invalid({"An edge of ", nameOfRing(found->ring), " crosses ",
                        found->ring == edge.ring ? "another" : nameOfRing(edge.ring), " at (", at.x, ", ", at.y, ")."});
    }
    return {};
}

/// By the even-odd rule, for a point just inside the hole's first edge.
Status checkHole(const EdgeTree& tree, uint32_t hole, const Edge& first) {
    const dvec3 along = first.to - first.from;
    const dvec3 point = first.from + (along / 2.0) + (dvec3(along.y, -along.x, 0) * 1e-7);
    std::array<bool, 2> isInside{}; // The outline, and another hole.
    tree.forEachNear(point, {std::max(tree.bounds().max.x, point.x), point.y, 0}, [&](const Edge& edge) {
        const bool rises = edge.to.y > point.y;
        if (edge.ring == hole || rises == (edge.from.y > point.y) || (turnOf(edge.from, edge.to, point) > 0) != rises)
            return;
        bool& inside = isInside[edge.ring == 0 ? 0 : 1];
        inside = !inside;
    });
    if (!isInside[0]) return invalid({"Hole ", hole, " is not inside the outline."});
    return isInside[1] ? invalid({"Hole ", hole, " overlaps another hole."}) : Status();
}

/// An empty list adds no ring.
Status addRing(Polygon& polygon, std::string_view text) {
    FWGL_LET(ring, parsePoints(text, 2));
    if (ring.empty()) return {};
    dropRepeats(ring, true);
    if (ring.size() < 3) return invalid({"It needs at least three different points, but has ", ring.size(), "."});
    if (polygon.points.size() + ring.size() > limits::faceCorners) {
        return fail(ErrorCode::limitExceeded,
                    {"An outline and its holes have at most ", limits::faceCorners, " points in all."});
    }
    if ((areaOf(ring) > 0) != polygon.ends.empty()) std::ranges::reverse(std::span(ring).subspan(1));
    const bool fits = polygon.points.append(ring) && polygon.ends.push(static_cast<uint32_t>(polygon.points.size()));
    return fits ? Status() : outOfMemory();
}

} // namespace

Result<Polygon> readPolygon(std::string_view outline, std::string_view holes) {
    Polygon polygon;
    if (Status status = addRing(polygon, outline); !status) return std::move(status).within({"outline"});
    if (polygon.ends.empty()) return polygon;
    while (!holes.empty()) {
        if (Status status = addRing(polygon, takeList(holes)); !status)
            return std::move(status).within({"hole ", polygon.ends.size()});
    }
    EdgeTree tree;
    if (!tree.build(polygon)) return outOfMemory();
    FWGL_TRY(checkCrossings(tree));
    for (uint32_t ring = 0; ring < polygon.ends.size(); ++ring) {
        const Edge& first = tree.edges()[polygon.startOf(ring)];
        if (std::abs(areaOf(polygon.ring(ring))) <= glm::dot(first.to - first.from, first.to - first.from) * 1e-12)
            return invalid(
                {"The points of ", nameOfRing(ring), " enclose no area: they are in a line, or it crosses itself."});
        if (ring > 0) FWGL_TRY(checkHole(tree, ring, first));
    }
    return polygon;
}

Result<Buffer<uint32_t>> triangulate(const Polygon& polygon) {
    if (!hasRoomFor(polygon.points.size() * bytesPerPoint)) return outOfMemory();
    std::vector<std::vector<std::array<double, 2>>> rings(polygon.ends.size());
    double area = 0;
    for (size_t ring = 0; ring < rings.size(); ++ring) {
        area += areaOf(polygon.ring(ring));
        for (const dvec3& point : polygon.ring(ring)) rings[ring].push_back({point.x, point.y});
    }
    Buffer<uint32_t> triangles;
    if (!triangles.append(mapbox::earcut<uint32_t>(rings))) return outOfMemory();
    double covered = 0;
    for (size_t i = 0; i < triangles.size(); i += 3) {
        const auto corner = [&](size_t k) { return polygon.points[triangles[i + k]]; };
        const double turn = turnOf(corner(0), corner(1), corner(2));
        if (turn < 0) std::swap(triangles[i + 1], triangles[i + 2]);
        covered += std::abs(turn);
    }
    // Rings that cross exactly at a corner show only here.
    if (area > 0 && std::abs(covered - area) <= area * 1e-6) return triangles;
    return invalid({"The outline crosses itself or a hole at a corner, or its holes leave nothing of it."});
}

} // namespace fwgl::procedural
