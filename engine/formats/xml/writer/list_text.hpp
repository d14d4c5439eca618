#pragma once

#include "core/math.hpp"
#include "core/numbers.hpp"
#include "formats/xml/markup/markup.hpp"

namespace fwgl {

/// An attribute's value that is a list of any length. A failed allocation is remembered, and reported by `writeTo`.
class ListText {
public:
    void add(std::string_view word) { fits_ = fits_ && (text_.empty() || text_.push(' ')) && text_.append(word); }
    /// Numbers that are not finite, which only a damaged archive can hold, are written as 0 so that the file can be
    /// read back.
    void add(std::span<const float> numbers) {
        for (const float number : numbers) add(formatNumber(isUsable(number) ? number : 0.0F));
    }

    Status writeTo(markup::Markup& file, markup::Element& element, std::string_view attribute) const {
        if (!fits_) return outOfMemory();
        file.set(element, attribute, {text_.data(), text_.size()});
        return {};
    }

private:
    Buffer<char> text_;
    bool fits_ = true;
};

} // namespace fwgl
