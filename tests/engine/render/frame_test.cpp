#include "render/view/view.hpp"
#include "scene/components/shapes.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Viewed : Fixture {
    Slot camera = add(scene, Kind::camera, {0, 0, 50});
    View view;

    const Frame& draw() {
        must(view.build(world, {scene, 0, 100, 100}));
        return view.frame();
    }
    std::vector<Slot> drawnNodes() {
        std::vector<Slot> nodes;
        for (const Draw& each : draw().pass->draws) {
            const Space& space = *view.frame().pass->spaces[each.space].space;
            for (uint32_t i = 0; i < each.count; ++i)
                nodes.push_back(space.rows[view.frame().pass->rows[each.first + i]].node);
        }
        return nodes;
    }
    Slot texture(std::string_view address) {
        const Slot slot = must(world.assets.addTexture(address));
        must(world.assets.linkImage(slot, address));
        return slot;
    }
};

} // namespace

TEST_CASE_FIXTURE(Viewed, "colours, sizes and materials do not split a draw; meshes, mirrors and images do") {
    for (int i = 0; i < 100; ++i) {
        const Slot cube = add(scene, Kind::cube);
        must(set(cube, "color", concat({i / 100.0, " 0 1"})));
        must(set(cube, "size", concat({i + 1})));
        setMaterial(world, cube, must(world.assets.addMaterial({{.shininess = static_cast<double>(i)}})));
    }
    CHECK(draw().stats.drawCalls == 1);
    CHECK(draw().stats.triangles == 1200);
    must(set(add(scene, Kind::sphere), "radius", "2"));
    must(set(add(scene, Kind::sphere), "radius", "3"));
    CHECK(draw().stats.drawCalls == 2);
    must(set(add(scene, Kind::cube), "scale", "-1 1 1"));
    CHECK(draw().stats.drawCalls == 3);
    for (const char* address : {"a.png", "a.png", "b.png"}) setTexture(world, add(scene, Kind::cube), texture(address));
    CHECK(draw().stats.drawCalls == 5);
}

TEST_CASE_FIXTURE(Viewed, "opaque objects go near to far, then blended ones far to near") {
    const auto at = [&](double z, Kind kind, const char* color) {
        const Slot node = add(scene, kind, {0, 0, z});
        must(set(node, "color", color));
        return node;
    };
    const Slot glassNear = at(9, Kind::cube, "1 1 1 .5");
    const Slot far = at(-5, Kind::cube, "red");
    const Slot glassFar = at(-9, Kind::cube, "1 1 1 .5");
    const Slot glassMiddle = at(0, Kind::sphere, "1 1 1 .5");
    const Slot close = at(5, Kind::cube, "red");
    CHECK(drawnNodes() == std::vector{close, far, glassFar, glassMiddle, glassNear});
    must(setPosition(world, camera, {0, 0, -50}));
    CHECK(drawnNodes() == std::vector{far, close, glassNear, glassMiddle, glassFar});
}

TEST_CASE_FIXTURE(Viewed, "a change to a shared material or image regroups its objects") {
    const Slot material = must(world.assets.addMaterial());
    const Slot leaf = texture("leaf.png");
    setMaterial(world, add(scene, Kind::cube), material);
    setTexture(world, add(scene, Kind::cube), leaf);
    add(scene, Kind::cube);
    CHECK(draw().stats.drawCalls == 2);
    world.assets.updateMaterial(material, {{.opacity = 0.5}});
    Buffer<std::byte> pixels;
    REQUIRE(pixels.resize(8));
    pixels[3] = std::byte{255};
    must(world.assets.finishImage(world.assets.textures[leaf].image, 2, 1, std::move(pixels)));
    const Frame& frame = draw();
    REQUIRE(frame.pass->draws.size() == 3);
    CHECK(frame.pass->keyOf(frame.pass->draws[1]).alpha == AlphaClass::cutOut);
    CHECK(frame.pass->keyOf(frame.pass->draws[2]).alpha == AlphaClass::blended);
}

