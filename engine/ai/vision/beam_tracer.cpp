// Finds the floor that a view cone can see, by beam tracing. The cone is split into thin convex wedges. In each, the
// ground triangles are clipped against the shadow volumes over them, so the edges are exact and nothing is sampled.
#include <limits>

#include "ai/vision/polygon.hpp"
#include "ai/vision/view_cone.hpp"

namespace fwgl::vision {
namespace {

/// A wedge ends in a chord, which at this angle falls short of the arc by 0.06% of the distance.
constexpr double maxWedgeDegrees = 4;
/// The cosine of 50 degrees: steeper triangles are not ground.
constexpr double minGroundNormalY = 0.6428;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Caster {
    EyeTriangle corners;
    ShadowVolume shadow;
};

struct RankedCaster {
    double size;
    uint32_t caster;
};

/// A shape's range of slopes as seen from the eye, in one wedge. Shapes with disjoint ranges cannot occlude each other.
struct SlopeRange {
    double low = infinity;
    double high = -infinity;

    SlopeRange() = default;
    SlopeRange(std::span<const dvec3> points, const dvec3& forward) {
        for (const dvec3& point : points) {
            const double depth = glm::dot(point, forward);
            low = std::min(low, depth > 0 ? point.y / depth : -infinity);
            high = std::max(high, depth > 0 ? point.y / depth : infinity);
        }
    }
};

struct WedgeCaster {
    SlopeRange slopes;
    uint32_t caster;
};

/// A polygon of ground, and the range of `lists_` with the casters that may still occlude part of it.
struct GroundPiece {
    Polygon polygon;
    size_t first;
    size_t last;
};

/// Grows with the solid angle, up to 2. Back faces rank below all front faces, since a closed mesh's front faces
/// occlude the same area.
double apparentSize(const Caster& caster) {
    const dvec3 a = glm::normalize(caster.corners[0]);
    const dvec3 b = glm::normalize(caster.corners[1]);
    const dvec3 c = glm::normalize(caster.corners[2]);
    const double sine = glm::dot(a, glm::cross(b, c));
    const double cosine = 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a);
    return 1 - (cosine / (std::abs(sine) + std::abs(cosine) + 1e-300)) - (caster.shadow.facesEye ? 0 : 2);
}

dvec3 horizontalDirection(double degrees) {
    const auto [sin, cos] = sinCosDegrees(degrees);
    return {sin, 0, cos};
}

class BeamTracer {
public:
    BeamTracer(const ViewCone& cone, Buffer<vec3>& triangles)
        : cone_(cone), epsilon_(cone.tolerance() / 1000), triangles_(&triangles) {}

    [[nodiscard]] bool trace(Occluders occluders) {
        gather(occluders);
        const auto wedges = static_cast<int>(std::ceil(cone_.angle / maxWedgeDegrees));
        const auto edge = [&](int i) {
            return cone_.heading + (cone_.angle * ((i / static_cast<double>(wedges)) - 0.5));
        };
        for (int i = 0; i < wedges && fits_; ++i) traceWedge(edge(i), edge(i + 1));
        return fits_;
    }

private:
    template <class T>
    void push(Buffer<T>& buffer, const T& item) {
        fits_ = buffer.push(item) && fits_;
    }

    /// Collects the casters in range, sorted by apparent size: the largest leave the least ground to clip.
    void gather(Occluders occluders) {
        dvec3 low(0, -cone_.distance, 0);
        dvec3 high(0, cone_.distance, 0);
        const auto include = [&](double degrees) {
            low = glm::min(low, horizontalDirection(degrees) * cone_.distance);
            high = glm::max(high, horizontalDirection(degrees) * cone_.distance);
        };
        include(cone_.heading - (cone_.angle / 2));
        include(cone_.heading + (cone_.angle / 2));
        for (const double axis : {0, 90, 180, 270}) {
            if (sinCosDegrees(axis - cone_.heading).cos >= sinCosDegrees(cone_.angle / 2).cos) include(axis);
        }
        const auto isNear = [&](const Box& box) {
            const dvec3 gap = glm::max(dvec3(box.min) - cone_.eye - high, low + cone_.eye - dvec3(box.max));
            return gap.x <= 0 && gap.y <= 0 && gap.z <= 0;
        };
        const double tolerance = cone_.tolerance();
        const auto take = [&](const Triangle& triangle) {
            const EyeTriangle corners = relativeTo(cone_.eye, triangle);
            if (const std::optional<ShadowVolume> shadow = ShadowVolume::of(corners, tolerance)) {
                const Caster caster{corners, *shadow};
                push(ranks_, {apparentSize(caster), static_cast<uint32_t>(casters_.size())});
                push(casters_, caster);
            }
            return !fits_;
        };
        for (const Occluder* occluder : occluders) {
            if (occluder->traverse(isNear, take)) return;
        }
        std::ranges::sort(ranks_, std::ranges::greater(), &RankedCaster::size);
    }

