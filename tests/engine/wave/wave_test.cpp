#include <doctest/doctest.h>

#include <map>

#include "effects/wave/lod_quadtree.hpp"
#include "effects/wave/spray.hpp"

namespace fwgl::wave {
namespace {

/// A ridge, which then curls: in frame 2 the points go out to z = 3 and come back under themselves.
constexpr std::string_view curl =
    "x y foam spray\n"
    "frame 1\n-8 0 0 0\n-4 1 0 0\n-1 2 0 0\n0 2 0 0\n1 1.5 0 0\n2 1 0 0\n4 .3 0 0\n8 0 0 0\n"
    "frame 2\n-8 0 0 0\n-3 3 0 0\n1 4 .5 0\n3 3 1 1\n1 3 0 0\n-1 1.5 0 0\n2 0 0 0\n8 0 0 0\n";

WaterSurface makeSurface(std::initializer_list<double> swells = {}) {
    WaterSurface surface;
    auto profile = readProfile(curl);
    REQUIRE(profile);
    REQUIRE(surface.net.setProfile(0, std::move(*profile)));
    REQUIRE(surface.setSwells(swells));
    surface.spacing = 5;
    surface.speed = 4;
    REQUIRE(surface.moveTo(0, 1));
    return surface;
}

/// Each edge of a triangle by its ends, with how often it runs one way less how often it runs the other.
using Edges = std::map<std::array<double, 4>, int>;

Edges edgesOf(const LodQuadtree& patches) {
    Edges edges;
    const auto add = [&](dvec2 a, dvec2 b) {
        if (a == b) return;
        const bool isForward = std::pair(a.x, a.y) < std::pair(b.x, b.y);
        edges[isForward ? std::array{a.x, a.y, b.x, b.y} : std::array{b.x, b.y, a.x, a.y}] += isForward ? 1 : -1;
    };
    const int side = patches.side();
    for (const LodPatch& patch : patches.list()) {
        for (int k = 0; k < side; ++k) {
            add(patches.morphedRestPosition(patch, k, 0), patches.morphedRestPosition(patch, k + 1, 0));
            add(patches.morphedRestPosition(patch, side, k), patches.morphedRestPosition(patch, side, k + 1));
            add(patches.morphedRestPosition(patch, k + 1, side), patches.morphedRestPosition(patch, k, side));
            add(patches.morphedRestPosition(patch, 0, k + 1), patches.morphedRestPosition(patch, 0, k));
        }
    }
    return edges;
}

/// The height of the triangles over a place, if each vertex were as high as a bowl is there.
double drawnHeight(const LodQuadtree& patches, dvec2 place) {
    const auto cross = [](dvec2 a, dvec2 b) { return a.x * b.y - a.y * b.x; };
    const int side = patches.side();
    for (const LodPatch& patch : patches.list()) {
        for (int half = 0; half < side * side * 2; ++half) {
            const int i = half / 2 % side;
            const int j = half / 2 / side;
            const dvec2 a = patches.morphedRestPosition(patch, i, j) - place;
            const dvec2 b = patches.morphedRestPosition(patch, i + half % 2, j + 1 - half % 2) - place;
            const dvec2 c = patches.morphedRestPosition(patch, i + 1, j + 1) - place;
            const dvec3 parts = dvec3(cross(b, c), cross(c, a), cross(a, b)) / cross(b - a, c - a);
            if (parts.x >= 0 && parts.y >= 0 && parts.z >= 0 && parts.x + parts.y + parts.z < 2)
                return glm::dot(parts, dvec3(glm::dot(a, a), glm::dot(b, b), glm::dot(c, c)));
        }
    }
    return -1;
}

} // namespace

TEST_CASE("a wave passes through its profile's points") {
    const WaterSurface surface = makeSurface();
    const std::array<dvec2, 8> points = {{{-8, 0}, {-3, 3}, {1, 4}, {3, 3}, {1, 3}, {-1, 1.5}, {2, 0}, {8, 0}}};
    for (size_t i = 0; i < points.size(); ++i) {
        const dvec3 at = surface.pointAt({0, -8 + 16.0 * static_cast<double>(i) / 7}).position;
        CHECK(glm::distance(at, dvec3(0, points[i].y, points[i].x)) < 1e-5);
    }
}

TEST_CASE("a wave's normals and velocities are its finite differences, on the lip and the crest's ends too") {
    WaterSurface surface = makeSurface({0.6, 11, 30, 0.9, 0.3, 5, -70, 0.5});
    constexpr double h = 1e-5;
    for (int i = 0; i < 600; ++i) {
        const dvec2 rest(-55 + i * 0.1837, -11 + (i * 37 % 220) * 0.1003);
        const auto at = [&](double x, double z, double time) {
            REQUIRE(surface.moveTo(time, 1 + time * surface.speed / surface.spacing));
            return surface.pointAt(rest + dvec2(x, z));
        };
        const dvec3 along = at(h, 0, 0).position - at(-h, 0, 0).position;
        const dvec3 across = at(0, h, 0).position - at(0, -h, 0).position;
        const dvec3 motion = (at(0, 0, h).position - at(0, 0, -h).position) / (2 * h);
        CHECK(glm::distance(at(0, 0, 0).normal, glm::normalize(glm::cross(across, along))) < 1e-4);
        CHECK(glm::distance(at(0, 0, 0).velocity, motion) < 1e-4);
    }
}

TEST_CASE("a sample is straight above or below its place, and faces up") {
    const WaterSurface surface = makeSurface({0.6, 11, 30, 1, 0.9, 5, -70, 1});
    for (int i = 0; i < 600; ++i) {
        const dvec2 place(-49 + i * 0.163, -14 + (i * 37 % 280) * 0.1);
        const WaterSample found = surface.sample(place, i % 7).value_or(WaterSample{});
        CHECK(glm::distance(dvec2(found.position.x, found.position.z), place) < 1e-5);
        CHECK(found.normal.y > 0);
    }
}

TEST_CASE("patches meet with no crack, from any eye and at any detail") {
    const WaterSurface surface = makeSurface();
    LodQuadtree patches;
    patches.cellSize = 0.3;
    for (const double detail : {0.0, 12.0, 23.9, 24.0, 40.0}) {
        for (const dvec3& eye : {dvec3(0, 1, 0), dvec3(13.7, 0, -8.1), dvec3(-49, 6, 30), dvec3(70, 2, 3)}) {
            patches.detail = detail;
            REQUIRE(patches.select(surface, {eye}));
            const Edges edges = edgesOf(patches);
            // An edge that no neighbour runs back along must be on the sea's rim, and those make up all of the rim.
            double open = 0;
            for (const auto& [ends, count] : edges)
                open += std::abs(count) * std::hypot(ends[2] - ends[0], ends[3] - ends[1]);
            CHECK(open == doctest::Approx(400).epsilon(1e-9));
        }
    }
}

TEST_CASE("the triangles do not jump when a patch splits") {
    const WaterSurface surface = makeSurface();
    LodQuadtree patches;
    patches.cellSize = 1;
    patches.detail = 12;
    const auto countFrom = [&](double x) {
        REQUIRE(patches.select(surface, {{x, 2, 25}}));
        return patches.list().size();
    };
    for (const double start : {-30.0, -3.0, 17.0}) {
        double before = start;
        double after = start + 5;
        const size_t count = countFrom(before);
        REQUIRE(countFrom(after) != count);
        while (after - before > 1e-7)
            (countFrom((before + after) / 2) == count ? before : after) = (before + after) / 2;
        for (int i = 0; i < 40; ++i) {
            const dvec2 place(start - 19 + i * 1.231, 5 + (i * 17 % 40) * 1.07);
            countFrom(before);
            const double height = drawnHeight(patches, place);
            countFrom(after);
            CHECK(height >= 0);
            CHECK(std::abs(drawnHeight(patches, place) - height) < 1e-4);
        }
    }
}

TEST_CASE("more detail makes larger patches, not more of them") {
    const WaterSurface surface = makeSurface();
    LodQuadtree patches;
    const auto countAt = [&](double detail) {
        patches.detail = detail;
        patches.cellSize = 4 / detail;
        REQUIRE(patches.select(surface, {{0, 1, 20}}));
        return patches.list().size();
    };
    CHECK(countAt(256) == countAt(16));
}

TEST_CASE("spray leaves only the water that has some") {
    const WaterSurface surface = makeSurface();
    Spray spray;
    Buffer<SurfacePoint> drops;
    REQUIRE(spray.cast(surface, 0, 5, drops));
    // One point in seven spans of 16 units, in one frame of two, along 90 units less what the ends lose.
    CHECK(static_cast<double>(drops.size()) == doctest::Approx(5 * (16.0 / 7) * 0.5 * 82).epsilon(0.15));
    CHECK(std::ranges::all_of(drops, [](const SurfacePoint& drop) { return drop.spray > 0; }));
}

TEST_CASE("a profile that is cut short or damaged anywhere is read or refused") {
    size_t refused = 0;
    for (size_t i = 0; i < curl.size(); ++i) {
        for (const char damage : {'\0', '\n', ',', '9', 'e'}) {
            std::string text(curl.substr(0, damage == '\0' ? i + 1 : curl.size()));
            text[i] = damage;
            auto profile = readProfile(text);
            refused += static_cast<size_t>(!profile);
            if (profile) CHECK(profile->controlPoints.size() == profile->frames * profile->points);
        }
    }
    CHECK(refused > curl.size());
}

} // namespace fwgl::wave
