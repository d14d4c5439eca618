#include "procedural/point_lists.hpp"

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "geometry/box.hpp"

namespace fwgl::procedural {
namespace {

bool isMark(char c) { return std::string_view(",;()[]").find(c) != std::string_view::npos; }

struct Token {
    std::string_view word;
    bool followsMark = false;
};

Token takeToken(std::string_view& text) {
    Token token;
    size_t start = 0;
    for (; start < text.size() && (isSpace(text[start]) || isMark(text[start])); ++start)
        token.followsMark = token.followsMark || isMark(text[start]);
    size_t end = start;
    while (end < text.size() && !isSpace(text[end]) && !isMark(text[end])) ++end;
    token.word = text.substr(start, end - start);
    text.remove_prefix(end);
    return token;
}

const char* exampleOf(size_t width) { return width == 2 ? "\"0 0, 1.5 0, 1 1\"" : "\"0 0 0, 1.5 0 1, 1 1 2\""; }

} // namespace

Result<Buffer<dvec3>> parsePoints(std::string_view text, size_t width) {
    Buffer<dvec3> points;
    size_t count = 0;
    bool hasMarksInside = false;
    for (Token token = takeToken(text); !token.word.empty(); token = takeToken(text), ++count) {
        const size_t axis = count % width;
        if (count == 1) hasMarksInside = token.followsMark;
        // A decimal comma, or a point of another width, would shift every number after it.
        if (axis > 0 && token.followsMark != hasMarksInside) {
            return invalid({"Point ", points.size(), " does not have ", width,
                            " numbers. Decimals take a full stop, as in ", exampleOf(width), "."});
        }
        if (axis == 0 && points.size() == limits::shapePoints)
            return fail(ErrorCode::limitExceeded,
                        {"It has more than ", limits::shapePoints, " points, which is the limit."});
        if (axis == 0 && !points.push(dvec3(0))) return outOfMemory();
        const std::optional<double> number = parseNumber(token.word);
        if (!number) {
            return invalid({"Point ", points.size(), " has ", quoted(token.word), ", which is not a finite number",
                            usableRangeText, "."});
        }
        points.back()[static_cast<int>(axis)] = *number;
    }
    if (count % width == 0) return points;
    return invalid({"It has ", count, " numbers, but each point takes ", width, ", as in ", exampleOf(width), "."});
}

std::string_view takeList(std::string_view& text) {
    size_t end = 0;
    for (bool followsBracket = false; end < text.size() && text[end] != ';'; ++end) {
        const bool isBracket = text[end] == ']' || text[end] == ')';
        if (isBracket && followsBracket) break;
        if (!isSpace(text[end]) && text[end] != ',') followsBracket = isBracket;
    }
    const std::string_view list = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return list;
}

void dropRepeats(Buffer<dvec3>& points, bool isClosed) {
    if (points.empty()) return;
    Box box;
    for (const dvec3& point : points) box.add(point);
    // A circle that is computed from 0 to 360 degrees misses its start by a rounding error.
    const double tolerance = glm::length(box.halfSize()) * 1e-9;
    size_t kept = 1;
    for (const dvec3& point : points) {
        if (glm::distance(point, points[kept - 1]) > tolerance) points[kept++] = point;
    }
    while (isClosed && kept > 1 && glm::distance(points[0], points[kept - 1]) <= tolerance) --kept;
    points.truncate(kept);
}

} // namespace fwgl::procedural
