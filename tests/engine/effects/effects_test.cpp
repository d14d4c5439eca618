#include <doctest/doctest.h>

#include "core/memory.hpp"
#include "effects/particles/emitter.hpp"
#include "effects/particles/trail.hpp"

using namespace fwgl;
using namespace fwgl::effects;

namespace {

dmat4 at(double x) {
    dmat4 transform(1);
    transform[3].x = x;
    return transform;
}

/// What a GPU would hold, given only the changes.
class Copy {
public:
    void update(const std::array<RecordRing::TexelRange, 3>& pieces) {
        sent = 0;
        for (const RecordRing::TexelRange& piece : pieces) {
            texels_.resize(std::max<size_t>(texels_.size(), piece.at + piece.texels.size()));
            std::ranges::copy(piece.texels, std::span(texels_).subspan(piece.at).begin());
            sent += piece.texels.size();
        }
    }

    [[nodiscard]] bool matches(const RecordRing& table, uint32_t width) const {
        const uvec4 ring(texels_[0]);
        bool agrees = ring.z == table.size();
        for (uint32_t i = 0; agrees && i < ring.z; ++i)
            agrees = std::equal(table[i], table[i] + width, &texels_[32 + ((ring.y + i) % ring.w * width)]);
        return agrees;
    }

    size_t sent = 0;

private:
    std::vector<vec4> texels_;
};

} // namespace

TEST_CASE("a particle's motion is what small steps of its equation give") {
    for (const double drag : {0.0, 1e-9, 4e-5, 0.3, 25.0}) {
        const Forces forces{{1, -9.8, 0}, drag};
        const ParticleState start{{1, 2, 3}, {4, 5, -6}};
        constexpr double step = 1e-4;
        ParticleState stepped = start;
        for (int i = 0; i < 20'000; ++i) {
            const dvec3 midway = stepped.velocity + ((forces.gravity - (stepped.velocity * drag)) * step / 2.0);
            stepped.position += midway * step;
            stepped.velocity += (forces.gravity - (midway * drag)) * step;
        }
        const ParticleState exact = integrate(start, forces, 2);
        CHECK(glm::length(exact.position - stepped.position) < 1e-6);
        CHECK(glm::length(exact.velocity - stepped.velocity) < 1e-6);
    }
}

TEST_CASE("particles are spread evenly through each shape, and through a cone") {
    constexpr uint32_t count = 20'000;
    // The mean of the squared distance from the middle, for a shape that is 1 across.
    const std::array<std::pair<EmitterShape, double>, 5> shapes = {{{EmitterShape::point, 0},
                                                                    {EmitterShape::sphere, 0.15},
                                                                    {EmitterShape::box, 0.25},
                                                                    {EmitterShape::disc, 0.125},
                                                                    {EmitterShape::ring, 0.25}}};
    for (const auto& [shape, squared] : shapes) {
        dvec4 sum(0);
        for (uint32_t i = 0; i < count; ++i) {
            RandomStream random = RandomStream(1).fork(i);
            const dvec3 point = samplePoint(shape, random);
            sum += dvec4(point, glm::dot(point, point));
        }
        CHECK(glm::length(dvec3(sum)) / count < 0.01);
        CHECK(std::abs((sum.w / count) - squared) < 0.003);
    }
    // By Archimedes, height is even over a sphere.
    RandomStream random(2);
    dvec3 sum(0);
    for (uint32_t i = 0; i < count; ++i) sum += sampleCone(0.5, random);
    CHECK(glm::length((sum / double{count}) - dvec3(0, 0, 0.75)) < 0.01);
}

TEST_CASE("a copy that is sent only changes stays right as the ring turns, grows, is cut and is cleared") {
    Emitter emitter;
    EmitterSettings settings;
    settings.life = {0.1, 2};
    emitter.play();
    Copy copy;
    RandomStream random(3);
    for (int frame = 0; frame < 1500; ++frame) {
        if (frame % 50 == 0) {
            settings.rate = random.uniform({0, 400});
            settings.limit = static_cast<uint32_t>(random.uniform({1, 700}));
            settings.forces.drag = frame % 200;
            emitter.set(settings);
        }
        if (frame % 333 == 0) emitter.clear();
        REQUIRE(emitter.emit(frame % 97 == 0 ? 300 : 0));
        REQUIRE(emitter.advance(random.uniform({0, 0.5})));
        if (random.next() < 0.3) continue;
        copy.update(emitter.takeChanges());
        REQUIRE(copy.matches(emitter.table(), 3));
        REQUIRE(emitter.table().size() <= settings.limit);
    }
}

TEST_CASE("a steady frame sends only its births") {
    Emitter emitter;
    EmitterSettings settings;
    settings.rate = 6000;
    emitter.set(settings);
    emitter.play();
    Copy copy;
    for (int frame = 0; frame < 150; ++frame) {
        REQUIRE(emitter.advance(1.0 / 60));
        copy.update(emitter.takeChanges());
        if (frame > 70) REQUIRE(copy.sent == RecordRing::headerTexels + (100 * 3));
    }
}

TEST_CASE("running out of memory is an error that leaves the particles as they were") {
    Emitter emitter;
    REQUIRE(emitter.emit(10));
    limitAllocations(0);
    const Status status = emitter.emit(1000);
    limitAllocations(-1);
    REQUIRE(!status);
    CHECK(status.error().code == ErrorCode::outOfMemory);
    CHECK(emitter.count() == 10);
}

TEST_CASE("a trail reaches from its node to where that was a life ago, with few points at any frame rate") {
    for (const int rate : {10, 60, 5000}) {
        Trail trail;
        trail.play();
        Copy copy;
        for (int frame = 1; frame <= rate * 3; ++frame) {
            trail.setTransform(at(2.0 * frame / rate));
            REQUIRE(trail.advance(1.0 / rate));
            if (frame % 5 == 0) copy.update(trail.takeChanges());
        }
        const RecordRing& points = trail.table();
        CHECK(copy.matches(points, 2));
        CHECK(points.size() <= 260);
        CHECK(points[points.size() - 1][0].x == 6);
        CHECK(points[1][0].x < 4.001);
        CHECK(points[2][0].x > 3.999);
        REQUIRE(trail.advance(1.01));
        CHECK(points.size() == 0);
    }
}

TEST_CASE("a trail is not joined across a stop or a rest, and a jump with clear leaves nothing") {
    Trail trail;
    trail.play();
    const auto moveTo = [&](double x, double seconds) {
        trail.setTransform(at(x));
        REQUIRE(trail.advance(seconds));
    };
    moveTo(1, 0.05);
    trail.stop();
    moveTo(2, 0.01);
    trail.play();
    moveTo(3, 0.05);
    moveTo(3, 0.02);
    moveTo(4, 0.05);
    moveTo(4, 0.2);
    moveTo(5, 0.05);
    std::vector<vec2> found;
    found.reserve(trail.table().size());
    for (uint32_t i = 0; i < trail.table().size(); ++i)
        found.emplace_back(trail.table()[i][0].x, trail.table()[i][1].w);
    const bool isAsExpected = found == std::vector<vec2>{{0, 0}, {1, 1}, {2, 0}, {3, 1}, {4, 1}, {4, 0}, {5, 1}};
    CHECK(isAsExpected);
    trail.clear();
    moveTo(100, 0.05);
    CHECK(trail.table().size() == 0);
}
