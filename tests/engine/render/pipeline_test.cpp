#include "render/pipeline/pipeline.hpp"

#include "render/pipeline/material_features.hpp"
#include "render/view/shadow_atlas.hpp"
#include "render/view/view.hpp"
#include "scene/components/shapes.hpp"
#include "scene/spaces/update.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

using enum RenderPass::Type;

struct Planned : Fixture {
    Slot camera = add(scene, Kind::camera, {0, 12, 20});
    Slot floor = add(scene, Kind::cube, {0, -6, 0});
    Slot ball = add(scene, Kind::sphere);
    View view;
    Pipeline pipeline;

    Planned() {
        must(lookAt(world, camera, dvec3(0)));
        must(set(floor, "size", "10"));
    }

    /// Plans a frame, as if it were then drawn.
    std::vector<RenderPass::Type> plan(bool keepsLighting = false) {
        must(view.build(world, {scene, 0, 100, 100}));
        must(pipeline.plan(world, view.frame(), {}, keepsLighting));
        pipeline.finish();
        std::vector<RenderPass::Type> types;
        for (const RenderPass& pass : pipeline.passes()) types.push_back(pass.type);
        return types;
    }
    Slot addLight(const char* type, const dvec3& position, const char* shadows = "false") {
        const Slot light = add(scene, Kind::light, position);
        must(set(light, "type", type));
        must(set(light, "shadows", shadows));
        return light;
    }
    [[nodiscard]] ShaderKey keyOfFirstGroup() const {
        return shaderKeyOf(pipeline.passes()[0].groups[0].key, pipeline.picture(0).lighting);
    }
};

} // namespace

TEST_CASE_FIXTURE(Planned, "a shadow map is drawn with a depth-only program, and then only where a caster changes") {
    addLight("directional", {0, 9, 0}, "true");
    REQUIRE(plan() == std::vector{shadow, opaque, resolve});
    CHECK(keyOfFirstGroup() == ShaderKey{.surface = {.isDepthOnly = true}});
    CHECK(pipeline.passes()[0].scissor == Rect{0, 0, 2048, 2048});
    CHECK(plan() == std::vector{opaque, resolve});

    must(translate(world, camera, {1, 0, 0}));
    must(set(add(scene, Kind::cube), "castsShadow", "false"));
    CHECK(plan() == std::vector{opaque, resolve});

    must(translate(world, ball, {0.5, 0, 0}));
    REQUIRE(plan() == std::vector{shadow, opaque, resolve});
    // The map is at least as wide as the floor's 10, and the ball's two boxes cover 2.5 by 2.
    const Rect damage = pipeline.passes()[0].scissor;
    CHECK(damage.width * damage.height < 2048 * 2048 / 10);
    CHECK(damage.width * damage.height > 0);
}

TEST_CASE_FIXTURE(Planned, "a frame is unchanged until something that shows has changed") {
    const Slot light = addLight("point", {1, 2, 3});
    const auto changes = [&] {
        const Stamp before = nextStamp();
        plan();
        return view.frame().changed > before;
    };
    CHECK(changes());
    must(advance(world, scene, 1));
    CHECK_FALSE(changes());
    for (const auto& [node, name, value] :
         {std::tuple(light, "intensity", "2"), std::tuple(scene, "fog", "linear"), std::tuple(ball, "color", "red"),
          std::tuple(camera, "fov", "30"), std::tuple(scene, "antialias", "false"),
          std::tuple(light, "shadows", "true"), std::tuple(light, "shadowSoftness", "2")}) {
        must(set(node, name, value));
        CHECK(changes());
        CHECK_FALSE(changes());
    }
}

TEST_CASE_FIXTURE(Planned,
                  "a program has code for just the lights that there are, in any order, and a table for many") {
    const std::array lights = {addLight("spot", {1, 2, 3}), addLight("directional", {1, 2, 3})};
    plan();
    const LightingKey few = keyOfFirstGroup().lighting;
    for (const Slot light : lights) must(set(light, "intensity", "0"));
    plan();
    CHECK(keyOfFirstGroup().lighting == few);
    CHECK(few.slots[0].type == LightSlot::Type::directional);
    CHECK(few.slots[1].type == LightSlot::Type::spot);
    CHECK(few.slots[2].type == LightSlot::Type::none);
    CHECK_FALSE((few.hasLightList || few.hasClusters || few.hasShadows()));

    for (int i = 0; i < 20; ++i) must(set(addLight("point", {i, 0, 0}), "range", "2"));
    // The old key has no room for the new lights, but must keep the old ones in their slots.
    plan(true);
    CHECK(keyOfFirstGroup().lighting == few);
    CHECK(pipeline.picture(0).uniforms.frame.lights[0].inverseRange == LightRow::directional);
    plan();
    CHECK(keyOfFirstGroup().lighting.slots == few.slots);
    CHECK(keyOfFirstGroup().lighting.hasClusters);
}

