#include "render/software/stroke_font.hpp"

#include "core/limits.hpp"
#include "geometry/mesh.hpp"

namespace fwgl::software {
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
constexpr double maxScale = 6;

struct Stroke {
    dvec2 from{0};
    dvec2 to{0};
};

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

class Typesetter {
public:
    /// Each line is centred on x = 0, with y running down from the top of the first.
    bool set(std::string_view text) {
        for (bool isLast = false; !isLast; ++lines) {
            isLast = text.find('\n') == std::string_view::npos;
            std::string_view line = takeUpTo('\n', text);
            const size_t first = strokes.size();
            pen_ = letterGap;
            while (!line.empty()) addCharacter(takeCharacter(line));
            for (Stroke& stroke : std::span(strokes).subspan(first))
                stroke = {stroke.from - dvec2(pen_ / 2, 0), stroke.to - dvec2(pen_ / 2, 0)};
            width = std::max(width, pen_);
        }
        return fits_;
    }

    Buffer<Stroke> strokes;
    double width = 0;
    uint32_t lines = 0;

private:
    void addCharacter(uint32_t code) {
        const bool isAccented = code >= 0xC0 && code <= 0xFF;
        const uint32_t letter =
            isAccented ? static_cast<uint32_t>(baseLetters[code - 0xC0]) : std::max<uint32_t>(code, ' ');
        const size_t accent = isAccented ? static_cast<size_t>(accentNumbers[code - 0xC0] - '0') : 0;
        std::string_view glyph = itemOf(glyphs, std::min(letter - ' ', boxGlyph));
        if (isAccented && letter == 'i') glyph = glyph.substr(0, glyph.find(' '));
        const double glyphWidth = glyph.empty() ? 1.5 : addGlyph(glyph, {0, 0});
        addGlyph(itemOf(accents, accent),
                 {(glyphWidth / 2) - 2, letter < 'a' && accent < 7 ? 1.4 : -0.5 * (accent < 7 ? 1 : 0)});
        pen_ += glyphWidth + letterGap;
    }

    /// Returns the glyph's width.
    double addGlyph(std::string_view glyph, const dvec2& offset) {
        double glyphWidth = 0;
        for (auto path = takeWord(glyph); !path.empty(); path = takeWord(glyph)) {
            const auto point = [&](size_t at) {
                glyphWidth = std::max<double>(glyphWidth, path[at] - '0');
                return dvec2(pen_ + offset.x + (path[at] - '0'),
                             ((lines + 1) * unitsPerLine) - descent - offset.y - (path[at + 1] - '0'));
            };
            for (size_t at = 2; at + 1 < path.size(); at += 2)
                fits_ = fits_ && strokes.push({point(at - 2), point(at)});
        }
        return glyphWidth;
    }

    double pen_ = 0;
    bool fits_ = true;
};

void drawStroke(const Stroke& stroke, double radius, const glm::ivec2& size, Buffer<std::byte>& pixels) {
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(stroke.from, stroke.to) - radius) - 1, 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(stroke.from, stroke.to) + radius) + 1, size - 1);
    const dvec2 along = stroke.to - stroke.from;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const dvec2 offset = dvec2(x, y) + 0.5 - stroke.from;
            const double t = std::clamp(glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
            std::byte& alpha = pixels[(static_cast<size_t>((y * size.x) + x) * 4) + 3];
            alpha = std::max(alpha, std::byte{toColorByte(radius + 0.5 - glm::length(offset - (along * t)))});
        }
    }
}

Status rasterizeLabel(Assets& assets, Slot image) {
    const std::string_view address = assets.images[image].address;
    Typesetter setter;
    if (!setter.set(address.substr(address.find('\n') + 1))) return outOfMemory();
    const dvec2 extent(setter.width, setter.lines * unitsPerLine);
    const double scale = std::min(maxScale, 2048 / std::max(extent.x, extent.y));
    const glm::ivec2 size(glm::ceil(extent * scale));
    Buffer<std::byte> pixels;
    if (!pixels.resize(static_cast<size_t>(size.x) * static_cast<size_t>(size.y) * 4)) return outOfMemory();
    for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = i % 4 == 3 ? std::byte{0} : std::byte{UINT8_MAX};
    const dvec2 middle(size.x / 2.0, 0);
    for (const auto& [from, to] : setter.strokes)
        drawStroke({(from * scale) + middle, (to * scale) + middle}, penRadius * scale, size, pixels);
    return assets.finishImage(image, static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y), std::move(pixels));
}

} // namespace

Status rasterizeLabels(Assets& assets) {
    for (Buffer<Handle>& waiting = assets.pendingLabels; !waiting.empty(); waiting.truncate(waiting.size() - 1)) {
        if (assets.images.holds(waiting.back())) FWGL_TRY(rasterizeLabel(assets, waiting.back().slot));
    }
    return {};
}

} // namespace fwgl::software
