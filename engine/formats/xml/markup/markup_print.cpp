// Prints a Markup. What is new or has moved is laid out as the rest of the file is.
#include "formats/xml/markup/markup.hpp"

namespace fwgl::markup {
namespace {

constexpr size_t npos = std::string_view::npos;

/// The indentation of the last line of `trivia`, if that has a line break.
std::optional<std::string_view> indentIn(std::string_view trivia) {
    const size_t lineEnd = trivia.find_last_of("\r\n");
    if (lineEnd == npos) return {};
    const std::string_view line = trivia.substr(lineEnd + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

class Printer {
public:
    Printer(std::string_view text, const Element& root) {
        const size_t lineEnd = text.find_first_of("\r\n");
        if (lineEnd != npos) newLine_ = text.substr(lineEnd, text.substr(lineEnd).starts_with("\r\n") ? 2 : 1);
        if (root.children.empty()) return;
        const auto indent = indentIn(root.children[0]->trivia);
        step_ = indent.value_or("");
        // A minified file stays so.
        if (!indent) newLine_ = "";
    }

    void add(std::string_view text) { fits_ = fits_ && out_.append(text); }

    /// The text is given as a string, so whoever saves it will save UTF-8.
    void addProlog(std::string_view prolog) {
        const size_t declarationEnd = prolog.find("?>");
        const size_t name = prolog.substr(0, declarationEnd == npos ? 0 : declarationEnd).find("encoding");
        const size_t start = prolog.find_first_of("\"'", name);
        const size_t end = start == npos ? npos : prolog.find(prolog[start], start + 1);
        if (end != npos && !equalsIgnoringCase(prolog.substr(start + 1, end - start - 1), "UTF-8")) {
            add(prolog.substr(0, start + 1));
            add("UTF-8");
            prolog.remove_prefix(end);
        }
        add(prolog);
    }

    // NOLINTBEGIN(misc-no-recursion): the reader and the writer have bounded the depth
    /// @param hasMoved Whether it has a new parent, so that its source indentation does not apply.
    void addElement(const Element& element, std::string_view indent, bool hasMoved) {
        addStartTag(element);
        const bool wasEmpty = element.tagEnd.ends_with("/>");
        if (wasEmpty && element.placed.empty()) {
            add(element.tagEnd);
            return;
        }
        add(wasEmpty ? ">" : element.tagEnd);

        const auto oldIndent =
            hasMoved || element.children.empty() ? std::nullopt : indentIn(element.children[0]->trivia);
        Content content{&element, oldIndent ? std::string(*oldIndent) : concat({indent, step_}), hasMoved};
        addContent(content);
        if (content.hasNewLines && (hasMoved || !indentIn(element.endTrivia))) {
            addComments(element.endTrivia, content.indent);
            startLine(indent);
        } else {
            add(element.endTrivia);
        }
        if (!wasEmpty) add(element.endTag);
        else
            for (const std::string_view part : {std::string_view("</"), element.name, std::string_view(">")}) add(part);
    }

    Result<Buffer<char>> finish() {
        if (!fits_) return outOfMemory();
        return std::move(out_);
    }

private:
    struct Content {
        const Element* element = nullptr;
        std::string indent;
        bool hasMoved = false;
        bool hasNewLines = false;
        size_t nextChild = 0;
        bool needsLineBreak = false; ///< The child that began the line was dropped.
    };

    /// Merges the children: each one that stays is printed before the first placed child that followed it in the
    /// source.
    void addContent(Content& content) {
        const Element& element = *content.element;
        size_t lastOwn = 0;
        for (size_t i = 0; i < element.placed.size(); ++i) {
            if (element.placed[i]->parent == &element) lastOwn = i + 1;
        }
        for (size_t i = 0; i < element.placed.size(); ++i) {
            const Element& child = *element.placed[i];
            if (i >= lastOwn) addStayingChildren(content, element.children.size());
            else if (child.parent == &element) addStayingChildren(content, child.position);
            addChild(content, child);
        }
        addStayingChildren(content, element.children.size());
    }

    void addStayingChildren(Content& content, size_t end) {
        for (; content.nextChild < end; ++content.nextChild) {
            const Element& child = *content.element->children[content.nextChild];
            if (child.isPlaced) continue;
            if (!child.isDropped) {
                addChild(content, child);
                continue;
            }
            // Comments next to a dropped element are kept, since they may be about more than that element.
            if (!trim(child.trivia).empty()) add(child.trivia.substr(0, child.trivia.find_last_not_of(" \t\r\n") + 1));
            addComments(child.trailingComments, content.indent);
            content.needsLineBreak |= indentIn(child.trivia).has_value();
        }
    }

    void addChild(Content& content, const Element& child) {
        const bool hasMoved = content.hasMoved || child.parent != content.element;
        if (hasMoved) {
            addComments(child.trivia, content.indent);
            startLine(content.indent);
            content.hasNewLines = true;
        } else {
            if (content.needsLineBreak && !indentIn(child.trivia)) startLine(content.indent);
            add(child.trivia);
        }
        content.needsLineBreak = false;
        addElement(child, hasMoved ? content.indent : indentIn(child.trivia).value_or(content.indent), hasMoved);
        add(child.trailingComments);
    }
    // NOLINTEND(misc-no-recursion)

    void addStartTag(const Element& element) {
        add(element.opening.empty() ? "<" : element.opening);
        if (element.opening.empty()) add(element.name);
        for (const Attribute& attribute : element.attributes) {
            add(attribute.prefix);
            add(attribute.quotedValue);
        }
    }

    void startLine(std::string_view indent) {
        add(newLine_);
        add(indent);
    }

    void addComments(std::string_view text, std::string_view indent) {
        if (trim(text).empty()) return;
        startLine(indent);
        add(trim(text));
    }

    Buffer<char> out_;
    std::string_view newLine_ = "\n";
    std::string_view step_ = "  ";
    bool fits_ = true;
};

} // namespace

Result<Buffer<char>> Markup::print() {
    if (!fits_) return outOfMemory();
    Printer printer(text_, root());
    printer.addProlog(root().trivia);
    printer.addElement(root(), "", false);
    printer.add(tail_);
    return printer.finish();
}

} // namespace fwgl::markup
