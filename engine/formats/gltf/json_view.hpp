// Looks into JSON where it lies. It is for what cgltf does not parse, or keeps where no table can name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace fwgl::json {

/// The text of one value. It checks nothing, but is safe on any text. A view of something missing is empty.
class View {
public:
    View() = default;
    explicit View(std::string_view text) : text_(text) {}

    explicit operator bool() const { return !text_.empty(); }
    [[nodiscard]] std::string_view text() const { return text_; }

    /// A member, by names that are separated by slashes. This scans the object's text.
    View operator[](std::string_view path) const;
    /// An array's items, or an object's names and values in turn.
    [[nodiscard]] std::vector<View> children() const;

    [[nodiscard]] std::optional<double> number() const;
    /// A whole number below `count`.
    [[nodiscard]] std::optional<size_t> index(size_t count = SIZE_MAX) const;
    /// A string without its quotes, but still with its escapes.
    [[nodiscard]] std::string_view string() const;

private:
    std::string_view text_;
};

} // namespace fwgl::json
