#include "core/numbers.hpp"
#include "core/xml_text.hpp"
#include "render/software/primitive_assembler.hpp"
#include "render/svg/figure.hpp"

namespace fwgl::svg {
namespace {

/// As in web/lib/renderer/text/typeface.ts.
constexpr double linePerEm = 1.25;
constexpr double baselineInLine = 0.76;

std::string rounded(double number) { return formatNumber((std::round(number * 100) / 100) + 0.0); }

std::string escaped(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, [](char c) { return c >= 0 && c < ' '; }, ' ');
    return xml::escape(line, "&<>\"");
}

std::string paint(std::string_view name, const vec4& color) {
    std::string hex = "#";
    for (int i = 0; i < 3; ++i) hex += toHex(toColorByte(color[i]));
    return concat(
        {" ", name, "=\"", hex, "\"", color.a < 1 ? concat({" ", name, "-opacity=\"", rounded(color.a), "\""}) : ""});
}

/// A label's font may start with a style and a weight.
std::string fontAttributes(std::string_view font) {
    std::string style;
    for (std::string_view rest = font;; font = rest) {
        const std::string_view word = takeWord(rest);
        const bool isWeight = word == "bold" || (word.size() == 3 && isDigit(word[0]) && word.ends_with("00"));
        if (!isWeight && word != "italic") break;
        const std::string_view name = isWeight ? " font-weight=\"" : " font-style=\"";
        if (style.find(name) == std::string::npos) style += concat({name, word, "\""});
    }
    return concat({style, " font-family=\"", escaped(trim(font)), "\""});
}

std::string haloAttributes(const Patch& patch, double lineHeight) {
    const DrawStyle& style = *patch.label;
    if (!style.halo) return "";
    return concat({paint("stroke", vec4(*style.halo) * vec4(1, 1, 1, patch.color.a)), " stroke-width=\"",
                   rounded(2 * style.haloWidth * lineHeight), R"(" paint-order="stroke")"});
}

std::string textOf(const Patch& patch, const dvec2& at) {
    const DrawStyle& style = *patch.label;
    const double lineHeight = patch.size / static_cast<double>(std::ranges::count(style.text, '\n') + 1);
    const auto anchor = static_cast<size_t>(std::clamp(std::round(style.anchor.x * 2), 0.0, 2.0));
    std::string text = concat({"<text", fontAttributes(style.font), " font-size=\"", rounded(lineHeight / linePerEm),
                               "\" text-anchor=\"", wordAt("start middle end", anchor), "\"",
                               paint("fill", patch.color), haloAttributes(patch, lineHeight), ">"});
    double y = at.y - (patch.size * (1 - style.anchor.y)) + (lineHeight * baselineInLine);
    for (std::string_view rest = style.text; !rest.empty(); y += lineHeight) {
        const std::string_view line = takeUpTo('\n', rest);
        text += concat({"<tspan x=\"", rounded(at.x), "\" y=\"", rounded(y), "\">", escaped(line), "</tspan>"});
    }
    return text + "</text>\n";
}

/// `start` is the line's first point, from the bottom left.
std::string dashAttributes(const SegmentDashes& dashes, const vec2& start) {
    const vec4& ends = dashes.ends;
    if (ends.w == 0) return "";
    return concat({R"( stroke-linecap="butt" stroke-dasharray=")", rounded(ends.x), " ", rounded(ends.y - ends.x), " ",
                   rounded(ends.z - ends.y), " ", rounded(ends.w - ends.z), "\" stroke-dashoffset=\"",
                   rounded(dashes.phaseAt(start)), "\""});
}

std::string elementOf(const Patch& patch, std::span<const dvec3> points, const Frame& frame) {
    const auto project = [&](const dvec3& point) {
        return dvec2(software::toScreen(frame.pass->projection * dvec4(point, 1), frame.constants.size));
    };
    if (patch.label) return textOf(patch, project(points[0]));
    if (patch.isDisc) {
        const dvec2 center = project(points[0]);
        return concat({"<circle cx=\"", rounded(center.x), "\" cy=\"", rounded(center.y), "\" r=\"",
                       rounded(patch.size / 2), "\"", paint("fill", patch.color), "/>\n"});
    }
    if (points.size() == 1) {
        const dvec2 corner = project(points[0]) - (patch.size / 2.0);
        return concat({"<rect x=\"", rounded(corner.x), "\" y=\"", rounded(corner.y), "\" width=\"",
                       rounded(patch.size), "\" height=\"", rounded(patch.size), "\"", paint("fill", patch.color),
                       "/>\n"});
    }
    std::string list;
    for (const dvec3& point : points)
        list += concat({list.empty() ? "" : " ", rounded(project(point).x), ",", rounded(project(point).y)});
    if (points.size() == 2) {
        const dvec2 start = project(points[0]);
        return concat({"<polyline points=\"", list, "\"", paint("stroke", patch.color), " stroke-width=\"",
                       rounded(patch.size), "\"", dashAttributes(patch.dashes, vec2(start.x, frame.height - start.y)),
                       "/>\n"});
    }
    // A thin outline closes the cracks that anti-aliasing leaves between neighbours.
    return concat({"<polygon points=\"", list, "\"", paint("fill", patch.color),
                   patch.color.a < 1 ? "" : paint("stroke", patch.color), "/>\n"});
}

} // namespace

Result<Buffer<char>> write(const World& world, const Frame& frame) {
    FWGL_LET(figure, figureOf(world, frame));
    FWGL_LET(order, paintingOrder(figure, frame));
    const std::string size = concat({"width=\"", frame.width, "\" height=\"", frame.height, "\""});
    Buffer<char> text;
    bool fits = text.append(
        concat({R"(<svg xmlns="http://www.w3.org/2000/svg" )", size, " viewBox=\"0 0 ", frame.width, " ", frame.height,
                R"(" stroke-width="0.7" stroke-linejoin="round" stroke-linecap="round">)", "\n",
                frame.background.a > 0 ? concat({"<rect ", size, paint("fill", frame.background), "/>\n"}) : ""}));
    for (const uint32_t number : order) {
        const Patch& patch = figure.patches[number];
        fits = fits && ensureReserve() && text.append(elementOf(patch, figure.pointsOf(patch), frame));
    }
    if (!fits || !text.append(std::string_view("</svg>\n"))) return outOfMemory();
    return text;
}

} // namespace fwgl::svg
