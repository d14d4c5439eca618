#include "render/transparency/mesh_shape.hpp"

namespace fwgl {
namespace {

/// Of a vertex against a face.
constexpr size_t maxTests = 1U << 20;
constexpr size_t minTestsPerFace = 8;
/// These are fractions of the mesh's size: a distance that counts as none, and the rounding error of a position.
constexpr float flatness = 1e-5F;
constexpr float rounding = 4e-7F;

struct Face {
    vec3 corner{0};
    vec3 normal{0};
    float height = 0; ///< Above its longest edge. The lower it is, the less certain is the normal.
};

Face faceOf(const MeshData& mesh, size_t triangle) {
    const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[(triangle * 3) + i]].position; };
    const vec3 a = corner(1) - corner(0);
    const vec3 b = corner(2) - corner(0);
    const vec3 area = glm::cross(a, b);
    const float length = glm::length(area);
    if (!(length > 0)) return {};
    return {corner(0), area / length, length / std::max({glm::length(a), glm::length(b), glm::length(a - b)})};
}

} // namespace

MeshShape shapeOf(const Mesh& mesh) {
    const MeshData& data = mesh.data;
    const size_t faces = data.triangleCount();
    const float size = 2 * glm::length(vec3(mesh.bounds.halfSize()));
    const float error = rounding * (size + glm::length(vec3(mesh.bounds.center())));
    const auto toleranceOf = [&](const Face& face) { return size * (flatness + (error / face.height)); };

    Face highest;
    for (size_t i = 0; i < faces; ++i) {
        if (const Face face = faceOf(data, i); face.height > highest.height) highest = face;
    }
    const auto isInPlane = [&](const Vertex& vertex) {
        return std::abs(glm::dot(vertex.position - highest.corner, highest.normal)) <= toleranceOf(highest);
    };
    if (highest.height == 0 || std::ranges::all_of(data.vertices, isInPlane)) return MeshShape::planar;

    const size_t stride = 1 + ((data.vertices.size() - 1) / std::max(maxTests / faces, minTestsPerFace));
    for (size_t i = 0; i < faces; ++i) {
        const Face face = faceOf(data, i);
        if (face.height == 0) continue;
        const float tolerance = toleranceOf(face);
        for (size_t at = i % stride; at < data.vertices.size(); at += stride) {
            if (glm::dot(data.vertices[at].position - face.corner, face.normal) > tolerance) return MeshShape::other;
        }
    }
    return MeshShape::convex;
}

} // namespace fwgl
