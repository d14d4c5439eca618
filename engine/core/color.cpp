#include "core/color.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "generated/color_names.hpp"

namespace fwgl {
namespace {

std::optional<Color> fromHex(std::string_view digits) {
    const size_t width = digits.size() > 4 ? 2 : 1;
    const size_t channels = digits.size() / width;
    if (digits.size() % width != 0 || channels < 3 || channels > 4) return {};
    constexpr std::string_view alphabet = "0123456789abcdef";
    Color color = black;
    for (size_t i = 0; i < channels; ++i) {
        const size_t high = alphabet.find(toLower(digits[i * width]));
        const size_t low = alphabet.find(toLower(digits[(i * width) + width - 1]));
        if (high == std::string_view::npos || low == std::string_view::npos) return {};
        color[static_cast<int>(i)] = static_cast<double>((high * 16) + low) / 255;
    }
    return color;
}

/// The arguments of a CSS function, each divided by its `scale`, or by 100 if it is a percentage.
std::optional<dvec4> readArguments(std::string_view text, const dvec4& scale) {
    dvec4 values(0, 0, 0, 1);
    int count = 0;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of(" \t\r\n,/"), text.size());
        std::string_view word = text.substr(0, end);
        text.remove_prefix(std::min(end + 1, text.size()));
        if (word.empty()) continue;
        const bool percent = word.ends_with('%');
        if (percent) word.remove_suffix(1);
        if (word.ends_with("deg")) word.remove_suffix(3);
        const auto number = parseNumber(word);
        if (!number || count == 4) return {};
        values[count] = *number / (percent ? 100 : scale[count]);
        ++count;
    }
    if (count < 3) return {};
    return values;
}

/// The conversion is that of CSS Color 4, with hue in turns.
Color fromHsl(const dvec4& hsl) {
    const double saturation = std::clamp(hsl.y, 0.0, 1.0);
    const double lightness = std::clamp(hsl.z, 0.0, 1.0);
    Color color = hsl;
    for (int i = 0; i < 3; ++i) {
        const double turns = hsl.x - (i / 3.0);
        const double k = (turns - std::floor(turns)) * 12;
        const double ramp = std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
        color[i] = lightness - (saturation * std::min(lightness, 1 - lightness) * ramp);
    }
    return color;
}

std::optional<Color> fromFunction(std::string_view text) {
    const size_t open = text.find('(');
    const int function = indexOfWord("rgb rgba hsl hsla", trim(text.substr(0, open)));
    if (function < 0 || !text.ends_with(')')) return {};
    const bool isRgb = function < 2;
    const auto values = readArguments(text.substr(open + 1, text.size() - open - 2),
                                      isRgb ? dvec4(255, 255, 255, 1) : dvec4(360, 100, 100, 1));
    if (!values) return {};
    return glm::clamp(isRgb ? *values : fromHsl(*values), 0.0, 1.0);
}

Result<Color> fromNumbers(std::string_view text) {
    Buffer<double> numbers;
    FWGL_TRY(parseNumbers(text, false, numbers));
    if (numbers.size() != 3 && numbers.size() != 4) {
        return invalid({quoted(text), " is not a colour: it needs three numbers from 0 to 1, or four with alpha."});
    }
    return Color(numbers[0], numbers[1], numbers[2], numbers.size() == 4 ? numbers[3] : 1);
}

} // namespace

Result<Color> parseColor(std::string_view text) {
    text = trim(text);
    if (text.starts_with('#')) {
        if (const auto color = fromHex(text.substr(1))) return *color;
        return invalid({quoted(text), " is not a colour: # takes 3, 4, 6 or 8 hexadecimal digits."});
    }
    if (text.empty() || toLower(text[0]) < 'a' || toLower(text[0]) > 'z') return fromNumbers(text);
    if (text.find('(') != std::string_view::npos) {
        if (const auto color = fromFunction(text)) return *color;
        return invalid({quoted(text), " is not a colour: write it like rgb(255 99 71) or hsl(9 100% 64%)."});
    }
    if (equalsIgnoringCase(text, "transparent")) return Color(0);
    const int index = indexOfWord(generated::colorNames, text);
    if (index < 0) return invalid({quoted(text), " is not a colour.", didYouMean(generated::colorNames, text)});
    const auto& rgb = generated::colorValues[static_cast<size_t>(index)];
    return Color(rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0, 1);
}

} // namespace fwgl
