#include "scene/assets/uniforms.hpp"

#include "core/color.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "geometry/mesh.hpp"

namespace fwgl {

Result<Uniforms> Uniforms::read(std::string_view text) {
    Uniforms uniforms;
    while (!text.empty()) {
        const std::string_view entry = takeUpTo(';', text);
        if (trim(entry).empty()) continue;
        const size_t colon = entry.find_first_of(":=");
        if (colon == std::string_view::npos)
            return invalid({"Write uniforms as \"amount: 0.5; tint: 1 0 0\", not ", quoted(trim(entry)), "."});
        FWGL_TRY(uniforms.setFromText(trim(entry.substr(0, colon)), trim(entry.substr(colon + 1))));
    }
    return uniforms;
}

std::string_view Uniforms::text() {
    text_.clear();
    for (const Uniform& uniform : list_) {
        text_ += concat({text_.empty() ? "" : "; ", uniform.name, ":"});
        for (size_t i = 0; i < uniform.count; ++i) text_ += concat({" ", formatNumber(uniform.numbers[i])});
    }
    return text_;
}

Status Uniforms::setFromText(std::string_view name, std::string_view value) {
    if (const int flag = indexOfWord("false true", value); flag >= 0) return set(name, std::array{flag * 1.0});
    Buffer<double> numbers;
    Status asNumbers = parseNumbers(value, false, numbers);
    if (asNumbers) return set(name, numbers);
    Result<Color> color = parseColor(value);
    return color ? set(name, {&color->r, 4}) : std::move(asNumbers).within({name});
}

Status Uniforms::set(std::string_view name, std::span<const double> numbers) {
    if (name.empty() || !std::ranges::all_of(name, isNameCharacter))
        return invalid({quoted(name), " cannot be the name of a uniform."});
    if (numbers.empty() || numbers.size() > Uniform().numbers.size())
        return invalid({name, " takes 1 to 16 numbers, not ", numbers.size(), "."});
    FWGL_TRY(checkNumbers(name, numbers));
    const Uniform* known = find(name);
    if (!known && list_.size() == limits::uniformsPerMaterial)
        return fail(ErrorCode::limitExceeded, {"A material has at most ", limits::uniformsPerMaterial, " uniforms."});
    if (known && std::ranges::equal(numbers, std::span(known->numbers).first(known->count))) return {};
    changed_ = nextStamp();
    Uniform& uniform = known ? list_[static_cast<size_t>(known - list_.data())] : list_.emplace_back();
    uniform.name = name;
    uniform.count = numbers.size();
    std::ranges::copy(numbers, uniform.numbers.begin());
    return {};
}

const Uniform* Uniforms::find(std::string_view name) const {
    const auto found = std::ranges::find(list_, name, &Uniform::name);
    return found == list_.end() ? nullptr : &*found;
}

} // namespace fwgl
