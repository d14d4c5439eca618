// Yuksel, Schaefer and Keyser, "Parameterization and applications of Catmull-Rom curves" (2011).
#include "procedural/spline.hpp"

#include <array>

#include "procedural/point_lists.hpp"

namespace fwgl::procedural {
namespace {

using Bezier = std::array<dvec3, 4>;

/// The cosine of 5 degrees: how far a piece may leave its chord's direction at either end.
constexpr double minAlignment = 0.9962;
constexpr int maxSplits = 6;

/// The piece from `b` to `c`.
Bezier pieceThrough(const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d) {
    const dvec3 chord = c - b;
    const double span = std::sqrt(glm::length(chord));
    const auto tangentBeside = [&](const dvec3& other) {
        const double otherSpan = std::sqrt(glm::length(other));
        const double share = span / (span + otherSpan);
        return (chord * (1 - share)) + (other * (share * span / otherSpan));
    };
    return {b, b + (tangentBeside(b - a) / 3.0), c - (tangentBeside(d - c) / 3.0), c};
}

bool isStraight(const Bezier& piece) {
    const dvec3 chord = normalizeOr(piece[3] - piece[0], dvec3(0));
    return glm::dot(normalizeOr(piece[1] - piece[0], chord), chord) >= minAlignment &&
           glm::dot(normalizeOr(piece[3] - piece[2], chord), chord) >= minAlignment;
}

/// De Casteljau's subdivision. It adds all but the piece's first point.
// NOLINTNEXTLINE(misc-no-recursion): maxSplits bounds the depth
bool addPiece(const Bezier& piece, int splits, Buffer<dvec3>& line) {
    if (splits == maxSplits || isStraight(piece)) return line.push(piece[3]);
    const auto& [a, b, c, d] = piece;
    const dvec3 middle = (a + ((b + c) * 3.0) + d) / 8.0;
    return addPiece({a, (a + b) / 2.0, (a + (b * 2.0) + c) / 4.0, middle}, splits + 1, line) &&
           addPiece({middle, (b + (c * 2.0) + d) / 4.0, (c + d) / 2.0, d}, splits + 1, line);
}

} // namespace

Result<Buffer<dvec3>> flattenSpline(std::span<const dvec3> points, bool isClosed) {
    Buffer<dvec3> line;
    const size_t count = points.size();
    if (count == 0) return line;
    if (!line.push(points[0])) return outOfMemory();
    for (size_t i = 0; count > 1 && i < (isClosed ? count : count - 1); ++i) {
        const dvec3& from = points[i];
        const dvec3& to = points[(i + 1) % count];
        // An open curve is continued straight on at each end.
        const dvec3 before = isClosed || i > 0 ? points[(i + count - 1) % count] : (from * 2.0) - to;
        const dvec3 after = isClosed || i + 2 < count ? points[(i + 2) % count] : (to * 2.0) - from;
        if (!addPiece(pieceThrough(before, from, to, after), 0, line)) return outOfMemory();
    }
    dropRepeats(line, isClosed);
    return line;
}

} // namespace fwgl::procedural
