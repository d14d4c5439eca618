#include <glm/gtc/quaternion.hpp>

#include "animation/animation_system.hpp"
#include "core/memory.hpp"
#include "formats/document/model_nodes.hpp"
#include "formats/gltf/reader/reader.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "formats/xml/writer/scene_writer.hpp"
#include "render/view/view.hpp"
#include "samples.hpp"
#include "scene/components/encoding.hpp"
#include "scene/graph/queries.hpp"
#include "scene/spaces/update.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Staged : Fixture {
    animation::AnimationSystem& animationSystem = animation::AnimationSystem::of(world);
    Warnings warnings;

    /// Not yet started.
    Slot addRiggedModel() {
        gltf::File file;
        Buffer<std::byte> bytes;
        REQUIRE(bytes.append(std::as_bytes(std::span(sampleGltf))));
        must(file.parse(std::move(bytes)));
        const Slot model = must(openModel(world, must(gltf::read(file, {})).document)).root;
        must(buildModel(world, model));
        must(attach(world, scene, model));
        return model;
    }

    Status play(Slot node) {
        using namespace std::string_view_literals;
        return animationSystem
            .perform(node,
                     "<play\0"
                     "0\0>\0"sv,
                     warnings)
            .status();
    }
};

} // namespace

TEST_CASE("slerp's series agrees with glm's trigonometry, for quaternions near and far") {
    Random random(3);
    double worst = 0;
    for (int i = 0; i < 2000; ++i) {
        const dquat from(random.vector(-3, 3));
        const dquat to =
            from * glm::angleAxis(std::pow(10, random.between(-4, 0.79)), glm::normalize(random.vector(-1, 1)));
        const double part = random.between(0, 1);
        const auto floats = [](const dquat& q) { return std::bit_cast<simd::Float4>(vec4(q.x, q.y, q.z, q.w)); };
        const simd::Float4 gap =
            animation::slerp(floats(from), floats(to), static_cast<float>(part)) - floats(glm::slerp(from, to, part));
        worst = std::max<double>(worst, simd::sum(simd::abs(gap))[0]);
    }
    CHECK(worst < 2e-6);
}

TEST_CASE_FIXTURE(Staged, "a posed mesh's box holds all of its vertices, however its bones are moved") {
    const Slot model = addRiggedModel();
    must(animationSystem.start(model, warnings));
    std::vector<Slot> parts;
    for (Traversal walk(world.graph, model); walk; walk.step()) parts.push_back(walk.node());
    const Slot body = *std::ranges::find_if(parts, [&](Slot node) { return world.graph.nodes[node].isDeformed; });
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        const Slot part = parts[random.below(parts.size())];
        must(setPosition(world, part, random.vector(-9, 9)));
        must(setAngles(world, part, random.vector(-180, 180)));
        must(setScale(world, part, random.vector(0.5, 1.5)));
        const animation::AnimationTarget morph{world.graph.handleOf(body), 0, animation::AnimationTarget::Type::morph};
        must(writeTarget(animationSystem.context, morph, dvec4(random.between(-2, 2))));
        must(updateSpaces(world, scene));
        const Space& space = *world.graph.spaceOf[body];
        const uint32_t row = world.graph.transforms[body].row();
        const Block& block = space.blocks[row / blockRows];
        for (const Vertex& vertex : must(world.shownMesh(body))->data.vertices) {
            const vec3 point = transformPoint(worldMatrix(world.graph, body), vertex.position);
            for (const RowBox& box : {boxOfRow(space, row), RowBox{block.center, block.halfSize}})
                REQUIRE(glm::all(glm::lessThanEqual(glm::abs(point - box.center), box.halfSize + 1e-3F)));
        }
    }
}

TEST_CASE_FIXTURE(Staged, "a steady frame of characters grows no buffer, and a still one writes no pose") {
    const Slot model = addRiggedModel();
    must(animationSystem.start(model, warnings));
    View view;
    const auto frame = [&] {
        FWGL_TRY(advance(world, scene, 0.25));
        return view.build(world, {scene, 0, 8, 8});
    };
    must(frame());
    const Space& space = *world.graph.spaceOf[model];
    const Stamp posed = space.poseTable.latest();
    must(frame());
    CHECK(space.poseTable.latest() == posed);

    must(play(model));
    must(frame());
    limitAllocations(0);
    const Status steady = frame();
    limitAllocations(-1);
    CHECK(static_cast<bool>(steady));
    CHECK(space.poseTable.latest() > posed);
}

TEST_CASE_FIXTURE(Staged,
                  "running out of memory in a tween or in another node's clip is an error, and both work after") {
    using namespace std::string_view_literals;
    const Slot source = addRiggedModel();
    const Slot model = addRiggedModel();
    must(animationSystem.start(scene, warnings));
    animation::AnimationContext& context = animationSystem.context;
    const auto element = must(component::decode("<play\0"
                                                "0\0>\0"sv));
    uint32_t id = 0;
    const auto attempt = [&]() -> Status {
        animation::TweenValues values;
        FWGL_TRY(values.setName(0, "position"));
        FWGL_TRY(values.addText(context, model, 0, "1 2 3"));
        FWGL_TRY(context.tweens.start(context, model, ++id, {}, values.endValues));
        animation::Animator* other = animationSystem.animators.find(source);
        FWGL_TRY(animationSystem.animators.find(model)
                     ->playClipOf(context, element, world.graph.handleOf(source), other, warnings)
                     .status());
        return advance(world, scene, 1);
    };
    for (long allowed = 0;; ++allowed) {
        CAPTURE(allowed);
        limitAllocations(allowed);
        const Status outcome = attempt();
        limitAllocations(-1);
        if (outcome) break;
        REQUIRE(fails(outcome, ErrorCode::outOfMemory, "out of memory"));
        must(animationSystem.stopAll(model, 0));
    }
    CHECK(world.graph.authored[model].position == dvec3(1, 2, 3));
    CHECK(context.tweens.finished.back() == id);
    CHECK(animationSystem.animators.find(model)->playbacks.size() == 1);
}

