#include <map>
#include <set>

#include "core/numbers.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

std::vector<double> numbersIn(std::string_view text, bool pairs = false) {
    Buffer<double> numbers;
    must(parseNumbers(text, pairs, numbers));
    return {numbers.begin(), numbers.end()};
}

bool isColor(std::string_view text, const dvec4& bytes) {
    return glm::distance(must(parseColor(text)) * 255.0, bytes) < 0.6;
}

} // namespace

TEST_CASE("a handle dies with its object, though its slot is used again") {
    Pool<int> pool;
    const Handle first = pool.handleOf(must(pool.add(1)));
    pool.remove(first.slot);
    CHECK_FALSE(pool.holds(first));
    const Handle second = pool.handleOf(must(pool.add(2)));
    CHECK(second.slot == first.slot);
    CHECK_FALSE(pool.holds(first));
    CHECK(pool.holds(Handle::unpack(second.pack())));
    CHECK_FALSE(pool.holds({}));
}

TEST_CASE("the largest handle crosses as an exact double, and a slot retires before its generations wrap") {
    const Handle largest{Handle::lastSlot, (1U << (Handle::reuseBits + Handle::runBits)) - 1};
    CHECK(Handle::unpack(largest.pack()) == largest);
    uint32_t nextToLast = (1U << Handle::reuseBits) - 2;
    uint32_t last = nextToLast + 1;
    CHECK(generation::vacate(nextToLast));
    CHECK_FALSE(generation::vacate(last));
}

TEST_CASE("BitSet agrees with std::set") {
    Random random(1);
    BitSet bits;
    std::set<uint32_t> expected;
    constexpr uint32_t words = 300;
    REQUIRE(bits.grow(words));
    for (int i = 0; i < 5000; ++i) {
        const auto index = static_cast<uint32_t>(random.below(size_t{words} * wordBits));
        const auto found = expected.lower_bound(index);
        REQUIRE(bits.next(index) == (found == expected.end() ? BitSet::none : *found));
        if (found != expected.end() && i % 2 == 0) {
            bits.remove(*found);
            expected.erase(found);
        } else if (i % 7 == 0 || i > 4000) {
            bits.add(index);
            expected.insert(index);
        }
    }
    CHECK(bits.count() == expected.size());
}

TEST_CASE("HashIndex finds exactly its items through collisions and removals") {
    Random random(2);
    HashIndex index;
    std::set<uint32_t> expected;
    const auto hash = [](uint32_t item) { return size_t{item % 13} * 5; };
    for (int i = 0; i < 3000; ++i) {
        const auto item = static_cast<uint32_t>(random.below(100) + 1);
        REQUIRE(index.find(hash(item), [&](uint32_t found) { return found == item; }) ==
                (expected.contains(item) ? item : 0));
        if (expected.erase(item) > 0) {
            index.remove(hash(item), item);
        } else {
            REQUIRE(index.add(hash(item), item));
            expected.insert(item);
        }
    }
}

TEST_CASE("lists of numbers are read as people type them") {
    const std::vector<double> expected = {1, -2.5, 30};
    for (const char* text : {"1 -2.5 30", "1,-2.5,30", " 1 , -2.5 ,\n\t3e1 ", "(+1, -2.5, 30)", "[1;-2.5;30]",
                             "1 -2,5 30", "1, -2,5, 30"}) {
        CAPTURE(std::string(text));
        CHECK(numbersIn(text) == expected);
    }
    CHECK(numbersIn("1.2345678901234567890123456789e-9999") == std::vector<double>{0});
    CHECK(numbersIn("1,2,3") == std::vector<double>{1, 2, 3});
    CHECK(numbersIn("0,1 2,3", true) == std::vector<double>{0, 1, 2, 3});
    Buffer<double> numbers;
    for (const char* text : {"1 x", "NaN", "inf", "1.2345678901234567890123456789e9999", "1.2.3", "1px"}) {
        CHECK(fails(parseNumbers(text, false, numbers), ErrorCode::invalidArgument, "not a finite number"));
    }
}

TEST_CASE("colours have the values that CSS gives them") {
    CHECK(isColor("Tomato", {255, 99, 71, 255}));
    CHECK(isColor("aliceblue", {240, 248, 255, 255}));
    CHECK(isColor("yellowgreen", {154, 205, 50, 255}));
    CHECK(isColor("#369", {0x33, 0x66, 0x99, 255}));
    CHECK(isColor("#A1b2C380", {0xA1, 0xB2, 0xC3, 0x80}));
    CHECK(isColor("rgba(10, 20, 30, 0.2)", {10, 20, 30, 51}));
    CHECK(isColor("rgb(100% 0% 20% / 40%)", {255, 0, 51, 102}));
    CHECK(isColor("hsl(120deg 100% 25%)", {0, 127.5, 0, 255}));
    CHECK(isColor("hsl(-150, 50%, 40%)", {0x33, 0x66, 0x99, 255}));
    CHECK(isColor(".2 .4 .6", {51, 102, 153, 255}));
    CHECK(fails(parseColor("tomatoe"), ErrorCode::invalidArgument, "Did you mean \"tomato\""));
    for (const char* text : {"#12", "#12345", "#ggg", "rgb(1 2)", "1 2", ""})
        CHECK(fails(parseColor(text), ErrorCode::invalidArgument, "not a colour"));
}

} // namespace fwgl::test
