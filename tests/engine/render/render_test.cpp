#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "core/color_space.hpp"
#include "render/labels/stroke_font.hpp"
#include "render/physical/features.hpp"
#include "render/software/renderer.hpp"
#include "render/svg/figure.hpp"
#include "render/view/picking.hpp"
#include "scene/assets/maps.hpp"
#include "scene/components/shapes.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

/// By glm's own test of every triangle.
double nearestAlong(const World& world, std::span<const Slot> nodes, const Ray& ray) {
    double nearest = HUGE_VAL;
    for (const Slot node : nodes) {
        const MeshData& mesh = world.meshes[world.graph.shapes[node].mesh].data;
        const dmat4 matrix = glm::scale(worldMatrix(world.graph, node), dvec3(world.graph.shapes[node].size));
        const auto corner = [&](size_t i) { return dvec3(matrix * dvec4(mesh.vertices[mesh.indices[i]].position, 1)); };
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            dvec2 weights;
            double distance = 0;
            if (glm::intersectRayTriangle(ray.origin, ray.direction, corner(i), corner(i + 1), corner(i + 2), weights,
                                          distance) &&
                distance > 0)
                nearest = std::min(nearest, distance);
        }
    }
    return nearest;
}

void setAtRandom(World& world, Kind kind, Slot slot, Random& random) {
    static constexpr std::array wild = {0.0, 1e-30, 1e-3, 0.5, 1.0, 3.0, 1e4, 1e29};
    const auto number = [&] { return wild[random.below(3) == 0 ? random.below(wild.size()) : 3 + random.below(3)]; };
    for (const Property& property : allProperties()) {
        if (!property.belongsTo(kind) || random.below(3) != 0) continue;
        const double first = property.type == ValueType::choice ? static_cast<double>(random.below(7)) : number();
        const Value value{{first, number(), property.range ? number() : -number(), 1}, true, "\xC3\xA9\n\xFF"};
        // Those that are out of range are refused.
        static_cast<void>(setProperty(world, slot, property, value));
    }
}

} // namespace

TEST_CASE("the series for sine and cosine agrees with the standard library's") {
    for (int tenths = -4000; tenths <= 4000; tenths += 7) {
        const auto [sin, cos] = sinCosDegrees(tenths / 10.0);
        CHECK(std::abs(sin - std::sin(tenths / 10.0 * radiansPerDegree)) < 2e-15);
        CHECK(std::abs(cos - std::cos(tenths / 10.0 * radiansPerDegree)) < 2e-15);
    }
}

TEST_CASE("packed radiance has RGB9_E5's layout, and keeps nine bits of the brightest channel") {
    CHECK(packRgb9e5({1, 0.5, 0}) == (256U | (128U << 9) | (16U << 27)));
    CHECK(unpackRgb9e5(packRgb9e5({1e9, -1, NAN})) == vec3(65408, 0, 0));
    for (const float light : {0.001F, 0.9999F, 3.7F, 5000.0F})
        CHECK(std::abs(unpackRgb9e5(packRgb9e5(vec3(light))).g - light) <= light / 256);
}

TEST_CASE_FIXTURE(Fixture, "a ray finds what testing every triangle finds") {
    Random random(4);
    std::vector<Slot> nodes;
    const Slot group = add(scene, Kind::group);
    must(setAngles(world, group, {20, 30, 40}));
    for (int i = 0; i < 70; ++i) {
        nodes.push_back(add(i % 2 == 0 ? scene : group, i % 10 == 0 ? Kind::torus : Kind::cube, random.vector(-6, 6)));
        must(setAngles(world, nodes.back(), random.vector(0, 360)));
        must(setScale(world, nodes.back(), random.vector(0.3, 1.2) * dvec3(i % 3 == 0 ? -1 : 1, 1, 1)));
    }
    int hits = 0;
    for (int i = 0; i < 120; ++i) {
        const dvec3 origin = glm::normalize(random.vector(-1, 1)) * 20.0;
        const Ray ray{origin, glm::normalize(random.vector(-6, 6) - origin)};
        const RayHit hit = must(castRay(world, scene, ray));
        const double expected = nearestAlong(world, nodes, ray);
        REQUIRE((hit.node != 0) == (expected < HUGE_VAL));
        if (!hit.node) continue;
        ++hits;
        CHECK(std::abs(hit.distance - expected) < 1e-4);
        CHECK(std::abs(nearestAlong(world, {&hit.node, 1}, ray) - expected) < 1e-4);
    }
    CHECK(hits > 40);
}

