#include "procedural/helpers.hpp"

#include "core/limits.hpp"
#include "procedural/generators.hpp"

namespace fwgl::procedural {
namespace {

/// In radii of the shaft.
constexpr double headLength = 9;
constexpr double headRadius = 3;
constexpr uint32_t arrowSegments = 20;
/// A line that fades is split into this many.
constexpr int fadeSteps = 16;

void addGridLine(MeshWriter& mesh, const Procedural& grid, const dvec3& from, const dvec3& to, dvec4 color) {
    const int steps = grid.fade ? fadeSteps : 1;
    const double alpha = color.a;
    const dvec3 center(grid.center.x, 0, grid.center.y);
    const dvec3 half = dvec3(grid.size.x, std::max(grid.size.x, grid.size.y), grid.size.y) / 2.0;
    for (int step = 0; step <= steps; ++step) {
        const dvec3 point = glm::mix(from, to, static_cast<double>(step) / steps);
        const dvec3 out = (point - center) / half;
        const double inside = grid.fade ? std::max(1 - glm::dot(out, out), 0.0) : 1;
        color.a = alpha * inside * inside;
        mesh.setColor(color);
        const uint32_t vertex = mesh.addVertex(point);
        if (step > 0) mesh.addLine(vertex - 1, vertex);
    }
}

/// The line at which coordinate `across` of the grid, 0 for x or 1 for z, is `at`.
void addGridLine(MeshWriter& mesh, const Procedural& grid, int across, double at, const dvec4& color) {
    dvec2 from = grid.center - (grid.size / 2.0);
    dvec2 to = grid.center + (grid.size / 2.0);
    from[across] = to[across] = at;
    addGridLine(mesh, grid, {from.x, 0, from.y}, {to.x, 0, to.y}, color);
}

void addDashes(MeshWriter& mesh, const dvec3& from, const dvec3& to, int dashes) {
    const double steps = (dashes * 2) - 1;
    for (int i = 0; i < dashes; ++i) {
        const uint32_t start = mesh.addVertex(glm::mix(from, to, i * 2 / steps));
        mesh.addLine(start, mesh.addVertex(glm::mix(from, to, ((i * 2) + 1) / steps)));
    }
}

} // namespace

dvec4 colorOfAxis(int axis) {
    if (axis == 0) return {0.93, 0.3, 0.3, 1};
    return axis == 1 ? dvec4(0.3, 0.75, 0.3, 1) : dvec4(0.28, 0.55, 1, 1);
}

Status addArrow(MeshWriter& mesh, const dvec3& from, const dvec3& to, double radius) {
    const double length = glm::distance(from, to);
    const double shaft = std::min(radius, length / (2 * headLength));
    if (shaft == 0) return {};
    const double neck = length - (shaft * headLength);
    const std::array<dvec3, 5> profile{
        {{0, 0, 0}, {shaft, 0, 0}, {shaft, neck, 0}, {shaft * headRadius, neck, 0}, {0, length, 0}}};
    FWGL_LET(contour, contourThrough(profile, false, 0));
    const dmat3 basis = basisAlong(to - from, {0, 1, 0});
    revolve(mesh, contour, arrowSegments, 360, {basis[1], basis[2], basis[0]}, from);
    return {};
}

Result<MeshData> makeGrid(const Procedural& grid) {
    MeshWriter mesh(Topology::lines);
    if (grid.size.x == 0 || grid.size.y == 0) return mesh.finish();
    for (int across = 0; across < 2; ++across) {
        const double cells = grid.size[across] / grid.spacing;
        if (cells > limits::gridCells) {
            return fail(ErrorCode::limitExceeded, {"A grid has at most ", limits::gridCells, " cells a side, not ",
                                                   std::ceil(cells), ". Give it a larger spacing."});
        }
        // The margin keeps a line that is on the edge.
        const double start = (grid.center[across] / grid.spacing) - (cells / 2);
        const double first = std::ceil(start - 1e-6);
        for (int i = 0; i <= cells + 1 && first + i <= start + cells + 1e-6; ++i) {
            const double number = first + i;
            const double alpha = std::fmod(number, grid.major) == 0 ? 1 : 0.5;
            if (number != 0 || !grid.axes) addGridLine(mesh, grid, across, number * grid.spacing, {1, 1, 1, alpha});
        }
    }
    return mesh.finish();
}

Result<MeshData> makeGridAxes(const Procedural& grid) {
    MeshWriter mesh(Topology::lines);
    if (grid.size.x == 0 || grid.size.y == 0) return mesh.finish();
    const auto reachesZero = [&](int axis) { return std::abs(grid.center[axis]) <= grid.size[axis] / 2; };
    const dvec4 strong(1, 1, 1, 0.85);
    if (reachesZero(1)) addGridLine(mesh, grid, 1, 0, colorOfAxis(0) * strong);
    if (reachesZero(0)) addGridLine(mesh, grid, 0, 0, colorOfAxis(2) * strong);
    const dvec3 top(0, std::max(grid.size.x, grid.size.y) / 2, 0);
    if (reachesZero(0) && reachesZero(1)) addGridLine(mesh, grid, dvec3(0), top, colorOfAxis(1) * dvec4(1, 1, 1, 0.6));
    return mesh.finish();
}

Result<MeshData> makeFrustum(const CameraMatrices& camera, const dmat4& fromEye, std::optional<double> cutOff) {
    const auto pointAt = [&](const dvec2& ndc, double depth) {
        const dvec2 across = ndc / dvec2(camera.projection[0][0], camera.projection[1][1]);
        return transformPoint(fromEye, {across * (camera.orthographic ? 1 : depth), -depth});
    };
    const double near = camera.near;
    const double end = std::clamp(cutOff.value_or(camera.far), near, camera.far);
    MeshWriter mesh(Topology::lines);
    dvec2 corner(1, 1);
    for (int side = 0; side < 4; ++side) {
        const dvec2 next(-corner.y, corner.x);
        addDashes(mesh, pointAt(corner, near), pointAt(next, near), 1);
        addDashes(mesh, pointAt(corner, near), pointAt(corner, end), 1);
        addDashes(mesh, pointAt(corner, end), pointAt(next, end), end < camera.far ? 14 : 1);
        if (!camera.orthographic) addDashes(mesh, pointAt(corner, 0), pointAt(corner, near), 4);
        corner = next;
    }
    // A triangle above the near plane shows which way is up.
    for (const double x : {-0.3, 0.3}) addDashes(mesh, pointAt({x, 1}, near), pointAt({0, 1.5}, near), 1);
    return mesh.finish();
}

} // namespace fwgl::procedural
