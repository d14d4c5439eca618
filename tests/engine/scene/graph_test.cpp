#include "render/view/view.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {

TEST_CASE_FIXTURE(Fixture, "a node cannot become its own ancestor") {
    const Slot top = add(scene, Kind::group);
    const Slot bottom = add(add(top, Kind::group), Kind::cube);
    must(setName(world, top, "arm"));
    CHECK(fails(attach(world, bottom, top), ErrorCode::cycle, "\"arm\""));
    CHECK(fails(attach(world, bottom, bottom), ErrorCode::cycle, "itself"));
    CHECK(world.graph.rootOf(bottom) == scene);
}

TEST_CASE_FIXTURE(Fixture, "find goes depth first") {
    const Slot deep = add(add(scene, Kind::group), Kind::cube);
    const Slot shallow = add(scene, Kind::cube);
    must(setName(world, shallow, "twin"));
    must(setName(world, deep, "twin"));
    CHECK(findNode(world, scene, "twin") == deep);
    CHECK(findNode(world, shallow, "twin") == shallow);
    CHECK(findNode(world, scene, "Twin") == 0);
}

TEST_CASE_FIXTURE(Fixture, "a clone is independent, and shares assets until the last user goes") {
    const Slot original = add(scene, Kind::sphere, {1, 0, 0});
    must(set(original, "segments", "7"));
    must(set(add(add(original, Kind::group, {0, 2, 0}), Kind::light), "diffuse", "red"));
    add(original, Kind::cube, {0, 0, 3});
    const Slot material = must(world.assets.addMaterial());
    setMaterial(world, original, material);
    world.assets.releaseMaterial(material);
    const uint32_t meshes = world.meshes.slots().count();

    const Slot copy = must(cloneNode(world, original));
    CHECK(world.meshes.slots().count() == meshes);
    destroyNode(world, original);
    const Slot group = world.graph.nodes[copy].firstChild;
    const Slot light = world.graph.nodes[group].firstChild;
    CHECK(placeOf(light) == dvec3(1, 2, 0));
    CHECK(world.light(light).diffuse == Color(1, 0, 0, 1));
    CHECK(world.light(light).node == light);
    CHECK(placeOf(world.graph.nodes[group].next) == dvec3(1, 0, 3));
    CHECK(world.assets.materials.count() == 1);

    destroyNode(world, copy);
    CHECK(world.assets.materials.count() == 0);
    CHECK(world.meshes.slots().count() == meshes - 1);
    CHECK(world.graph.count() == 1);
}

TEST_CASE_FIXTURE(Fixture, "the active camera is the first that was added, while it is in the scene") {
    CHECK(activeCamera(world, scene) == 0);
    const Slot group = add(scene, Kind::group);
    const Slot first = add(scene, Kind::camera);
    const Slot second = add(group, Kind::camera);
    CHECK(activeCamera(world, scene) == first);
    detach(world, first);
    CHECK(activeCamera(world, scene) == second);
    destroyNode(world, group);
    CHECK(activeCamera(world, scene) == 0);
}

TEST_CASE_FIXTURE(Fixture, "a chain of 100,000 nodes needs no recursion") {
    constexpr int length = 100000;
    const Slot top = add(scene, Kind::group);
    Slot last = top;
    for (int i = 0; i < length; ++i) last = add(last, i + 1 < length ? Kind::group : Kind::cube, {1, 0, 0});
    CHECK(placeOf(last).x == length);
    View view;
    must(view.build(world, {scene, 0, 8, 8}));
    CHECK(view.frame().stats.objects == 1);
    const Slot copy = must(cloneNode(world, top));
    CHECK(must(measure(world, copy, false)).bounds.max.x == length + 1);
    destroyNode(world, top);
    destroyNode(world, copy);
    CHECK(world.graph.count() == 1);
}

TEST_CASE_FIXTURE(Fixture, "a value out of range is refused with the range") {
    const Slot camera = add(scene, Kind::camera);
    const Slot sphere = add(scene, Kind::sphere);
    CHECK(fails(set(camera, "fov", "180"), ErrorCode::invalidArgument, "more than 0 and less than 180"));
    CHECK(
        fails(set(camera, "projection", "fisheye"), ErrorCode::invalidArgument, R"("perspective" or "orthographic")"));
    CHECK(fails(set(camera, "up", "0 0 0"), ErrorCode::invalidArgument, "direction"));
    CHECK(fails(set(sphere, "segments", "3.5"), ErrorCode::invalidArgument, "whole"));
    CHECK(fails(set(sphere, "color", "255 0 0"), ErrorCode::invalidArgument, "Divide by 255"));
    CHECK(world.camera(camera).fovY == 45);
    CHECK(world.graph.shapes[sphere].color == white);
}

} // namespace fwgl::test
