#include "geometry/primitives.hpp"

namespace fwgl {
namespace {

using Quad = std::array<dvec3, 4>;

/// A point of a lathe's profile: (distance from the Y axis, height), and its normal in the same form.
struct ProfilePoint {
    dvec2 position;
    dvec2 normal;
    double v;
};

/// A face's tangent frame. A texture is upright on walls, and has -Z up on a floor.
dmat3 faceBasis(const dvec3& normal) { return basisAlong(normal, {0, 1, 0}); }

bool addQuad(MeshData& mesh, const Quad& corners, const dvec3& normal) {
    static constexpr std::array<vec2, 4> uvs = {vec2(1, 1), vec2(0, 1), vec2(0, 0), vec2(1, 0)};
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (size_t i = 0; i < 4; ++i) {
        if (!mesh.vertices.push({.position = corners[i], .normal = normal, .uv = uvs[i]})) return false;
    }
    return mesh.indices.append(std::array{first, first + 1, first + 2, first, first + 2, first + 3});
}

bool addSquare(MeshData& mesh, const dvec3& normal, double offset) {
    const dmat3 basis = faceBasis(normal);
    const auto corner = [&](double x, double y) { return basis * dvec3(x, y, offset); };
    return addQuad(mesh, {corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)}, normal);
}

/// The plane, in rows from -Z to +Z.
bool addGrid(MeshData& mesh, uint32_t columns, uint32_t rows) {
    if (!mesh.vertices.reserve(size_t{columns + 1} * (rows + 1)) || !mesh.indices.reserve(size_t{columns} * rows * 6))
        return false;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const dvec2 at = dvec2(column, row) / dvec2(columns, rows);
            const auto corner = static_cast<uint32_t>(mesh.vertices.size());
            mesh.vertices.pushReserved({vec3((at.x * 2) - 1, 0, (at.y * 2) - 1), {0, 1, 0}, vec2(at.x, 1 - at.y)});
            if (row == rows || column == columns) continue;
            for (const uint32_t offset : {1U, 0U, columns + 1, 1U, columns + 1, columns + 2})
                mesh.indices.pushReserved(corner + offset);
        }
    }
    return true;
}

bool addBillboard(MeshData& mesh, const vec2& anchor) {
    if (!addSquare(mesh, {0, 0, 1}, 0)) return false;
    for (Vertex& vertex : mesh.vertices) vertex.position = vec3(vertex.uv - anchor, 0);
    return true;
}

bool addCube(MeshData& mesh) {
    for (int face = 0; face < 6; ++face) {
        dvec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        if (!addSquare(mesh, normal, 1)) return false;
    }
    return true;
}

/// `low` and `high` are its two left corners. At a pole it is a single triangle.
void addLatheQuad(MeshData& mesh, uint32_t low, uint32_t high, const ProfilePoint& below, const ProfilePoint& above) {
    const auto triangle = [&](std::array<uint32_t, 3> corners) {
        for (const uint32_t corner : corners) mesh.indices.pushReserved(corner);
    };
    if (below.position.x != 0) triangle({low, low + 1, high});
    if (above.position.x != 0) triangle({below.position.x == 0 ? low : low + 1, high + 1, high});
}

/// Revolves a profile, given from the bottom up, about Y. The seam is at the back, so a texture's middle faces +Z.
bool addLathe(MeshData& mesh, std::span<const ProfilePoint> profile, uint32_t segments) {
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    const size_t count = profile.size() * (segments + 1);
    if (!mesh.vertices.reserve(first + count) || !mesh.indices.reserve(mesh.indices.size() + (count * 6))) return false;
    for (const ProfilePoint& point : profile) {
        for (uint32_t i = 0; i <= segments; ++i) {
            // A pole vertex belongs to one triangle, and takes the u of that triangle's middle.
            const double u = (i + (point.position.x == 0 ? 0.5 : 0)) / segments;
            const auto [sin, cos] = sinCosDegrees((u * 360) - 180);
            const auto revolved = [sin = sin, cos = cos](const dvec2& p) { return vec3(p.x * sin, p.y, p.x * cos); };
            mesh.vertices.pushReserved(
                {.position = revolved(point.position), .normal = revolved(point.normal), .uv = vec2(u, point.v)});
        }
    }
    // Narrow bands, each from the bottom up, find the ring below still in the GPU's vertex cache.
    constexpr uint32_t bandWidth = 8;
    for (uint32_t band = 0; band < segments; band += bandWidth) {
        for (uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
            for (uint32_t i = band; i < std::min(band + bandWidth, segments); ++i) {
                const uint32_t low = first + (ring * (segments + 1)) + i;
                addLatheQuad(mesh, low, low + segments + 1, profile[ring], profile[ring + 1]);
            }
        }
    }
    return true;
}