TEST_CASE_FIXTURE(Staged,
                  "adding clips survives running out of memory, and root motion and additive layers grow no buffer") {
    const Slot source = addRiggedModel();
    const Slot model = addRiggedModel();
    must(animationSystem.start(scene, warnings));
    const auto perform = [&](std::string words) {
        std::ranges::replace(words, '|', '\0');
        return animationSystem.perform(model, words, warnings).status();
    };
    const auto attempt = [&]() -> Status {
        component::Element options{"clips"};
        FWGL_TRY(options.addAttribute("name", "added"));
        FWGL_TRY(options.addAttribute("inPlace", "true"));
        FWGL_TRY(animationSystem.addClips(model, source, std::move(options), nullptr, warnings));
        FWGL_TRY(perform("<play|0|=rootMotion|true|>|"));
        FWGL_TRY(perform("<play|0|=clip|added|=layer|1|=additive|true|>|"));
        return advance(world, scene, 0.25);
    };
    for (long allowed = 0;; ++allowed) {
        CAPTURE(allowed);
        limitAllocations(allowed);
        const Status outcome = attempt();
        limitAllocations(-1);
        if (outcome) break;
        REQUIRE(fails(outcome, ErrorCode::outOfMemory, "out of memory"));
        must(animationSystem.stopAll(model, 0));
    }
    CHECK(animationSystem.animators.find(model)->playbacks.size() == 2);
    limitAllocations(0);
    const Status steady = advance(world, scene, 7.25);
    limitAllocations(-1);
    CHECK(static_cast<bool>(steady));
}

TEST_CASE_FIXTURE(Staged, "allocations grow in step with clips, and far slower than tweens") {
    constexpr long count = 1000;
    std::vector<Slot> nodes(count);
    for (Slot& node : nodes) node = add(scene, Kind::group);
    const auto addClips = [&]() -> Status {
        // The second thousand replace the first.
        for (long i = 0; i < count * 2; ++i) {
            std::string words =
                concat({"<clip|0|=name|c", i % count, "|<track|0|=property|scale|=times|0|=values|2|>|>|"});
            std::ranges::replace(words, '|', '\0');
            FWGL_TRY(animationSystem.perform(nodes[0], words, warnings).status());
        }
        return {};
    };
    limitAllocations(count * 2 * 40);
    Status added = addClips();
    limitAllocations(-1);
    must(std::move(added));
    CHECK(must(world.componentsOf(nodes[0])).size() == size_t{count});

    animation::TweenValues values;
    must(values.setName(0, "scale"));
    const auto startTweens = [&]() -> Status {
        for (const Slot node : nodes) {
            values.endValues.clear();
            FWGL_TRY(values.addNumbers(animationSystem.context, node, 0, std::array{2.0}).status());
            FWGL_TRY(animationSystem.context.tweens.start(animationSystem.context, node, node, {}, values.endValues));
        }
        return {};
    };
    limitAllocations(count / 10);
    Status started = startTweens();
    limitAllocations(-1);
    must(std::move(started));
    must(advance(world, scene, 1));
    CHECK(world.graph.authored[nodes.back()].scale == dvec3(2));
}

TEST_CASE_FIXTURE(Staged, "running out of memory at any point of animating is an error that leaves no node behind") {
    const Slot model = addRiggedModel();
    must(animationSystem.start(model, warnings));
    const uint32_t nodes = world.graph.count();
    const auto attempt = [&]() -> Status {
        std::string text(sampleAnimation);
        FWGL_LET(loaded, readScene(world, text));
        const NodeGuard guard(world, loaded.root);
        FWGL_TRY(animationSystem.start(loaded.root, warnings));
        FWGL_LET(copy, cloneAtRest(world, model));
        NodeGuard copyGuard(world, copy);
        FWGL_TRY(attach(world, loaded.root, copy));
        copyGuard.keep();
        FWGL_TRY(play(copy));
        FWGL_TRY(advance(world, loaded.root, 1.3));
        FWGL_TRY(measure(world, loaded.root, true).status());
        Warnings unsaved; // The model has no file of its own.
        return writeScene(world, loaded.root, {}, unsaved).status();
    };
    for (long allowed = 0;; ++allowed) {
        CAPTURE(allowed);
        limitAllocations(allowed);
        const Status outcome = attempt();
        limitAllocations(-1);
        REQUIRE(world.graph.count() == nodes);
        if (outcome) break;
        REQUIRE(fails(outcome, ErrorCode::outOfMemory, "out of memory"));
    }
    CHECK(warnings.list().empty());
}

} // namespace fwgl::test
