#include "render/physical/features.hpp"
#include "render/physical/glass_layers.hpp"
#include "render/view/view.hpp"
#include "scene/components/shapes.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct GlassFixture : Fixture {
    /// The depth of the first cube of each layer, far to near. All the cubes have one material.
    std::vector<float> layersOf(std::span<const dvec3> positions) {
        physicalMaterials = &physical::materials();
        must(set(add(scene, Kind::camera, {0, 0, 50}), "projection", "orthographic"));
        const Slot glass = must(world.assets.addMaterial({{.model = ShadingModel::pbr, .transmission = 1}}));
        for (const dvec3& position : positions) setMaterial(world, add(scene, Kind::cube, position), glass);
        View view;
        must(view.build(world, {scene, 0, 100, 100}));
        const Pass& pass = *view.frame().pass;
        std::vector<float> depths;
        uint32_t next = 0;
        for (const Draw& draw : pass.draws) {
            CHECK(std::exchange(next, draw.first + draw.count) == draw.first);
            if (draw.refreshesBackdrop)
                depths.push_back(pass.spaces[0].space->matrices[pass.rows[draw.first]].rows[2].w);
        }
        CHECK(next == positions.size());
        CHECK(pass.draws.size() == depths.size());
        return depths;
    }
};

} // namespace

TEST_CASE_FIXTURE(GlassFixture, "glass side by side is one draw, with one backdrop") {
    CHECK(layersOf(std::array{dvec3(-3, 0, 0), dvec3(0, 0, 3), dvec3(3, 0, 6), dvec3(0, 3, 9)}) == std::vector{0.0F});
}

TEST_CASE_FIXTURE(GlassFixture, "glass in a row gets a new backdrop for the furthest and the nearest") {
    std::vector<dvec3> row;
    for (const int z : {0, 3, 6, 9, 12, 15}) row.emplace_back(0, 0, z);
    static_assert(physical::maxGlassLayers == 4);
    CHECK(layersOf(row) == std::vector{0.0F, 9.0F, 12.0F, 15.0F});
}

} // namespace fwgl::test