bool addCap(MeshData& mesh, double radius, double y, uint32_t segments) {
    if (radius == 0) return true;
    const ProfilePoint centre{{0, y}, {0, y}, 0};
    const ProfilePoint rim{{radius, y}, {0, y}, 0};
    const size_t first = mesh.vertices.size();
    if (!addLathe(mesh, y < 0 ? std::array{centre, rim} : std::array{rim, centre}, segments)) return false;
    for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
        vertex.uv = dvec2(vertex.position.x, -y * vertex.position.z) / (2 * radius) + 0.5;
    }
    return true;
}

bool addCylinder(MeshData& mesh, double top, double bottom, uint32_t segments) {
    const dvec2 normal = glm::normalize(dvec2(2, bottom - top));
    const std::array<ProfilePoint, 2> side = {{{{bottom, -1}, normal, 0}, {{top, 1}, normal, 1}}};
    return addLathe(mesh, side, segments) && addCap(mesh, top, 1, segments) && addCap(mesh, bottom, -1, segments);
}

/// Spheres, tori and capsules have profiles made of arcs. The v coordinate is proportional to arc length.
bool addRound(MeshData& mesh, const PrimitiveDescriptor& descriptor) {
    Buffer<ProfilePoint> profile;
    if (!profile.reserve(descriptor.rings + 3)) return false;
    const auto arc = [&](dvec2 centre, double radius, double from, double to, uint32_t steps) {
        for (uint32_t i = 0; i <= steps; ++i) {
            const auto [sin, cos] = sinCosDegrees(from + ((to - from) * i / steps));
            const dvec2 position = centre + radius * dvec2(cos, sin);
            const double along =
                profile.empty() ? 0 : profile.back().v + glm::distance(profile.back().position, position);
            profile.pushReserved({position, {cos, sin}, along});
        }
    };
    if (descriptor.primitive == Primitive::torus) {
        arc({1, 0}, descriptor.a, -180, 180, descriptor.rings);
    } else if (descriptor.a == 0) {
        arc({0, 0}, 1, -90, 90, descriptor.rings);
    } else {
        arc({0, -descriptor.a}, 1, -90, 0, (descriptor.rings + 1) / 2);
        arc({0, descriptor.a}, 1, 0, 90, (descriptor.rings + 1) / 2);
    }
    const double length = std::max(profile.back().v, 1e-30);
    for (ProfilePoint& point : profile) point.v /= length;
    return addLathe(mesh, profile, descriptor.segments);
}

/// Puts the corners anticlockwise as seen from outside, starting at the top right, and returns the normal.
dvec3 arrangeFace(Quad& corners, const dvec3& solidCentre) {
    const dvec3 centre = (corners[0] + corners[1] + corners[2] + corners[3]) / 4.0;
    dvec3 area(0);
    for (size_t i = 0; i < 4; ++i) {
        const dvec3 part = areaVector(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]);
        area += glm::dot(part, area) < 0 ? -part : part;
    }
    const dvec3 normal = normalizeOr(glm::dot(area, centre - solidCentre) < 0 ? -area : area, {0, 1, 0});
    const dmat3 basis = faceBasis(normal);
    const auto angle = [&](const dvec3& corner) {
        return std::atan2(-glm::dot(corner - centre, basis[1]), -glm::dot(corner - centre, basis[0]));
    };
    for (size_t i = 0; i < 3; ++i) {
        std::iter_swap(&corners[i], std::ranges::min_element(std::span(corners).subspan(i), {}, angle));
    }
    return normal;
}

} // namespace

Result<MeshData> makePrimitive(const PrimitiveDescriptor& descriptor) {
    MeshData mesh;
    bool fits = false;
    switch (descriptor.primitive) {
    case Primitive::cube: fits = addCube(mesh); break;
    case Primitive::plane:
        fits = descriptor.segments > 0 ? addGrid(mesh, descriptor.segments, descriptor.rings)
                                       : addSquare(mesh, {0, 1, 0}, 0);
        break;
    case Primitive::cylinder: fits = addCylinder(mesh, descriptor.a, descriptor.b, descriptor.segments); break;
    case Primitive::billboard: fits = addBillboard(mesh, {descriptor.a, descriptor.b}); break;
    default: fits = addRound(mesh, descriptor);
    }
    if (!fits) return outOfMemory();
    return mesh;
}

Result<MeshData> makeHexahedron(std::span<const double> coordinates) {
    constexpr size_t points = 24;
    if (coordinates.size() != points * 3) {
        return invalid({"A cube takes 24 points (72 numbers), four for each face, but was given ", coordinates.size(),
                        " numbers."});
    }
    FWGL_TRY(checkNumbers("vertices", coordinates));
    std::array<Quad, 6> faces{};
    dvec3 centre(0);
    for (size_t i = 0; i < points; ++i) {
        faces[i / 4][i % 4] = dvec3(coordinates[i * 3], coordinates[(i * 3) + 1], coordinates[(i * 3) + 2]);
        centre += faces[i / 4][i % 4] / double{points};
    }
    MeshData mesh;
    for (Quad& face : faces) {
        const dvec3 normal = arrangeFace(face, centre);
        if (!addQuad(mesh, face, normal)) return outOfMemory();
    }
    return mesh;
}

} // namespace fwgl
