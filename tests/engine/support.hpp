#pragma once

#include <doctest/doctest.h>

#include <random>
#include <string>

#include <glm/ext/matrix_transform.hpp>

#include "core/serializer.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::test {

inline void must(Status status) {
    if (status) return;
    FAIL(status.error().message);
    std::abort();
}

template <class T>
T must(Result<T> result) {
    must(result.status());
    return std::move(*result);
}

inline Buffer<std::byte> join(const serial::Output& output) {
    Buffer<std::byte> bytes;
    for (const serial::Bytes piece : output.pieces) REQUIRE(bytes.append(piece));
    return bytes;
}

/// True if the outcome is a failure with this code, whose message has this text in it.
template <class Outcome>
bool fails(const Outcome& outcome, ErrorCode code, std::string_view text) {
    if (outcome) return false;
    const bool matches = outcome.error().code == code && outcome.error().message.find(text) != std::string::npos;
    if (!matches) MESSAGE(std::string(nameOf(outcome.error().code)), ": ", outcome.error().message);
    return matches;
}

inline double largestDifference(const dmat4& a, const dmat4& b) {
    double largest = 0;
    for (int i = 0; i < 16; ++i) {
        const double difference = std::abs(a[i / 4][i % 4] - b[i / 4][i % 4]);
        largest = std::isnan(difference) ? HUGE_VAL : std::max(largest, difference);
    }
    return largest;
}

inline bool near(const dvec3& a, const dvec3& b, double tolerance = 1e-5) { return glm::distance(a, b) <= tolerance; }

/// Rz Ry Rx, by glm alone.
inline dmat4 referenceRotation(const dvec3& degrees) {
    dmat4 matrix(1);
    for (int axis = 2; axis >= 0; --axis) matrix = glm::rotate(matrix, glm::radians(degrees[axis]), dmat3(1)[axis]);
    return matrix;
}

inline dmat4 referenceMatrix(const dvec3& position, const dmat4& rotation, const dvec3& scale) {
    return glm::scale(glm::translate(dmat4(1), position) * rotation, scale);
}

/// The same numbers on every platform, which the standard's distributions do not promise.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    size_t below(size_t limit) { return engine_() % limit; }
    double between(double low, double high) {
        return low + ((high - low) * static_cast<double>(engine_()) / UINT32_MAX);
    }
    dvec3 vector(double low, double high) { return dvec3{between(low, high), between(low, high), between(low, high)}; }

private:
    std::mt19937 engine_;
};

struct Fixture {
    World world;
    Slot scene = must(createNode(world, Kind::scene));

    Slot add(Slot parent, Kind kind, const dvec3& position = dvec3(0)) {
        const Slot node = must(createChild(world, parent, kind, ""));
        must(setPosition(world, node, position));
        return node;
    }
    Status set(Slot node, std::string_view name, std::string_view text) {
        const Property& property = *findProperty(world.kindOf(node), name);
        FWGL_LET(value, parseValue(property, text));
        return setProperty(world, node, property, value);
    }
    [[nodiscard]] dvec3 placeOf(Slot node) const { return {worldMatrix(world.graph, node)[3]}; }
};

} // namespace fwgl::test