    void traceWedge(double from, double to) {
        const dvec3 forward = horizontalDirection((from + to) / 2);
        const dvec3 outward = forward / sinCosDegrees((to - from) / 2).cos;
        const SinCos low = sinCosDegrees(cone_.minElevation());
        const SinCos high = sinCosDegrees(cone_.maxElevation());
        const dvec3 up(0, 1, 0);
        const std::array<Plane, 7> walls{{{horizontalDirection(from + 90)},
                                          {horizontalDirection(to - 90)},
                                          {-outward, cone_.distance},
                                          {(up * low.cos) - (outward * low.sin)},
                                          {(outward * high.sin) - (up * high.cos)},
                                          {up, cone_.distance},
                                          {-up, cone_.distance}}};
        candidates_.clear();
        for (const RankedCaster& rank : ranks_) {
            const EyeTriangle& corners = casters_[rank.caster].corners;
            if (!isSeparated(walls, corners, epsilon_)) push(candidates_, {SlopeRange(corners, forward), rank.caster});
        }
        for (const WedgeCaster& candidate : candidates_) {
            const auto& [corners, shadow] = casters_[candidate.caster];
            if (!shadow.facesEye || shadow.normal.y < minGroundNormalY) continue;
            Polygon ground{{corners[0], corners[1], corners[2]}, 3};
            for (const Plane& wall : walls) ground = ground.clip(wall, epsilon_);
            if (!ground.empty()) traceGround(ground, SlopeRange(ground.points(), forward));
        }
    }

    void traceGround(const Polygon& ground, const SlopeRange& slopes) {
        lists_.clear();
        for (const WedgeCaster& candidate : candidates_) {
            if (candidate.slopes.low < slopes.high && candidate.slopes.high > slopes.low)
                push(lists_, candidate.caster);
        }
        push(pieces_, {ground, 0, lists_.size()});
        while (!pieces_.empty() && fits_) {
            const GroundPiece piece = pieces_.back();
            pieces_.truncate(pieces_.size() - 1);
            lists_.truncate(piece.last);
            if (piece.polygon.count + 4 > Polygon::capacity) {
                halve(piece);
                continue;
            }
            listCastersOver(piece);
            if (lists_.size() == piece.last) emit(piece.polygon);
            else subtract(piece.polygon, piece.last);
        }
    }

    /// Appends to `lists_` those of a piece's casters that may overlap it, as seen from the eye.
    void listCastersOver(const GroundPiece& piece) {
        const std::span<const dvec3> points = piece.polygon.points();
        std::array<Plane, Polygon::capacity> beam{};
        size_t sides = 0;
        for (size_t i = 0; i < points.size(); ++i) {
            const dvec3 normal = glm::cross(points[(i + 1) % points.size()], points[i]);
            const double length = glm::length(normal);
            // A degenerate edge has no reliable direction.
            if (length > epsilon_ * glm::length(points[i])) beam[sides++] = {normal / length};
        }
        for (size_t i = piece.first; i < piece.last; ++i) {
            const uint32_t index = lists_[i];
            const auto& [corners, shadow] = casters_[index];
            if (!isSeparated(shadow.planes, points, epsilon_) && !isSeparated({beam.data(), sides}, corners, 0))
                push(lists_, index);
        }
    }

    /// Queues the parts of a polygon that lie outside the shadow volume of the first caster of the last list.
    void subtract(Polygon rest, size_t list) {
        for (const Plane& plane : casters_[lists_[list]].shadow.planes) {
            const Polygon lit = rest.clip({-plane.normal, -plane.offset}, epsilon_);
            if (!lit.empty()) push(pieces_, {lit, list + 1, lists_.size()});
            rest = rest.clip(plane, epsilon_);
        }
    }

    void halve(const GroundPiece& piece) {
        const size_t middle = piece.polygon.count / 2;
        GroundPiece part = piece;
        part.polygon.count = middle + 1;
        push(pieces_, part);
        part.polygon.count = 1;
        for (const dvec3& corner : piece.polygon.points().subspan(middle)) part.polygon.add(corner);
        push(pieces_, part);
    }

    void emit(const Polygon& polygon) {
        for (size_t i = 2; i < polygon.count; ++i) {
            for (const size_t corner : {size_t{0}, i - 1, i})
                push(*triangles_, vec3(polygon.corners[corner] + cone_.eye));
        }
    }

    ViewCone cone_;
    double epsilon_;
    Buffer<vec3>* triangles_;
    Buffer<Caster> casters_;
    Buffer<RankedCaster> ranks_;
    Buffer<WedgeCaster> candidates_;
    /// A stack of lists of casters, each a subset of one below it.
    Buffer<uint32_t> lists_;
    Buffer<GroundPiece> pieces_;
    bool fits_ = true;
};

} // namespace

Status traceVisibleFloor(const ViewCone& cone, Occluders occluders, Buffer<vec3>& triangles) {
    triangles.clear();
    return BeamTracer(cone, triangles).trace(occluders) ? Status() : outOfMemory();
}

} // namespace fwgl::vision
