#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {

TEST_CASE_FIXTURE(Fixture, "a parent moved by 20 and its child by 10 puts the child at 30") {
    const Slot parent = add(scene, Kind::cube);
    const Slot child = add(parent, Kind::cube);
    must(translate(world, parent, {20, 0, 0}));
    must(translate(world, child, {10, 0, 0}));
    CHECK(placeOf(child) == dvec3(30, 0, 0));
}

TEST_CASE_FIXTURE(Fixture, "the local matrix is T Rz Ry Rx S, and turns are about the node's own axes") {
    Random random(3);
    const Slot node = add(scene, Kind::group);
    for (int i = 0; i < 200; ++i) {
        const dvec3 position = random.vector(-9, 9);
        const dvec3 angles = random.vector(-800, 800);
        const dvec3 factors = random.vector(-2, 2);
        must(setScale(world, node, factors));
        must(setAngles(world, node, angles));
        must(setPosition(world, node, position));
        REQUIRE(anglesOf(world.graph, node) == angles);
        REQUIRE(largestDifference(localMatrix(world.graph, node),
                                  referenceMatrix(position, referenceRotation(angles), factors)) < 1e-12);

        // Small turns take a path of their own.
        const dvec3 turn = i % 2 ? random.vector(-180, 180) : random.vector(-30, 30);
        must(rotate(world, node, turn));
        const dmat4 turned = referenceRotation(angles) * referenceRotation(turn);
        REQUIRE(largestDifference(localMatrix(world.graph, node), referenceMatrix(position, turned, factors)) < 1e-5);
        REQUIRE(largestDifference(referenceRotation(anglesOf(world.graph, node)), turned) < 1e-5);
    }
}

TEST_CASE_FIXTURE(Fixture, "a turn about one axis reads back as that one angle") {
    for (int axis = 0; axis < 3; ++axis) {
        const Slot node = add(scene, Kind::group);
        for (int degrees = 15; degrees < 180; degrees += 15) {
            must(rotate(world, node, dmat3(15)[axis]));
            CHECK(anglesOf(world.graph, node) == dmat3(degrees)[axis]);
        }
    }
}

TEST_CASE_FIXTURE(Fixture, "100,000 small turns leave a pure rotation") {
    const Slot node = add(scene, Kind::group);
    for (int i = 0; i < 100000; ++i) must(rotate(world, node, {0.37, 1.1, -0.6}));
    CHECK(std::abs(glm::length(world.graph.transforms[node].rotation) - 1) < 1e-6);
}

TEST_CASE_FIXTURE(Fixture, "setMatrix keeps shear, mirrors and flattenings") {
    Random random(4);
    const Slot node = add(scene, Kind::group);
    for (int i = 0; i < 300; ++i) {
        dmat4 matrix(dmat3{random.vector(-2, 2), random.vector(-2, 2), random.vector(-2, 2)});
        if (i % 3 == 0) matrix[static_cast<int>(random.below(3))] = dvec4(0);
        if (i % 5 == 0) matrix[2] = matrix[1];
        matrix[3] = dvec4(random.vector(-5, 5), 1);
        must(setMatrix(world, node, matrix));
        REQUIRE(largestDifference(localMatrix(world.graph, node), matrix) < 1e-5);
    }
    must(setMatrix(world, node, referenceMatrix({1, 2, 3}, referenceRotation({10, 20, 30}), {2, 3, 4})));
    CHECK(near(anglesOf(world.graph, node), {10, 20, 30}));
    CHECK(near(world.graph.authored[node].scale, {2, 3, 4}));
    CHECK_FALSE(world.graph.hasNonTrsNodes());
}

TEST_CASE_FIXTURE(Fixture, "a camera's matrix is the inverse of glm's lookAt, and follows its position") {
    const Slot camera = add(scene, Kind::camera, {3, 3, 5});
    must(set(camera, "target", "1 0 -1"));
    must(translate(world, camera, {-7, 0, 0}));
    const dmat4 expected = glm::inverse(glm::lookAt(dvec3(-4, 3, 5), dvec3(1, 0, -1), dvec3(0, 1, 0)));
    CHECK(largestDifference(localMatrix(world.graph, camera), expected) < 1e-6);

    must(setPosition(world, camera, {1, 9, -1}));
    CHECK(near(localMatrix(world.graph, camera)[2], {0, 1, 0}));
    must(setAngles(world, camera, {0, 0, 0}));
    CHECK_FALSE(world.camera(camera).target.has_value());
}

TEST_CASE_FIXTURE(Fixture, "lookAt takes a point of the world") {
    const Slot parent = add(scene, Kind::group, {5, 0, 0});
    must(setAngles(world, parent, {0, 90, 0}));
    for (const Kind kind : {Kind::cube, Kind::camera}) {
        const Slot node = add(parent, kind);
        must(lookAt(world, node, {5, 3, 4}));
        CHECK(near(worldMatrix(world.graph, node)[2], dvec3(0, 0.6, 0.8) * (kind == Kind::cube ? 1.0 : -1.0)));
    }
}

TEST_CASE_FIXTURE(Fixture, "a number that is not finite is refused, and changes nothing") {
    const Slot node = add(scene, Kind::cube, {1, 2, 3});
    const dmat4 before = localMatrix(world.graph, node);
    for (const double bad : {std::nan(""), HUGE_VAL, -1e300}) {
        for (const auto change : {setPosition, setAngles, setScale, translate, rotate, scale, lookAt}) {
            CHECK(fails(change(world, node, {2, bad, 2}), ErrorCode::invalidArgument, "finite"));
        }
        CHECK(fails(setMatrix(world, node, dmat4(bad)), ErrorCode::invalidArgument, "matrix[0]"));
    }
    CHECK(fails(setQuaternion(world, node, dquat::wxyz(0, 0, 0, 0)), ErrorCode::invalidArgument, "not all 0"));
    CHECK(fails(setMatrix(world, node, glm::transpose(before)), ErrorCode::invalidArgument, "column by column"));
    CHECK(localMatrix(world.graph, node) == before);
}

TEST_CASE_FIXTURE(Fixture, "bounds hold the vertices as they are in the world") {
    const Slot cube = add(add(scene, Kind::group, {10, 0, 0}), Kind::cube);
    must(set(cube, "size", "2 4 2"));
    must(setAngles(world, cube, {0, 45, 0}));
    const SubtreeStats found = must(measure(world, cube, true));
    CHECK(near(found.bounds.min, {10 - std::numbers::sqrt2, -2, -std::numbers::sqrt2}));
    CHECK(near(found.bounds.max, {10 + std::numbers::sqrt2, 2, std::numbers::sqrt2}));
    CHECK(found.area == doctest::Approx(40));
}

} // namespace fwgl::test
