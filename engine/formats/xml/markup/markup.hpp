// A lossless, editable XML syntax tree. Whatever is not edited is printed back byte for byte, which tinyxml2's tree
// cannot do: it drops whitespace, quote style and how characters were escaped.
#pragma once

#include <forward_list>
#include <optional>

#include "core/pool.hpp"

namespace fwgl::markup {

struct Attribute {
    std::string_view prefix; ///< Its name and `=`, with the space around them.
    std::string_view quotedValue;

    [[nodiscard]] std::string_view name() const { return trim(prefix.substr(0, prefix.find('='))); }
    [[nodiscard]] std::string value() const;
};

struct Element {
    std::string_view trivia;  ///< Space, comments and text since the last tag.
    std::string_view opening; ///< The `<` and the name.
    std::string_view name;
    Buffer<Attribute> attributes;
    std::string_view tagEnd;
    std::string_view endTrivia;
    std::string_view endTag;
    std::string_view trailingComments; ///< Comments after it on its last line.

    /// The tree as it is in the source text. A new element has no parent.
    Element* parent = nullptr;
    uint32_t position = 0;
    Buffer<Element*> children;

    /// The elements inserted here. Printing merges them with the children that have been neither placed nor dropped.
    Buffer<Element*> placed;
    bool isPlaced = false;
    bool isDropped = false;

    [[nodiscard]] bool is(std::string_view other) const { return equalsIgnoringCase(name, other); }
    /// Names match in any letter case.
    [[nodiscard]] Attribute* find(std::string_view attribute);
    [[nodiscard]] std::optional<std::string> value(std::string_view attribute);
    void remove(std::string_view attribute);
};

/// A failed allocation is remembered, and reported by `print`.
class Markup {
public:
    /// `text` must be well-formed, and outlive this object.
    Status read(std::string_view text);

    [[nodiscard]] Element& root() { return elements_[1]; }
    /// The element of the file whose name is this many bytes after the root's, or null.
    [[nodiscard]] Element* elementAt(uint32_t distance);

    Result<Element*> create(std::string_view name);
    void place(Element& parent, Element& child);
    void placeFirst(Element& parent, Element& child);
    /// An attribute that has this value already keeps its source text. A new one goes last.
    void set(Element& element, std::string_view attribute, std::string_view value);
    /// Returns a copy that lives as long as this object.
    std::string_view intern(std::string_view text);

    Result<Buffer<char>> print();

private:
    size_t readStartTag(Element& element, size_t at);
    [[nodiscard]] std::string_view commentsAt(size_t at) const;

    std::string_view text_;
    std::string_view tail_;
    Pool<Element> elements_;
    Slot endOfFile_ = 0;
    std::forward_list<std::string> kept_;
    bool fits_ = true;
};

} // namespace fwgl::markup