TEST_CASE_FIXTURE(Viewed, "what is beyond each of the six planes is culled, and what crosses one is not") {
    must(set(camera, "fov", "90"));
    must(set(camera, "far", "100"));
    for (const dvec3& outside : {dvec3(53, 0, 0), {-53, 0, 0}, {0, 53, 0}, {0, -53, 0}, {0, 0, 52}, {0, 0, -52}})
        add(scene, Kind::cube, outside);
    const Slot crossing = add(scene, Kind::cube, {51.5, 0, 0});
    CHECK(drawnNodes() == std::vector{crossing});
    CHECK(draw().stats.culled == 6);
    must(set(crossing, "size", ".1"));
    CHECK(drawnNodes().empty());
}

TEST_CASE_FIXTURE(Viewed, "what did not change is not written again, and a turning root stops costing its subtree") {
    const Slot root = add(scene, Kind::cube);
    Slot last = 0;
    for (int i = 0; i < 3000; ++i) last = add(root, Kind::cube, {i % 9, 0, 0});
    for (int i = 0; i < 5; ++i) {
        must(rotate(world, root, {0, 1, 0}));
        draw();
    }
    const Space& space = *world.graph.spaceOf[last];
    const Stamp before = nextStamp();
    must(rotate(world, root, {0, 1, 0}));
    CHECK(draw().stats.drawCalls == 1);
    CHECK(std::max({space.matrices.latest(), space.instances.latest(), view.frame().pass->rows.latest()}) < before);

    must(translate(world, last, {0, 1, 0}));
    draw();
    CHECK(std::ranges::count_if(space.matrices.tracked().blockStamps, [&](Stamp stamp) { return stamp > before; }) ==
          1);
}

TEST_CASE_FIXTURE(Viewed, "endless spawning and removing keeps the rows and batches bounded") {
    Random random(5);
    std::vector<Slot> live(50, 0);
    for (int i = 0; i < 8000; ++i) {
        Slot& node = live[random.below(live.size())];
        if (node) destroyNode(world, node);
        node = add(scene, Kind::group);
        const Slot cone = add(node, Kind::cylinder);
        must(set(cone, "segments", "3"));
        must(set(cone, "topRadius", concat({i / 8000.0})));
        if (i % 10 == 0) draw();
    }
    const Space& space = *world.graph.spaceOf[scene];
    CHECK(draw().stats.objects == 50);
    CHECK(space.endRow < 1200);
    CHECK(space.batches.size() < 2500);
    CHECK(world.graph.transforms.size() < 110);
}

TEST_CASE_FIXTURE(Viewed, "lights are in the eye's coordinates, and only those shown in this scene count") {
    const Slot group = add(scene, Kind::group, {1, 0, 0});
    must(set(add(group, Kind::light, {0, 2, 0}), "ambient", ".25 .5 .75"));
    must(set(add(scene, Kind::light), "visible", "false"));
    add(must(createNode(world, Kind::scene)), Kind::light);
    REQUIRE(draw().constants.lightCount == 1);
    CHECK(near(draw().lights[0].position, {1, 2, -50}));
    CHECK(draw().constants.ambient == vec3(0.25, 0.5, 0.75));
}

TEST_CASE_FIXTURE(Fixture,
                  "with no camera, all of the scene is in the picture, whatever its size and the canvas's shape") {
    for (const double size : {1e-3, 1.0, 1e5}) {
        const Slot cube = add(scene, Kind::cube, dvec3(7, -3, 2) * size);
        must(setScale(world, cube, dvec3(size)));
        View view;
        must(view.build(world, {scene, 0, 100, 300}));
        const Frame& frame = view.frame();
        for (const Vertex& vertex : world.meshes[world.graph.shapes[cube].mesh].data.vertices) {
            const dvec4 clip = frame.pass->projection * dmat4(frame.pass->spaces[0].toEye) *
                               worldMatrix(world.graph, cube) * dvec4(vertex.position, 1);
            REQUIRE(std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w);
        }
        destroyNode(world, cube);
    }
}

} // namespace fwgl::test
