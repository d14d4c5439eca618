#include "render/labels/stroke_font.hpp"

#include "render/labels/glyphs.hpp"
#include "render/labels/layout.hpp"

namespace fwgl::labels {
namespace {

/// ASCII from space to tilde, and then the missing-glyph box. Each point is two digits, x and y, and a space lifts the
/// pen. The baseline is y = 2, the x-height 6 and the cap height 8.
constexpr std::string_view glyphs =
    ",0804 0202,0807 2827,1218 3238 0444 0646,473818070615354443321203 2921,0248 0818170708 3343423233,"
    "4216172837360403122244,0807,19070311,09171301,2824 0745 0547,0545 2327,131201,0535,0202,0139,"
    "120307183847433212,072822,07183847460242,07183847463525 354443321203,32380444,480805354443321203,"
    "38180703123243443505,084812,15060718384746351504031232434435,12324347381807061545,0606 0202,1616 131201,"
    "470543,0646 0444,074503,07183847462524 2222,3436161444473818070211 1131,022842 1434,"
    "02083847463505 3544433202,4738180703123243,02082846442202,48080242 0535,480802 0535,47381807031232434525,"
    "0208 4248 0545,0208,3833221203,0208 4804 1542,080242,0208244842,02084248,120307183847433212,02083847463505,"
    "120307183847433212 2441,02083847463505 2542,473818070615354443321203,0848 2822,080312324348,082248,"
    "0812263248,0248 0842,082548 2522,08480242,19090111,0931,09191101,062846,0141,0917,16263532 341403122233,"
    "0802 05162635332202,3526160503122233,3832 35261605031232,0434352616050312 1232,281712 0626,"
    "36312010 35261605031232,0802 0516263532,0602 0808,161100 1818,0802 3603 1432,0802,0602 05162522 25364542,"
    "0602 0516263532,120305162635332212,0600 05162635332202,3630 35261605031232,0602 04152636,3616051424332202,"
    "18132232 0636,0603122233 3632,062246,0612253246,0236 0632,0622 461000,06360232,291816051412 1221,0901,"
    "091816251412 1201,05163445,0208484202,";
constexpr uint32_t boxGlyph = 95;

/// For U+00C0 to U+00FF: the letter, and which of `accents` goes with it.
constexpr std::string_view baseLetters = "AAAAAA?CEEEEIIIIDNOOOOOxOUUUUY?Baaaaaa?ceeeeiiii?nooooo/ouuuuy?y";
constexpr std::string_view accentNumbers = "1234560712351235041234500123520012345607123512350412345001235205";
constexpr std::string_view accents = ",1928,2839,182938,08192839,1818 3838,2828,222110,";

/// A line is 12 units high, and y = 0 is this far above its bottom.
constexpr double unitsPerLine = 12;
constexpr double descent = 1;
constexpr double penRadius = 0.42;
constexpr double letterGap = 1.7;
constexpr double pixelsPerUnit = 12;
/// A glyph is drawn this far from the corner of its bitmap, which leaves room for an accent.
constexpr double margin = 3;

std::string_view itemOf(std::string_view list, size_t index) {
    for (; index > 0; --index) list.remove_prefix(list.find(',') + 1);
    return list.substr(0, list.find(','));
}

uint32_t takeCharacter(std::string_view& text) {
    const auto first = static_cast<uint8_t>(text[0]);
    const size_t size = std::min<size_t>(std::max(std::countl_one(first), 1), text.size());
    const uint32_t code = size == 2 ? ((first & 31U) << 6) | (static_cast<uint8_t>(text[1]) & 63U) : first;
    text.remove_prefix(size);
    return size > 2 ? UINT32_MAX : code;
}

/// Both ends are in pixels.
void drawStroke(const dvec2& from, const dvec2& to, Bitmap& bitmap) {
    const double radius = penRadius * pixelsPerUnit;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(from, to) - radius) - 1, 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(from, to) + radius) + 1, bitmap.size - 1);
    const dvec2 along = to - from;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const dvec2 offset = dvec2(x, y) + 0.5 - from;
            const double t = std::clamp(glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
            uint8_t& alpha = bitmap.pixels[bitmap.indexOf({x, y})];
            alpha = std::max(alpha, toColorByte(radius + 0.5 - glm::length(offset - (along * t))));
        }
    }
}

