// The cone on the floor, by beam tracing. The cone is taken in thin wedges, which are convex. In each, every piece of
// ground is cut by the shadows that fall on it, so the edges are exact and nothing is sampled.
#include <limits>

#include "ai/vision/polygon.hpp"
#include "ai/vision/sight.hpp"

namespace fwgl::vision {
namespace {

/// The rim is a chord across each, which falls short of the arc by 0.06% of the distance.
constexpr double widestWedge = 4;
/// The cosine of 50 degrees.
constexpr double steepestGround = 0.6428;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Caster {
    Corners corners;
    Shadow shadow;
};

struct Ranked {
    double size;
    uint32_t caster;
};

/// How steeply a shape lies above or below the eye, in one wedge. Shapes whose bands differ cannot hide each other.
struct Band {
    double low = infinity;
    double high = -infinity;

    Band() = default;
    Band(std::span<const dvec3> points, const dvec3& ahead) {
        for (const dvec3& point : points) {
            const double depth = glm::dot(point, ahead);
            low = std::min(low, depth > 0 ? point.y / depth : -infinity);
            high = std::max(high, depth > 0 ? point.y / depth : infinity);
        }
    }
};

struct Member {
    Band band;
    uint32_t caster;
};

/// A piece of ground, and the range of the list of casters that may still hide some of it.
struct Piece {
    Polygon polygon;
    size_t first;
    size_t last;
};

/// Grows with the solid angle, up to 2. Backs rank below all fronts, since a closed shape's fronts hide the same.
double sizeOf(const Caster& caster) {
    const dvec3 a = glm::normalize(caster.corners[0]);
    const dvec3 b = glm::normalize(caster.corners[1]);
    const dvec3 c = glm::normalize(caster.corners[2]);
    const double sine = glm::dot(a, glm::cross(b, c));
    const double cosine = 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a);
    return 1 - (cosine / (std::abs(sine) + std::abs(cosine) + 1e-300)) - (caster.shadow.facesEye ? 0 : 2);
}

dvec3 levelDirection(double degrees) {
    const auto [sin, cos] = sinCosDegrees(degrees);
    return {sin, 0, cos};
}

class Painter {
public:
    Painter(const Cone& cone, Buffer<vec3>& triangles)
        : cone_(cone), rounding_(cone.slack() / 1000), triangles_(&triangles) {}

    [[nodiscard]] bool paint(Blockers blockers) {
        gather(blockers);
        const auto wedges = static_cast<int>(std::ceil(cone_.angle / widestWedge));
        const auto edge = [&](int i) {
            return cone_.heading + (cone_.angle * ((i / static_cast<double>(wedges)) - 0.5));
        };
        for (int i = 0; i < wedges && fits_; ++i) paintWedge(edge(i), edge(i + 1));
        return fits_;
    }

private:
    template <class T>
    void push(Buffer<T>& buffer, const T& item) {
        fits_ = buffer.push(item) && fits_;
    }