TEST_CASE_FIXTURE(Planned, "a material is a uniform until a draw has two, and samples only the maps that it has") {
    destroyNode(world, floor);
    Material material;
    material.maps[static_cast<size_t>(MaterialMap::occlusion)] = must(world.assets.addTexture("ao.png"));
    setMaterial(world, ball, must(world.assets.addMaterial(material)));
    plan();
    CHECK(keyOfFirstGroup().surface.maps == bitOf(MaterialMap::occlusion));
    CHECK(std::popcount(keyOfFirstGroup().surface.features) == 1);
    CHECK_FALSE(keyOfFirstGroup().surface.hasManyMaterials);

    for (const Slot node : {ball, add(scene, Kind::sphere)}) setMaterial(world, node, must(world.assets.addMaterial()));
    plan();
    CHECK(keyOfFirstGroup().surface.maps == 0);
    CHECK(keyOfFirstGroup().surface.hasManyMaterials);
}

TEST_CASE("the atlas has room for every light, with no overlap, and the more important have the larger tiles") {
    for (const uint32_t count : {1U, 5U, 6U, 20U, maxShadowedLights}) {
        std::vector<AtlasShare> shares;
        shares.reserve(count);
        for (uint32_t i = 0; i < count; ++i) shares.push_back({.count = 6, .level = 1, .importance = 1.0 + i});
        const uint32_t layers = packAtlas(shares);
        REQUIRE(layers <= 8);
        constexpr uint32_t side = 8;
        std::vector<int> uses(size_t{layers} * side * side);
        for (const AtlasShare& share : shares) {
            for (uint32_t tile = 0; tile < share.count; ++tile) {
                const Rect rect = share.rectOf(tile, side);
                for (uint32_t i = 0; i < rect.width * rect.height; ++i)
                    ++uses.at((((share.layerOf(tile) * side) + rect.y + (i / rect.width)) * side) + rect.x +
                              (i % rect.width));
            }
        }
        CHECK(std::ranges::max(uses) == 1);
        CHECK(std::ranges::is_sorted(shares, std::greater(), &AtlasShare::level));
        CHECK((shares[0].level == 1) == (count <= 5));
    }
}

TEST_CASE_FIXTURE(Fixture, "far from the origin, rows are as precise as near it, whichever ancestor has the distance") {
    const dvec3 far(1e6, -2e6, 3e6);
    const dvec3 offset(0.123, 0.456, 0.789);
    add(scene, Kind::camera, far + dvec3(0, 0, 9));
    const std::array cubes = {add(scene, Kind::cube, far + offset),
                              add(add(scene, Kind::group, far), Kind::cube, offset),
                              add(add(scene, Kind::group, -far), Kind::cube, (2.0 * far) + offset)};
    View view;
    must(view.build(world, {scene, 0, 100, 100}));
    const PassSpace& shown = view.frame().pass->spaces[0];
    for (const Slot cube : cubes) {
        const dvec3 inSpace = matrixOf(shown.space->matrices[world.graph.transforms[cube].row()])[3];
        CHECK(near(transformPoint(shown.toWorld, inSpace), far + offset));
    }
}

TEST_CASE_FIXTURE(Planned, "a render target's distant camera leaves the main picture's origin alone") {
    const dvec3 far(1e6, 0, 0);
    add(scene, Kind::cube, far);
    must(setPosition(world, must(createChild(world, scene, Kind::camera, "distant")), far + dvec3(0, 0, 9)));
    setTexture(world, ball, must(world.assets.addTexture("camera:distant")));
    CHECK(plan() == std::vector{opaque, resolve, opaque, resolve});
    CHECK(world.graph.spaceOf[scene]->origin == dvec3(0));
}

TEST_CASE_FIXTURE(Planned, "planning survives running out of memory at any allocation") {
    addLight("point", {1, 5, 1}, "true");
    for (long allowed = 0;; ++allowed) {
        View newView;
        Pipeline newPipeline;
        const auto attempt = [&]() -> Status {
            FWGL_TRY(newView.build(world, {scene, 0, 100, 100}));
            return newPipeline.plan(world, newView.frame(), {}, false);
        };
        limitAllocations(allowed);
        const bool succeeded = static_cast<bool>(attempt());
        limitAllocations(-1);
        must(attempt());
        REQUIRE(newPipeline.passes().size() == faceCount + 2);
        if (succeeded) break;
    }
}

} // namespace fwgl::test
