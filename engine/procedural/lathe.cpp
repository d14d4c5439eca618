#include "core/limits.hpp"
#include "procedural/generators.hpp"
#include "procedural/point_lists.hpp"
#include "procedural/spline.hpp"

namespace fwgl::procedural {
namespace {

/// Whether the normals to the right of the profile would point into the solid, or down from a flat one.
bool isInsideOut(std::span<const dvec3> profile, bool isClosed) {
    double volume = 0;
    for (size_t i = 0; i + (isClosed ? 0 : 1) < profile.size(); ++i) {
        const dvec3& a = profile[i];
        const dvec3& b = profile[(i + 1) % profile.size()];
        volume += ((a.x * a.x) + (a.x * b.x) + (b.x * b.x)) * (b.y - a.y);
    }
    return volume == 0 ? profile.back().x > profile.front().x : volume < 0;
}

/// A radius that misses 0 by a rounding error becomes 0.
Status checkRadii(std::span<dvec3> profile) {
    double widest = 0;
    for (const dvec3& point : profile) widest = std::max(widest, std::abs(point.x));
    for (size_t i = 0; i < profile.size(); ++i) {
        double& radius = profile[i].x;
        if (std::abs(radius) <= widest * 1e-9) radius = 0;
        if (radius < 0)
            return invalid({"Point ", i + 1, " has a radius of ", radius, ", but points are [radius, y], from 0 up."});
    }
    return {};
}

Result<Buffer<ContourPoint>> readProfile(const Procedural& lathe) {
    FWGL_LET(points, parsePoints(lathe.pointList(0), 2));
    FWGL_TRY(checkRadii(points));
    dropRepeats(points, false);
    const size_t given = points.size();
    if (given > 3) dropRepeats(points, true);
    const bool isClosed = points.size() < given;
    if (points.size() < 2) return Buffer<ContourPoint>();
    if (lathe.smooth) {
        FWGL_LET(curve, flattenSpline(points, isClosed));
        points = std::move(curve);
        for (dvec3& point : points) point.x = std::max(point.x, 0.0);
        dropRepeats(points, isClosed);
    }
    if (isInsideOut(points, isClosed)) std::ranges::reverse(points);
    return contourThrough(points, isClosed, lathe.creaseAngle);
}

} // namespace

void revolve(MeshWriter& mesh, std::span<const ContourPoint> contour, uint32_t segments, double degrees,
             const dmat3& basis, const dvec3& origin) {
    for (const ContourPoint& point : contour) {
        for (uint32_t i = 0; i <= segments; ++i) {
            const double u = static_cast<double>(i) / segments;
            const SinCos turn = sinCosDegrees((u - 0.5) * degrees);
            const auto revolved = [&](const dvec2& p) { return basis * dvec3(p.x * turn.sin, p.y, p.x * turn.cos); };
            mesh.addVertex(origin + revolved(point.position), revolved(point.normal), {u, point.along});
        }
        if (point.continues) mesh.joinRows(segments + 1);
    }
}

Result<MeshData> makeLathe(const Procedural& lathe) {
    Result<Buffer<ContourPoint>> contour = readProfile(lathe);
    if (!contour) return contour.status().within({"profile"});
    FWGL_TRY(limits::checkVertexCount(uint64_t{contour->size()} * (lathe.segments + 1)));
    for (ContourPoint& point : *contour) {
        // A pole is smooth unless the profile and its mirror image meet at a crease.
        const dvec3 normal(point.normal, 0);
        if (point.position.x == 0 && point.normal.y != 0 &&
            !isCrease(normal, normal * dvec3(-1, 1, 1), lathe.creaseAngle))
            point.normal = {0, point.normal.y > 0 ? 1 : -1};
    }
    MeshWriter mesh;
    revolve(mesh, *contour, lathe.segments, lathe.angle);
    return mesh.finish();
}

} // namespace fwgl::procedural
