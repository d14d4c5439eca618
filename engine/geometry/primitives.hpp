#pragma once

#include "geometry/mesh.hpp"

namespace fwgl {

// NOLINTNEXTLINE(performance-enum-size): a PrimitiveDescriptor is hashed as bytes, so it must have no padding
enum class Primitive : uint32_t { cube, plane, sphere, cylinder, torus, capsule, billboard };

/// A primitive at unit size, centred on the origin, with its axis along Y. Objects scale it for themselves,
/// so spheres of every radius share one mesh and one draw.
///
///     cube      corners at -1 and +1           plane    the same square at y = 0, facing up
///     sphere    radius 1                       cylinder y from -1 to 1, radii `a` at the top and `b` at the bottom
///     torus     ring radius 1, tube radius `a` capsule  radius 1, centres of the ends at y = -`a` and +`a`
///     billboard a square of side 1 that faces +Z, with its point (`a`, `b`) at the origin
struct PrimitiveDescriptor {
    Primitive primitive = Primitive::cube;
    uint32_t segments = 0; ///< Around the axis, or along a plane's X.
    uint32_t rings = 0;    ///< From pole to pole, around a torus's tube, or along a plane's Z.
    float a = 0;
    float b = 0;

    bool operator==(const PrimitiveDescriptor&) const = default;
};

Result<MeshData> makePrimitive(const PrimitiveDescriptor& descriptor);

/// A hexahedron from 24 points, four for each face in any order. Normals point outward, and textures are upright.
Result<MeshData> makeHexahedron(std::span<const double> coordinates);

} // namespace fwgl