TEST_CASE_FIXTURE(Fixture, "a point's cluster has every light that reaches it, and few that do not") {
    Random random(5);
    add(scene, Kind::camera, {0, 0, 12});
    for (int i = 0; i < 300; ++i)
        must(set(add(scene, Kind::light, random.vector(-14, 14)), "range", concat({random.between(0.5, 3)})));
    View view;
    must(view.build(world, {scene, 0, 100, 100}));
    const Frame& frame = view.frame();
    const FrameUniforms& constants = frame.constants;
    REQUIRE(constants.clusterGroups == 3);
    int reaching = 0;
    int listed = 0;
    for (int i = 0; i < 2000; ++i) {
        const dvec3 place = random.vector(0, 1);
        const double depth = 0.1 + (place.z * 25);
        const dvec3 point(((dvec2(place) * 2.0) - 1.0) * depth / dvec2(constants.projectionScale), -depth);
        const glm::uvec3 bins(dvec2(place) * 64.0, std::sqrt((depth - constants.binStart) * constants.binScale));
        for (uint32_t light = 0; light < constants.lightCount; ++light) {
            uvec4 bits(UINT32_MAX);
            for (uint32_t axis = 0; axis < 3; ++axis)
                bits = bits & frame.clusters[(((axis * 64) + bins[static_cast<int>(axis)]) * 3) + (light / 128)];
            const bool isListed = (bits[static_cast<int>(light / 32 % 4)] >> (light % 32) & 1U) != 0;
            const bool reaches =
                glm::distance(point, dvec3(frame.lights[light].position)) * frame.lights[light].inverseRange < 1;
            REQUIRE((isListed || !reaches));
            reaching += reaches ? 1 : 0;
            listed += isListed ? 1 : 0;
        }
    }
    CHECK(reaching > 300);
    CHECK(listed < reaching * 4);
}

TEST_CASE_FIXTURE(Fixture, "triangles that share edges cover each sample once, through the near plane too") {
    must(set(scene, "background", "black"));
    must(setPosition(world, add(scene, Kind::camera), {0.1, 0.2, 0.93}));
    const Slot ball = add(scene, Kind::sphere);
    must(set(ball, "color", "1 1 1 .4"));
    setMaterial(world, ball, must(world.assets.addMaterial({{.doubleSided = true}})));
    View view;
    must(view.build(world, {scene, 0, 97, 61}));
    software::Renderer renderer;
    const auto pixels = must(renderer.draw(world, view.frame()));
    for (size_t i = 0; i < pixels.size(); i += 4) REQUIRE(pixels[i] == std::byte{102});
}

TEST_CASE("scenes of wild numbers are drawn, picked and written as SVG without a fault") {
    physicalMaterials = &physical::materials();
    Random random(6);
    for (int round = 0; round < 60; ++round) {
        Fixture it;
        const auto scramble = [&](Kind kind, Slot slot) { setAtRandom(it.world, kind, slot, random); };
        must(it.set(it.scene, "shadowResolution", "256"));
        scramble(Kind::scene, it.scene);
        const Slot texture = must(it.world.assets.addTexture(round % 2 == 0 ? "camera:a" : ""));
        scramble(Kind::texture, texture);
        for (const Kind kind :
             {Kind::camera, Kind::light, Kind::light, Kind::cube, Kind::plane, Kind::cone, Kind::sprite, Kind::label}) {
            const Slot node = must(createChild(it.world, it.scene, kind, "a"));
            scramble(kind, node);
            if (!hasShape(kind)) continue;
            const Slot material = must(it.world.assets.addMaterial());
            scramble(Kind::material, material);
            if (round % 3 == 0)
                must(setProperty(it.world, material, *findProperty(Kind::material, "model"),
                                 {dvec4(static_cast<double>(ShadingModel::pbr))}));
            setMap(it.world, Kind::material, material, random.below(materialMapCount), texture);
            setMaterial(it.world, node, material);
        }
        const ViewSettings viewSettings{it.scene, 0, 24, 16};
        View view;
        must(labels::typesetInStrokes(it.world));
        if (const Status built = view.build(it.world, viewSettings); !built) {
            CHECK(fails(built, ErrorCode::invalidArgument, "near plane"));
            continue;
        }
        CHECK(must(software::Renderer().draw(it.world, view.frame())).size() == size_t{24} * 16 * 4);
        const Buffer<char> text = must(svg::write(it.world, view.frame()));
        CHECK(std::string_view(text.data(), text.size()).ends_with("</svg>\n"));
        must(pick(it.world, viewSettings, {0.5, 0.5}));
    }
}

} // namespace fwgl::test