    /// Those that look largest come first, since they leave the least to cut up.
    void gather(Blockers blockers) {
        dvec3 low(0, -cone_.distance, 0);
        dvec3 high(0, cone_.distance, 0);
        const auto include = [&](double degrees) {
            low = glm::min(low, levelDirection(degrees) * cone_.distance);
            high = glm::max(high, levelDirection(degrees) * cone_.distance);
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
        const double slack = cone_.slack();
        const auto take = [&](const Triangle& triangle) {
            const Corners corners = relativeTo(cone_.eye, triangle);
            if (const std::optional<Shadow> shadow = Shadow::of(corners, slack)) {
                const Caster caster{corners, *shadow};
                push(ranks_, {sizeOf(caster), static_cast<uint32_t>(casters_.size())});
                push(casters_, caster);
            }
            return !fits_;
        };
        for (const Blocker* blocker : blockers) {
            if (blocker->search(isNear, take)) return;
        }
        std::ranges::sort(ranks_, std::ranges::greater(), &Ranked::size);
    }

    void paintWedge(double from, double to) {
        const dvec3 ahead = levelDirection((from + to) / 2);
        const dvec3 outward = ahead / sinCosDegrees((to - from) / 2).cos;
        const SinCos low = sinCosDegrees(cone_.lowest());
        const SinCos high = sinCosDegrees(cone_.highest());
        const dvec3 up(0, 1, 0);
        const std::array<Plane, 7> walls{{{levelDirection(from + 90)},
                                          {levelDirection(to - 90)},
                                          {-outward, cone_.distance},
                                          {(up * low.cos) - (outward * low.sin)},
                                          {(outward * high.sin) - (up * high.cos)},
                                          {up, cone_.distance},
                                          {-up, cone_.distance}}};
        members_.clear();
        for (const Ranked& rank : ranks_) {
            const Corners& corners = casters_[rank.caster].corners;
            if (!areApart(walls, corners, rounding_)) push(members_, {Band(corners, ahead), rank.caster});
        }
        for (const Member& member : members_) {
            const auto& [corners, shadow] = casters_[member.caster];
            if (!shadow.facesEye || shadow.normal.y < steepestGround) continue;
            Polygon ground{{corners[0], corners[1], corners[2]}, 3};
            for (const Plane& wall : walls) ground = ground.inside(wall, rounding_);
            if (!ground.empty()) paintGround(ground, Band(ground.points(), ahead));
        }
    }

    void paintGround(const Polygon& ground, const Band& band) {
        lists_.clear();
        for (const Member& member : members_) {
            if (member.band.low < band.high && member.band.high > band.low) push(lists_, member.caster);
        }
        push(pieces_, {ground, 0, lists_.size()});
        while (!pieces_.empty() && fits_) {
            const Piece piece = pieces_.back();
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

    /// Adds those of a piece's list that may overlap it, as the eye sees them, to the end of the lists.
    void listCastersOver(const Piece& piece) {
        const std::span<const dvec3> points = piece.polygon.points();
        std::array<Plane, Polygon::capacity> beam{};
        size_t sides = 0;
        for (size_t i = 0; i < points.size(); ++i) {
            const dvec3 normal = glm::cross(points[(i + 1) % points.size()], points[i]);
            const double length = glm::length(normal);
            // An edge of next to no length has no direction to rely on.
            if (length > rounding_ * glm::length(points[i])) beam[sides++] = {normal / length};
        }
        for (size_t i = piece.first; i < piece.last; ++i) {
            const uint32_t index = lists_[i];
            const auto& [corners, shadow] = casters_[index];
            if (!areApart(shadow.planes, points, rounding_) && !areApart({beam.data(), sides}, corners, 0))
                push(lists_, index);
        }
    }

    /// Queues what is left of a polygon by the first caster of the last list.
    void subtract(Polygon rest, size_t list) {
        for (const Plane& plane : casters_[lists_[list]].shadow.planes) {
            const Polygon lit = rest.inside({-plane.normal, -plane.offset}, rounding_);
            if (!lit.empty()) push(pieces_, {lit, list + 1, lists_.size()});
            rest = rest.inside(plane, rounding_);
        }
    }

    void halve(const Piece& piece) {
        const size_t middle = piece.polygon.count / 2;
        Piece part = piece;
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

    Cone cone_;
    double rounding_;
    Buffer<vec3>* triangles_;
    Buffer<Caster> casters_;
    Buffer<Ranked> ranks_;
    Buffer<Member> members_;
    /// A stack of lists of casters, each a part of one below it.
    Buffer<uint32_t> lists_;
    Buffer<Piece> pieces_;
    bool fits_ = true;
};

} // namespace

Status paintFloor(const Cone& cone, Blockers blockers, Buffer<vec3>& triangles) {
    triangles.clear();
    return Painter(cone, triangles).paint(blockers) ? Status() : outOfMemory();
}

} // namespace fwgl::vision
