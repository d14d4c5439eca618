#pragma once

#include <array>
#include <span>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace fwgl {

/// Laid out as the GPU reads it. Texture coordinates start at the image's bottom left.
struct Vertex {
    vec3 position{0};
    vec3 normal{0};
    vec2 uv{0};
    std::array<uint8_t, 4> color{255, 255, 255, 255};
};
static_assert(sizeof(Vertex) == 36);

enum class Topology : uint8_t { triangles, lines };

/// Triangles face the side from which their corners run anticlockwise.
struct MeshData {
    Buffer<Vertex> vertices;
    Buffer<uint32_t> indices;
    Topology topology = Topology::triangles;

    [[nodiscard]] size_t triangleCount() const { return topology == Topology::triangles ? indices.size() / 3 : 0; }
};

/// A mesh as users give it: flat lists of numbers, all but the positions optional.
struct MeshArrays {
    std::span<const double> positions;
    std::span<const double> indices;
    std::span<const double> normals;
    std::span<const double> uvs;
    std::span<const double> colors;
};

/// Checks the arrays. Without normals, triangles that share a vertex are shaded smoothly across it.
Result<MeshData> meshFromArrays(const MeshArrays& arrays, Topology topology);

/// Checks that each number is usable, and names the first that is not.
Status checkNumbers(std::string_view name, std::span<const double> numbers);

/// Twice the triangle's area, in the direction that it faces.
dvec3 areaVector(const dvec3& a, const dvec3& b, const dvec3& c);

uint8_t toColorByte(double channel);

} // namespace fwgl