/// Returns the glyph's width.
double drawPaths(std::string_view glyph, const dvec2& offset, Bitmap& bitmap) {
    double width = 0;
    for (auto path = takeWord(glyph); !path.empty(); path = takeWord(glyph)) {
        const auto point = [&](size_t at) {
            width = std::max<double>(width, path[at] - '0');
            const dvec2 inLine(offset.x + (path[at] - '0'), unitsPerLine - descent - offset.y - (path[at + 1] - '0'));
            return (inLine + margin) * pixelsPerUnit;
        };
        for (size_t at = 2; at + 1 < path.size(); at += 2) drawStroke(point(at - 2), point(at), bitmap);
    }
    return width;
}

/// Returns the character's width.
double drawCharacter(uint32_t code, Bitmap& bitmap) {
    const bool isAccented = code >= 0xC0 && code <= 0xFF;
    const uint32_t letter =
        isAccented ? static_cast<uint32_t>(baseLetters[code - 0xC0]) : std::max<uint32_t>(code, ' ');
    const size_t accent = isAccented ? static_cast<size_t>(accentNumbers[code - 0xC0] - '0') : 0;
    std::string_view glyph = itemOf(glyphs, std::min(letter - ' ', boxGlyph));
    if (isAccented && letter == 'i') glyph = glyph.substr(0, glyph.find(' '));
    const double width = glyph.empty() ? 1.5 : drawPaths(glyph, {0, 0}, bitmap);
    drawPaths(itemOf(accents, accent),
              {(width / 2) - 2, letter < 'a' && accent < 7 ? 1.4 : -0.5 * (accent < 7 ? 1 : 0)}, bitmap);
    return width;
}

Result<LabelStore::StrokeGlyph> glyphFor(LabelStore& store, uint32_t code) {
    LabelStore::StrokeGlyph& glyph = store.strokeGlyphs[std::min<size_t>(code, store.strokeGlyphs.size() - 1)];
    if (glyph.advance > 0) return glyph;
    Bitmap bitmap;
    if (!bitmap.resize(glm::ivec2((dvec2(4, unitsPerLine) + (2 * margin)) * pixelsPerUnit))) return outOfMemory();
    const double width = drawCharacter(code, bitmap);
    Buffer<uint32_t> quads;
    FWGL_TRY(addOutline(store, bitmap, {vec2(margin * pixelsPerUnit), unitsPerLine * pixelsPerUnit}, quads));
    glyph.advance = static_cast<float>((width + letterGap) / unitsPerLine);
    if (!quads.empty()) glyph.quad = quads[0];
    return glyph;
}

/// Each line is centred.
Status typeset(World& world, LabelStore& store, DrawStyle& label) {
    Buffer<Placement> placements;
    float width = 0;
    vec2 pen(0);
    for (std::string_view text = label.text; !text.empty(); ++pen.y) {
        const size_t first = placements.size();
        pen.x = static_cast<float>(letterGap / unitsPerLine);
        for (std::string_view line = takeUpTo('\n', text); !line.empty();) {
            FWGL_LET(glyph, glyphFor(store, takeCharacter(line)));
            if (glyph.quad && !placements.push({.pen = pen, .quad = static_cast<float>(*glyph.quad)}))
                return outOfMemory();
            pen.x += glyph.advance;
        }
        for (Placement& each : std::span(placements).subspan(first)) each.pen.x -= pen.x / 2;
        width = std::max(width, pen.x);
    }
    for (Placement& each : placements) each.pen.x += width / 2;
    return setLayout(world, label, placements, width);
}

} // namespace

Status typesetInStrokes(World& world) {
    // The whole font is small enough to keep.
    FWGL_TRY(collectGarbage(world, false).status());
    for (Slot slot = nextPending(world, 0); slot; slot = nextPending(world, slot)) {
        FWGL_LET(store, storeOf(world));
        FWGL_TRY(typeset(world, *store, world.drawStyles[slot]));
    }
    return {};
}

} // namespace fwgl::labels
