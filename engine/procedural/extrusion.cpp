#include "geometry/box.hpp"
#include "procedural/generators.hpp"
#include "procedural/polygon.hpp"

namespace fwgl::procedural {
namespace {

/// `facing` is 1 for the front, and -1 for the back. From either, a texture is upright and covers the outline's box.
void addFace(MeshWriter& mesh, const Polygon& polygon, std::span<const uint32_t> triangles, double z, double facing) {
    Box box;
    for (const dvec3& point : polygon.ring(0)) box.add(point);
    const uint32_t first = mesh.next();
    for (const dvec3& point : polygon.points) {
        const dvec2 fromMiddle = dvec2(point - box.center()) / dvec2(box.halfSize());
        mesh.addVertex({point.x, point.y, z}, {0, 0, facing}, ((fromMiddle * dvec2(facing, 1)) + 1.0) / 2.0);
    }
    const size_t second = facing > 0 ? 1 : 2;
    for (size_t i = 0; i < triangles.size(); i += 3)
        mesh.addTriangle(first + triangles[i], first + triangles[i + second], first + triangles[i + 3 - second]);
}

} // namespace

Result<MeshData> makeExtrusion(const Procedural& extrusion) {
    FWGL_LET(polygon, readPolygon(extrusion.pointList(0), extrusion.pointList(1)));
    if (polygon.ends.empty()) return MeshData();
    FWGL_LET(triangles, triangulate(polygon));
    const double front = std::max(extrusion.depth, 0.0);
    const double back = std::min(extrusion.depth, 0.0);
    MeshWriter mesh;
    addFace(mesh, polygon, triangles, front, 1);
    addFace(mesh, polygon, triangles, back, -1);
    for (size_t ring = 0; front > back && ring < polygon.ends.size(); ++ring) {
        FWGL_LET(contour, contourThrough(polygon.ring(ring), true, extrusion.creaseAngle));
        for (const ContourPoint& point : contour) {
            mesh.addVertex({point.position, front}, {point.normal, 0}, {point.along, 1});
            mesh.addVertex({point.position, back}, {point.normal, 0}, {point.along, 0});
            if (point.continues) mesh.joinRows(2);
        }
    }
    return mesh.finish();
}

} // namespace fwgl::procedural
