#include "ai/learner/learner.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

namespace fwgl::ai {
namespace {

const ActionMask anyAction = ActionMask().set();

TEST_CASE("every state has a key of its own, which gives its values back") {
    StateSpace space;
    for (const double count : {3, 1, 5, 2}) REQUIRE(space.add("feature", count));
    std::bitset<30> used;
    for (int i = 0; i < 30; ++i) {
        const std::array values{std::fmod(i, 3), 0.0, std::fmod(i, 5), std::fmod(i, 2)};
        const StateKey key = *space.pack(values);
        REQUIRE(key < used.size());
        used[key] = true;
        std::array<double, 4> back{};
        space.unpack(key, back);
        CHECK(back == values);
    }
    CHECK(used.all());
}

TEST_CASE("a key holds up to 64 bits, and a feature beyond that is refused") {
    StateSpace space;
    REQUIRE(space.add("a", UINT32_MAX));
    REQUIRE(space.add("b", UINT32_MAX));
    const Status refused = space.add("c", 2);
    REQUIRE(!refused);
    CHECK(refused.error().code == ErrorCode::limitExceeded);
    CHECK(space.featureCount() == 2);
    const std::array<double, 2> greatest{UINT32_MAX - 1, UINT32_MAX - 1};
    CHECK(*space.pack(greatest) == uint64_t{UINT32_MAX} * UINT32_MAX - 1);
    for (const double wrong : {-1.0, 0.5, 4294967295.0, std::nan("")}) CHECK(!space.pack(std::array{0.0, wrong}));
}

TEST_CASE("the generator gives SplitMix64's reference sequence") {
    Random random(0);
    for (const uint64_t bits : {0xe220a8397b1dcdafULL, 0x6e789e6aa1b965f4ULL, 0x06c45d188009454fULL})
        CHECK(random.uniform() == std::ldexp(static_cast<double>(bits >> 11), -53));
}

TEST_CASE("keys that differ only in their high bits have rows of their own") {
    Learner learner(2, 1);
    for (uint32_t i = 0; i < 5000; ++i) REQUIRE(learner.observe({StateKey{i} << 40, i % 2, static_cast<double>(i)}));
    CHECK(learner.memory.stateCount() == 5000);
    for (uint32_t i = 0; i < 5000; ++i) CHECK(learner.memory.row(StateKey{i} << 40)[i % 2].utility == i);
}

TEST_CASE("a refused reward teaches nothing") {
    Learner learner(2, 1);
    for (const double reward : {std::nan(""), HUGE_VAL, -HUGE_VAL}) CHECK(!learner.observe({0, 1, reward}));
    CHECK(learner.memory.stateCount() == 0);
    CHECK(!learner.choose(0, anyAction));
}

TEST_CASE("a memory reads back as it was written, and damaged numbers are refused") {
    Learner learner(2, 1);
    REQUIRE(learner.space.add("distance", 4));
    REQUIRE(learner.observe({3, 1, 2.5}));
    REQUIRE(learner.observe({0, 1, -1}));
    const std::array<double, 12> expected{0, 1, 3, 0, 2.5, 0, 1, 0, 0, -1, 0, 1};
    CHECK(std::ranges::equal(*learner.memory.write(learner.space), expected));
    CHECK(std::ranges::equal(*QTable::read(expected, learner.space, 2)->write(learner.space), expected));

    CHECK(!QTable::read(std::span(expected).first(11), learner.space, 2));
    CHECK(!QTable::read(std::span(expected).first(1), learner.space, 2));
    for (const auto& [ordinal, value] : {std::pair{2, 4.0}, {7, 3.0}, {4, HUGE_VAL}, {6, -1.0}, {6, 0.5}}) {
        auto numbers = expected;
        numbers[ordinal] = value;
        CHECK(!QTable::read(numbers, learner.space, 2));
    }
}

} // namespace
} // namespace fwgl::ai
