#include "formats/obj/obj.hpp"

#include "formats/document/model_nodes.hpp"
#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

constexpr std::string_view roof = "v 0 0 0\nv 0 0 1\nv 1 1 0\nv 1 1 1\nv 2 0 0\nv 2 0 1\n";

constexpr std::string_view twoObjects =
    "mtllib my paints.mtl other.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25 0\nvn 0 0 2\n"
    "o first\nusemtl red\nf 1/1/1 2/1/1 3/1/1\n"
    "o second\nf -3//1 -2//1 -1//1\nusemtl wood #2 # note\nf 1 2 3\nl 1 2 3\n";

/// The sum of the triangles' areas, and of their signed areas along Z.
dvec2 areasOf(const MeshRecord& mesh) {
    dvec2 areas(0);
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return dvec3(mesh.vertices[mesh.indices[i + k]].position); };
        const dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
        areas += dvec2(glm::length(area), area.z);
    }
    return areas;
}

} // namespace

TEST_CASE("an OBJ file reads the same however it was saved") {
    for (const char* text : {"v 0 0 0\nv 2.5 0 0\nv 0 2 0\nf 1 2 3",
                             "\xEF\xBB\xBFv\t0 0 0\r\nv  +2.5\t0 0 # note\r\n\r\nv 0 2 0 1\r\nf 1 2 3 #end\r\n  #last",
                             "v 0 0 0\rv 2,5 0 0\rv 0 2 0\rf 1/1 2/2 3/3\r",
                             "v 0 0 0\r\r\nv 25e-1 0 0\r\r\nv 0 2 0\r\r\nf 1 \\\r\r\n2 3\r\r\n"}) {
        CAPTURE(std::string(text));
        CHECK(areasOf(*must(readObj(text)).document.nodes.at(1).mesh) == dvec2(2.5, 2.5));
    }
}

TEST_CASE("a concave face is covered exactly, and keeps its winding, from whichever corner it starts") {
    const std::string corners = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
    for (int start = 0; start < 8; ++start) {
        for (const int direction : {1, -1}) {
            std::string text = corners;
            for (int i = 0; i < 8; ++i) text += concat({" ", ((start + 8 + (i * direction)) % 8) + 1});
            CHECK(areasOf(*must(readObj(text)).document.nodes.at(1).mesh) == dvec2(7, 7 * direction));
        }
    }
}

TEST_CASE("missing normals are flat, or smooth within a smoothing group") {
    const auto normalAtRidge = [](const char* first, const char* second) {
        const ObjModel obj = must(readObj(concat({roof, first, "\nf 3 1 2 4\n", second, "\nf 3 4 6 5\n"})));
        const auto firstMesh =
            std::ranges::find_if(obj.document.nodes, [](const NodeRecord& node) { return node.mesh != nullptr; });
        return dvec3(firstMesh->mesh->vertices[0].normal);
    };
    const dvec3 slope = glm::normalize(dvec3(-1, 1, 0));
    CHECK(near(normalAtRidge("", ""), slope));
    CHECK(near(normalAtRidge("s 2", ""), {0, 1, 0}));
    CHECK(near(normalAtRidge("s 2", "usemtl other"), {0, 1, 0}));
    CHECK(near(normalAtRidge("s 2", "s 3"), slope));
    CHECK(near(normalAtRidge("s 1", "s off"), slope));
}

TEST_CASE_FIXTURE(Fixture, "objects become nodes, with the materials of the MTL") {
    ObjModel obj = must(readObj(twoObjects));
    REQUIRE(obj.libraries == std::vector<std::string>{"my paints.mtl", "other.MTL"});
    readMtl(
        "newmtl red\nKd 1 0 0\nKs .5\nNs 500\nd 0.25\nnewmtl wood #2\nKd .8 .8 .8\nmap_Kd -s 2 3 1 maps\\old oak.png -clamp on\n",
        "lib/my paints.mtl", obj);
    const LoadResult built = must(openModel(world, std::move(obj.document), true));
    must(buildModel(world, built.root));

    const Shape& first = world.graph.shapes[findNode(world, built.root, "first")];
    CHECK(first.color == Color(1, 0, 0, 1));
    CHECK(world.meshes[first.mesh].data.vertices[0].uv == vec2(0.5, 0.25));
    const Material& red = world.assets.materials[first.material];
    CHECK(red.opacity == 0.25);
    CHECK(red.shininess == doctest::Approx(64));
    // The material carries over the second `o`.
    CHECK(world.graph.shapes[findNode(world, built.root, "red")].material == first.material);
    const Texture& oak = world.assets.textures[world.graph.shapes[findNode(world, built.root, "wood #2")].texture];
    CHECK(oak.source == "lib/maps\\old oak.png");
    CHECK(oak.tiling == dvec2(2, 3));
    CHECK(oak.wrapU == Wrap::clamp);

    const Slot waiting = must(createChild(world, scene, Kind::mesh, "second"));
    must(fillFromModel(world, waiting, built.root));
    CHECK(must(measure(world, waiting, false)).triangles == 2);
    must(setName(world, waiting, "third"));
    CHECK(fails(fillFromModel(world, waiting, built.root), ErrorCode::invalidScene, R"("first", "second")"));
}

TEST_CASE("a bad OBJ file is an error with its line") {
    const auto refuses = [](std::string_view text, std::string_view message) {
        return fails(readObj(text), ErrorCode::invalidModel, message);
    };
    CHECK(refuses(concat({roof, "f 1 2 7"}), "line 7: It uses vertex 7"));
    CHECK(refuses(concat({roof, "f 1 2 -7"}), "vertex -7"));
    CHECK(refuses(concat({roof, "f 0 1 2"}), "vertex 0"));
    CHECK(refuses(concat({roof, "f 1 2 3x"}), "\"3x\" is not a corner"));
    CHECK(refuses("v 0 0 0\nv 1 nan 0", "line 2"));
    CHECK(refuses("v 0 0", "at least 3"));
    CHECK(refuses("# nothing", "no vertices or faces"));
    std::string huge = concat({roof, "f"});
    for (int i = 0; i <= 65536; ++i) huge += " 1";
    CHECK(fails(readObj(huge), ErrorCode::limitExceeded, "line 7: A face has at most 65536"));
    CHECK(refuses("<!doctype html>", "web page"));
}

} // namespace fwgl::test
