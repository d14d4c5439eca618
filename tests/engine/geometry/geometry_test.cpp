#include "scene/components/shapes.hpp"
#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

using std::numbers::pi;

/// By the divergence theorem, which gives the true volume only for a closed surface that faces outward.
double volumeOf(const MeshData& mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) {
            return dvec3(mesh.vertices[mesh.indices[i + k]].position) + dvec3(3, 5, 7);
        };
        volume += glm::determinant(dmat3(corner(0), corner(1), corner(2))) / 6;
    }
    return volume;
}

bool normalsFollowFaces(const MeshData& mesh) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
        const dvec3 facing = glm::normalize(
            glm::cross(dvec3(corner(1).position - corner(0).position), dvec3(corner(2).position - corner(0).position)));
        for (size_t k = 0; k < 3; ++k) {
            if (!near(corner(k).normal, facing, 0.1)) return false;
        }
    }
    return true;
}

} // namespace

TEST_CASE_FIXTURE(Fixture, "each primitive has the area and volume of its formula") {
    struct Case {
        Kind kind;
        std::vector<std::pair<const char*, const char*>> measures;
        double area;
        double volume;
    };
    const std::vector<Case> cases = {
        {Kind::cube, {{"size", "1 2 3"}}, 22, 6},
        {Kind::sphere, {{"radius", "2"}}, 16 * pi, 32 * pi / 3},
        {Kind::cylinder, {{"radius", "2"}, {"height", "3"}}, 20 * pi, 12 * pi},
        {Kind::cylinder, {{"radius", "1"}, {"topRadius", "4"}, {"height", "4"}}, 42 * pi, 28 * pi},
        {Kind::cone, {{"radius", "3"}, {"height", "4"}}, 24 * pi, 12 * pi},
        {Kind::torus, {{"radius", "3"}, {"tube", "1"}}, 12 * pi * pi, 6 * pi * pi},
        {Kind::capsule, {{"radius", "2"}, {"height", "7"}}, 28 * pi, (12 + (32.0 / 3)) * pi},
    };
    for (const Case& each : cases) {
        CAPTURE(each.area);
        const Slot node = add(scene, each.kind);
        for (const auto& [name, value] : each.measures) must(set(node, name, value));
        for (const char* detail : {"segments", "rings"}) {
            if (findProperty(each.kind, detail)) must(set(node, detail, "96"));
        }
        const Shape& shape = world.graph.shapes[node];
        const MeshData& mesh = world.meshes[shape.mesh].data;
        CHECK(must(measure(world, node, true)).area == doctest::Approx(each.area).epsilon(0.003));
        CHECK(volumeOf(mesh) * shape.size.x * shape.size.y * shape.size.z ==
              doctest::Approx(each.volume).epsilon(0.003));
        CHECK(normalsFollowFaces(mesh));
    }
}

TEST_CASE("a cube's faces look outward, with textures upright, in whatever order their corners come") {
    const MeshData builtIn = must(makePrimitive({}));
    Random random(6);
    for (int round = 0; round < 30; ++round) {
        std::vector<double> coordinates;
        for (size_t face = 0; face < 24; face += 4) {
            std::array<size_t, 4> order = {0, 1, 2, 3};
            for (size_t i = 1; i < 4; ++i) std::swap(order[i], order[random.below(i + 1)]);
            for (const size_t corner : order) {
                const vec3 point = builtIn.vertices[face + corner].position;
                coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
            }
        }
        const MeshData mesh = must(makeHexahedron(coordinates));
        REQUIRE(volumeOf(mesh) == doctest::Approx(8));
        REQUIRE(normalsFollowFaces(mesh));
        for (const Vertex& vertex : mesh.vertices) {
            if (vertex.normal.y == 0) REQUIRE(vertex.uv.y == (vertex.position.y + 1) / 2);
            if (vertex.normal.z == 1) REQUIRE(vertex.uv.x == (vertex.position.x + 1) / 2);
        }
    }
}

TEST_CASE_FIXTURE(Fixture, "equal geometry is stored once") {
    const auto triangle = [&](double top) {
        const Slot node = add(scene, Kind::mesh);
        const std::array<double, 9> positions = {0, 0, 0, 1, 0, 0, 0, top, 0};
        must(setMesh(world, node, must(meshFromArrays({.positions = positions}, Topology::triangles))));
        return world.graph.shapes[node].mesh;
    };
    const Slot first = triangle(1);
    CHECK(triangle(1) == first);
    CHECK(triangle(2) != first);
    CHECK(world.meshes[first].data.vertices[0].normal == vec3(0, 0, 1));
}

TEST_CASE("arrays that make no mesh are refused with the place") {
    using List = std::vector<double>;
    const List positions = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const auto refuses = [](const MeshArrays& arrays, std::string_view text) {
        return fails(meshFromArrays(arrays, Topology::triangles), ErrorCode::invalidArgument, text);
    };
    CHECK(refuses({List{0, 0, 0, 1}}, "three for each vertex"));
    CHECK(refuses({List{0, 0, 0, 1, 0, 0}}, "each triangle takes three"));
    CHECK(refuses({List{0, 0, 0, 1, std::nan(""), 0, 0, 1, 0}}, "positions[4] is NaN"));
    CHECK(refuses({positions, List{0, 1, 3}}, "indices[2] is 3"));
    CHECK(refuses({positions, List{0, 1, 1.5}}, "indices[2] is 1.5"));
    CHECK(refuses({.positions = positions, .uvs = List{0, 0}}, "3 vertices need 6"));
}

} // namespace fwgl::test
