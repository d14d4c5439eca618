// A pull parser with namespaces, since a tree of a large model's elements would take many times its text's memory.
#pragma once

#include <optional>
#include <vector>

#include "core/error.hpp"

namespace fwgl::threemf {

/// Stands for an id or an index that is not given.
constexpr uint32_t none = UINT32_MAX;

/// The first error ends the reading, and `finish` returns it. To visit the children of the current element:
///
///     for (const size_t depth = xml.depth(); xml.nextChild(depth);) ...
class XmlReader {
public:
    /// Starts at the root element.
    explicit XmlReader(std::string_view text);

    [[nodiscard]] size_t depth() const { return open_.size(); }
    /// Moves to the next child of the open element at this depth, past any unread descendants.
    bool nextChild(size_t depth);

    /// Without its prefix.
    [[nodiscard]] std::string_view name() const { return name_; }
    /// The URI that a prefix stands for here, or nothing.
    [[nodiscard]] std::string_view namespaceOf(std::string_view prefix) const;
    [[nodiscard]] std::string_view elementNamespace() const { return namespaceOf(prefix_); }

    /// An attribute's value, trimmed but not unescaped. An empty one counts as absent, here and below.
    [[nodiscard]] std::string_view value(std::string_view attribute) const;
    [[nodiscard]] std::string text(std::string_view attribute) const;
    /// The full name of the attribute with this local name, whatever its prefix, or nothing.
    [[nodiscard]] std::string_view withPrefix(std::string_view local) const;
    [[nodiscard]] size_t attributeCount() const { return attributes_.size(); }

    /// Without `otherwise`, the attribute is required.
    double number(std::string_view attribute, std::optional<double> otherwise = {});
    uint32_t index(std::string_view attribute, std::optional<uint32_t> otherwise = {});
    /// These read one word of an attribute that is a list.
    double toNumber(std::string_view attribute, std::string_view word);
    uint32_t toIndex(std::string_view attribute, std::string_view word);

    /// Ends the reading with an error at the current line.
    void stop(ErrorCode code, std::initializer_list<MessagePart> message);
    /// Ends the reading if an allocation has failed.
    void checkMemory(bool fits);
    Status finish() { return std::move(status_); }

private:
    struct Attribute {
        std::string_view name;
        std::string_view quotedValue;
    };
    struct Binding {
        std::string_view prefix;
        std::string_view uri;
    };
    struct OpenElement {
        std::string_view name;
        size_t outerBindings = 0;
    };

    [[nodiscard]] std::string_view quotedValueOf(std::string_view attribute) const;
    void readStartTag();
    void addAttribute(std::string_view nameAndEquals, std::string_view quotedValue);
    void readEndTag();
    void close();
    void stopMalformed(std::initializer_list<MessagePart> why);

    std::string_view text_;
    size_t at_ = 0;
    size_t tagStart_ = 0;
    std::string_view prefix_;
    std::string_view name_;
    bool isSelfClosing_ = false;
    std::vector<Attribute> attributes_;
    std::vector<Binding> bindings_;
    std::vector<OpenElement> open_;
    Status status_;
};

} // namespace fwgl::threemf
