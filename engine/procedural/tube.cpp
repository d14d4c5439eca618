// Sweeps a circle along a polyline by parallel transport, so that it never twists more than it must: Bishop, "There is
// more than one way to frame a curve" (1975).
#include "core/limits.hpp"
#include "procedural/generators.hpp"
#include "procedural/point_lists.hpp"
#include "procedural/spline.hpp"

namespace fwgl::procedural {
namespace {

/// The cosine of 120 degrees, where a mitre reaches twice the radius. A sharper corner is rounded instead.
constexpr double mitreLimit = -0.5 - 1e-6;
constexpr int roundSteps = 8;

/// A cross-section. It is a circle around `direction`, projected along that onto the plane of the mitre.
struct Ring {
    dvec3 center{0};
    dvec3 direction{0};
    dvec3 seam{0};    ///< From the centre toward the first vertex.
    dvec3 mitre{0};   ///< The plane's normal.
    dvec3 tangent{0}; ///< The normals are at right angles to this.
    double along = 0;
    double roll = 0;        ///< In degrees.
    bool continues = false; ///< It is joined to the one before.
};

/// `v`, which is at right angles to `from`, after the smallest rotation that takes `from` to `to`.
dvec3 transport(const dvec3& v, const dvec3& from, const dvec3& to) {
    return v - ((from + to) * (glm::dot(v, to) / (1 + glm::dot(from, to))));
}

void turnTo(Ring& ring, const dvec3& direction) {
    ring.seam = glm::normalize(transport(ring.seam, ring.direction, direction));
    ring.direction = direction;
}

/// `ring` comes in with the direction before the corner, and leaves with `after`.
bool addCorner(Ring& ring, const dvec3& after, double creaseAngle, Buffer<Ring>& rings) {
    const dvec3 before = ring.direction;
    const double cosine = glm::dot(before, after);
    if (cosine >= mitreLimit) {
        const bool isSharp = isCrease(before, after, creaseAngle);
        ring.mitre = glm::normalize(before + after);
        ring.tangent = isSharp ? before : ring.mitre;
        if (!rings.push(ring)) return false;
        turnTo(ring, after);
        if (!isSharp) return true;
        return rings.push({ring.center, after, ring.seam, ring.mitre, after, ring.along});
    }
    const dvec3 across = after - (before * cosine);
    const dvec3 sideways = glm::length(across) > 1e-6 ? glm::normalize(across) : ring.seam;
    const double degrees = std::atan2(glm::length(across), cosine) / radiansPerDegree;
    for (int step = 0; step <= roundSteps; ++step) {
        const auto [sin, cos] = sinCosDegrees(degrees * step / roundSteps);
        turnTo(ring, step == roundSteps ? after : (before * cos) + (sideways * sin));
        ring.mitre = ring.tangent = ring.direction;
        if (!rings.push(ring)) return false;
    }
    return true;
}

Result<Buffer<Ring>> ringsAlong(std::span<const dvec3> path, bool isClosed, double creaseAngle) {
    const size_t count = path.size();
    const auto edge = [&](size_t i) { return path[(i + 1) % count] - path[i % count]; };
    const dvec3 first = normalizeOr(edge(0), {0, 1, 0});
    const dvec3 firstSeam = -basisAlong(first, {0, 1, 0})[1];
    Ring ring{path[0], first, firstSeam, first, first};
    Buffer<Ring> rings;
    if (!rings.push(ring)) return outOfMemory();
    ring.continues = true;
    for (size_t i = 1; i < count + (isClosed ? 1 : 0); ++i) {
        ring.center = path[i % count];
        ring.along += glm::length(edge(i - 1));
        const dvec3 after = isClosed || i + 1 < count ? normalizeOr(edge(i), ring.direction) : ring.direction;
        if (!addCorner(ring, after, creaseAngle, rings)) return outOfMemory();
    }
    // A loop that is not flat brings the seam back turned. That twist is undone a little at each ring.
    const double twist = std::atan2(glm::dot(glm::cross(firstSeam, ring.seam), first), glm::dot(firstSeam, ring.seam));
    for (Ring& each : rings) {
        each.along /= ring.along;
        if (isClosed) each.roll = -twist / radiansPerDegree * each.along;
    }
    if (!isClosed) return rings;
    rings[0] = rings.back();
    rings[0].along = 0;
    if (!std::exchange(rings[0].continues, false)) rings.truncate(rings.size() - 1);
    return rings;
}

SinCos angleOf(const Ring& ring, uint32_t side, uint32_t sides) {
    return sinCosDegrees(ring.roll + (360.0 * (side % sides) / sides));
}

dvec3 radialOf(const Ring& ring, const SinCos& angle) {
    return (ring.seam * angle.cos) + (glm::cross(ring.direction, ring.seam) * angle.sin);
}

void addRing(MeshWriter& mesh, const Ring& ring, double radius, uint32_t sides) {
    for (uint32_t side = 0; side <= sides; ++side) {
        const dvec3 radial = radialOf(ring, angleOf(ring, side, sides));
        const double shift = glm::dot(radial, ring.mitre) / glm::dot(ring.direction, ring.mitre);
        mesh.addVertex(ring.center + ((radial - (ring.direction * shift)) * radius),
                       transport(radial, ring.direction, ring.tangent),
                       {static_cast<double>(side) / sides, ring.along});
    }
    if (ring.continues) mesh.joinRows(sides + 1);
}

/// `facing` is 1 at the end, and -1 at the start.
void addCap(MeshWriter& mesh, const Ring& ring, double radius, uint32_t sides, double facing) {
    const uint32_t first = mesh.next();
    for (uint32_t side = 0; side < sides; ++side) {
        const SinCos angle = angleOf(ring, facing > 0 ? side : sides - side, sides);
        mesh.addVertex(ring.center + (radialOf(ring, angle) * radius), ring.direction * facing,
                       (dvec2(angle.sin * facing, -angle.cos) + 1.0) / 2.0);
        if (side >= 2) mesh.addTriangle(first, first + side - 1, first + side);
    }
}

} // namespace

Result<MeshData> makeTube(const Procedural& tube) {
    Result<Buffer<dvec3>> path = parsePoints(tube.pointList(0), 3);
    if (!path) return path.status().within({"path"});
    dropRepeats(*path, tube.closed);
    if (path->size() < 2 || tube.radius == 0) return MeshData();
    const bool isClosed = tube.closed && path->size() > 2;
    if (tube.smooth) {
        FWGL_LET(curve, flattenSpline(*path, isClosed));
        *path = std::move(curve);
    }
    FWGL_TRY(limits::checkVertexCount(uint64_t{path->size()} * (tube.sides + 1)));
    FWGL_LET(rings, ringsAlong(*path, isClosed, tube.creaseAngle));
    FWGL_TRY(limits::checkVertexCount(uint64_t{rings.size()} * (tube.sides + 1)));
    MeshWriter mesh;
    for (const Ring& ring : rings) addRing(mesh, ring, tube.radius, tube.sides);
    if (tube.capped && !isClosed) {
        addCap(mesh, rings[0], tube.radius, tube.sides, -1);
        addCap(mesh, rings.back(), tube.radius, tube.sides, 1);
    }
    return mesh.finish();
}

} // namespace fwgl::procedural
