// Each operation is run with its first allocation failing, then its second, and so on until it succeeds.
#include "core/memory.hpp"

#include "animation/animation_system.hpp"
#include "formats/document/archive.hpp"
#include "formats/document/capture.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "formats/xml/writer/scene_writer.hpp"
#include "render/labels/stroke_font.hpp"
#include "render/software/renderer.hpp"
#include "render/svg/figure.hpp"
#include "render/view/diagnosis.hpp"
#include "render/view/picking.hpp"
#include "samples.hpp"
#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Starved : Fixture {
    [[nodiscard]] std::vector<double> state() const {
        const SubtreeStats found = must(measure(world, scene, true));
        std::vector<double> facts = {found.nodes, found.area, found.bounds.max.x};
        for (const uint32_t count :
             {world.graph.count(), world.names.count(), world.spaces.count(), world.cameras.count(),
              world.assets.materials.count(), world.assets.textures.count()}) {
            facts.push_back(count);
        }
        return facts;
    }

    template <class Operation>
    void starve(Operation operation) {
        const std::vector<double> before = state();
        for (long allowed = 0;; ++allowed) {
            CAPTURE(allowed);
            limitAllocations(allowed);
            const auto outcome = operation();
            limitAllocations(-1);
            if (outcome) {
                CHECK(allowed > 0);
                return;
            }
            REQUIRE(fails(outcome, ErrorCode::outOfMemory, "out of memory"));
            REQUIRE(state() == before);
        }
    }
};

} // namespace

TEST_CASE_FIXTURE(Starved, "running out of memory at any point of a change leaves the scene as it was") {
    const Slot group = must(createChild(world, scene, Kind::group, "group"));
    for (int i = 0; i < 50; ++i) must(createChild(world, group, i % 2 == 0 ? Kind::cube : Kind::camera, "child"));
    const Slot torus = add(scene, Kind::torus);
    const Slot loose = must(cloneNode(world, group));

    starve([&] { return createNode(world, Kind::scene); });
    starve([&] { return createChild(world, scene, Kind::capsule, "new"); });
    starve([&] { return cloneNode(world, group); });
    starve([&] { return attach(world, torus, loose); });
    starve([&] { return set(torus, "tube", ".9"); });
    starve([&] {
        std::string text =
            "<scene><material id='m'/><cube id='a' texture='a.png' material='m' color='1 0 0'><sphere rings='4'/></cube>"
            "<mesh positions='0 0 0 1 0 0 0 1 0'/><model src='m.obj'/></scene>";
        return readScene(world, text);
    });
}

TEST_CASE_FIXTURE(Starved, "so does running out of it while a scene is saved, or an archive is opened") {
    std::string text(sampleScene);
    scene = must(readScene(world, text)).root;
    must(attach(world, scene, must(cloneNode(world, findNode(world, scene, "a & b")))));
    Warnings warnings;
    starve([&] { return writeScene(world, scene, {}, warnings); });
    starve([&]() -> Status {
        FWGL_LET(document, capture(world, scene, PrimitiveExport::asParameters, warnings));
        return writeArchive(document, Checksum::used).status();
    });
    Document records = must(capture(world, scene, PrimitiveExport::asParameters, warnings));
    const Buffer<std::byte> bytes = join(must(writeArchive(records, Checksum::used)));
    starve([&]() -> Result<Slot> {
        FWGL_LET(document, readArchive(bytes, Checksum::used));
        FWGL_LET(opened, openModel(world, std::move(document)));
        const NodeGuard guard(world, opened.root);
        return buildScene(world, opened.root);
    });
}

TEST_CASE_FIXTURE(Starved, "or while references are read, cloned and saved, which then still name their nodes") {
    const auto read = [&] {
        std::string text =
            "<scene><group id='gate'><camera id='eye'/><cube id='post' texture='camera:eye'><body/></cube>"
            "<cube><hinge to='post'/><vision targets='post'/></cube></group></scene>";
        return readScene(world, text);
    };
    starve(read);
    scene = must(read()).root;
    const Slot gate = findNode(world, scene, "gate");
    starve([&] { return cloneAtRest(world, gate); });
    must(renameNode(world, findNode(world, scene, "post"), "pillar"));
    Warnings warnings;
    starve([&] { return writeScene(world, scene, {}, warnings); });
    const Buffer<char> text = must(writeScene(world, scene, {}, warnings));
    CHECK(asText(text.bytes()).find("post") == std::string_view::npos);

    limitAllocations(0);
    deleteNode(world, findNode(world, scene, "pillar"), warnings);
    limitAllocations(-1);
    CHECK(findNode(world, scene, "pillar") == 0);
}

TEST_CASE_FIXTURE(Starved, "a frame that ran out of memory is whole at the next try") {
    for (int i = 0; i < 300; ++i)
        must(set(add(scene, i % 2 == 0 ? Kind::cube : Kind::cone), "color", i % 3 == 0 ? "1 1 1 .5" : "red"));
    add(scene, Kind::light);
    for (long allowed = 0; allowed < 30; ++allowed) {
        must(attach(world, scene, add(scene, Kind::cube)));
        View view;
        limitAllocations(allowed);
        const Status first = view.build(world, {scene, 0, 8, 8});
        limitAllocations(-1);
        if (allowed == 0) CHECK(fails(first, ErrorCode::outOfMemory, ""));
        must(view.build(world, {scene, 0, 8, 8}));
        REQUIRE(view.frame().stats.objects == static_cast<double>(301 + allowed));
    }
}

TEST_CASE_FIXTURE(Fixture, "a steady frame grows no buffer") {
    std::vector<Slot> cubes;
    cubes.reserve(700);
    for (int i = 0; i < 700; ++i) cubes.push_back(add(scene, Kind::cube, {i % 10, 0, 0}));
    must(set(cubes[5], "color", "1 1 1 .5"));
    add(scene, Kind::light);
    View view;
    must(view.build(world, {scene, 0, 8, 8}));
    limitAllocations(0);
    for (const Slot cube : cubes) must(rotate(world, cube, {0, 1, 0}));
    const Status second = view.build(world, {scene, 0, 8, 8});
    limitAllocations(-1);
    CHECK(static_cast<bool>(second));
}

TEST_CASE_FIXTURE(Starved, "running out of memory at any point of drawing on the CPU, or of picking, is an error") {
    add(scene, Kind::cube);
    must(set(add(scene, Kind::light, {2, 3, 4}), "shadows", "true"));
    must(set(scene, "shadowResolution", "256"));
    const Slot label = add(scene, Kind::label);
    const ViewSettings viewSettings{scene, 0, 16, 16};
    must(set(label, "text", "A"));
    starve([&] { return labels::typesetInStrokes(world); });
    starve([&] { return pick(world, viewSettings, {0.5, 0.5}); });
    starve([&] { return diagnose(world, viewSettings, scene); });
    starve([&]() -> Status {
        View view;
        FWGL_TRY(view.build(world, viewSettings));
        FWGL_TRY(software::Renderer().draw(world, view.frame()).status());
        return svg::write(world, view.frame()).status();
    });
}

} // namespace fwgl::test
