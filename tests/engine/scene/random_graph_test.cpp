// The SIMD sweep, the spaces and the culling, against a plain recursive model of the graph in glm's doubles.
#include <glm/ext/matrix_clip_space.hpp>
#include <map>
#include <set>

#include "render/view/view.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Reference {
    Slot parent = 0;
    bool visible = true;
    dvec3 position{0};
    dmat4 rotation{1};
    dvec3 scale{1};
};

class RandomGraph : public Fixture {
public:
    RandomGraph(uint32_t seed, size_t size) : random_(seed), camera_(must(createNode(world, Kind::camera))) {
        for (size_t i = 0; i < size; ++i) spawn();
    }

    void change() {
        if (nodes_.empty()) spawn();
        const Slot node = pick();
        Reference& reference = model_[node];
        const dvec3 vector = random_.vector(-3, 3);
        switch (random_.below(9)) {
        case 0: spawn(); break;
        case 1: remove(node); break;
        case 2: reparent(node); break;
        case 3: must(setVisible(world, node, reference.visible = random_.below(4) > 0)); break;
        case 4: must(setScale(world, node, reference.scale = random_.vector(0.8, 1.2) * glm::sign(vector))); break;
        case 5: must(setPosition(world, node, reference.position = vector)); break;
        case 6: shear(node); break;
        default: turn(node);
        }
    }

    void turn(Slot node) {
        if (world.graph.transforms[node].has(Transform::isSheared)) return;
        const dvec3 angles = random_.vector(-30, 30);
        must(rotate(world, node, angles));
        model_[node].rotation *= referenceRotation(angles);
    }

    /// The oldest nodes have the largest subtrees.
    void turnOldest(size_t count) {
        for (size_t i = 0; i < std::min(count, nodes_.size()); ++i) turn(nodes_[i]);
    }

    void removeMost() {
        for (const size_t wanted = nodes_.size() / 8; nodes_.size() > wanted;) {
            if (world.graph.nodes[nodes_.back()].firstChild) {
                remove(nodes_.back());
            } else {
                destroyNode(world, nodes_.back());
                nodes_.pop_back();
            }
        }
    }

    void moveCamera() { must(setPosition(world, camera_, eye_ = random_.vector(-25, 25))); }

    void check() {
        must(view_.build(world, {scene, camera_, 100, 100}));
        const Frame& frame = view_.frame();
        const dmat4 toEye = glm::lookAt(eye_, dvec3(0), dvec3(0, 1, 0));
        std::set<Slot> drawn;
        for (const Draw& draw : frame.pass->draws) {
            const PassSpace& shown = frame.pass->spaces[draw.space];
            for (uint32_t i = 0; i < draw.count; ++i) {
                const uint32_t row = frame.pass->rows[draw.first + i];
                const Slot node = shown.space->rows[row].node;
                const dmat4 expected = toEye * worldOf(node);
                REQUIRE(drawn.insert(node).second);
                REQUIRE(largestDifference(dmat4(shown.toEye) * matrixOf(shown.space->matrices[row]), expected) < 2e-3);
                REQUIRE((frame.pass->keyOf(draw).mirrored != shown.mirrored) == (glm::determinant(expected) < 0));
            }
        }
        const dmat4 toClip = glm::perspective(glm::radians(45.0), 1.0, 0.1, 1000.0) * toEye;
        double shown = 0;
        for (const Slot node : nodes_) {
            shown += isShown(node) ? 1 : 0;
            if (!isShown(node)) REQUIRE_FALSE(drawn.contains(node));
            else if (hasCornerInside(toClip * worldOf(node))) REQUIRE(drawn.contains(node));
        }
        REQUIRE(frame.stats.objects + frame.stats.culled == shown);
        mostCulled = std::max(mostCulled, frame.stats.culled);
        mostSpaces = std::max(mostSpaces, frame.pass->spaces.size());
    }

    double mostCulled = 0;
    size_t mostSpaces = 0;

private:
    Slot pick() { return nodes_[random_.below(nodes_.size())]; }

    void spawn() {
        const Slot parent = nodes_.empty() ? 0 : pick();
        const dvec3 position = random_.vector(-3, 3);
        nodes_.push_back(add(parent ? parent : scene, Kind::cube, position));
        model_[nodes_.back()] = {.parent = parent, .position = position};
        turn(nodes_.back());
    }

    bool isWithin(Slot node, Slot top) {
        while (node && node != top) node = model_[node].parent;
        return node != 0;
    }

    void remove(Slot top) {
        std::erase_if(nodes_, [&](Slot node) { return isWithin(node, top); });
        destroyNode(world, top);
    }

    void reparent(Slot moving) {
        const Slot target = random_.below(10) == 0 ? 0 : pick();
        const bool allowed = !isWithin(target, moving);
        REQUIRE(static_cast<bool>(attach(world, target ? target : scene, moving)) == allowed);
        if (allowed) model_[moving].parent = target;
    }

    /// With unit columns, so that a later setScale means the same in the model.
    void shear(Slot node) {
        Reference& reference = model_[node];
        reference.rotation = referenceRotation(random_.vector(-90, 90));
        reference.rotation[1] = glm::normalize(reference.rotation[1] + reference.rotation[0] * 0.3);
        reference.scale = dvec3(1);
        must(setMatrix(world, node, referenceMatrix(reference.position, reference.rotation, reference.scale)));
    }

    dmat4 worldOf(Slot node) {
        dmat4 matrix(1);
        for (; node; node = model_[node].parent) {
            const Reference& reference = model_[node];
            matrix = referenceMatrix(reference.position, reference.rotation, reference.scale) * matrix;
        }
        return matrix;
    }

    bool isShown(Slot node) {
        while (node && model_[node].visible) node = model_[node].parent;
        return node == 0;
    }

    static bool hasCornerInside(const dmat4& toClip) {
        for (const double x : {-1, 1}) {
            for (const double y : {-1, 1}) {
                for (const double z : {-1, 1}) {
                    const dvec4 clip = toClip * dvec4(x, y, z, 1);
                    if (std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w * 0.999) return true;
                }
            }
        }
        return false;
    }

    Random random_;
    Slot camera_;
    dvec3 eye_{0, 0, 5};
    View view_;
    std::vector<Slot> nodes_;
    std::map<Slot, Reference> model_;
};

} // namespace

TEST_CASE("small random graphs match the reference after every few changes") {
    double mostCulled = 0;
    for (uint32_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        RandomGraph graph(seed, 150);
        for (uint32_t frame = 0; frame < 25; ++frame) {
            for (uint32_t i = 0; i < (frame % 5 == 0 ? 40 : frame % 3); ++i) graph.change();
            if (frame % 4 == 0) graph.moveCamera();
            graph.check();
        }
        mostCulled = std::max(mostCulled, graph.mostCulled);
    }
    CHECK(mostCulled > 20);
}

TEST_CASE("large random graphs match the reference while subtrees become anchors and spaces are compacted") {
    for (uint32_t seed = 21; seed <= 22; ++seed) {
        CAPTURE(seed);
        RandomGraph graph(seed, 4000);
        for (uint32_t frame = 0; frame < 16; ++frame) {
            graph.turnOldest(frame == 11 ? 4000 : 3);
            for (uint32_t i = 0; i < (frame > 7 ? 30U : 0U); ++i) graph.change();
            if (frame == 13) graph.removeMost();
            if (frame % 4 == 0) graph.moveCamera();
            graph.check();
        }
        CHECK(graph.mostSpaces >= 3);
    }
}

} // namespace fwgl::test
