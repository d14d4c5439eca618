#include "formats/xml/markup/markup.hpp"

#include <tinyxml2.h>

#include "core/memory.hpp"
#include "core/xml_scan.hpp"
#include "core/xml_text.hpp"

namespace fwgl::markup {
namespace {

/// Appends the character that the reference at the start of `text` stands for, and returns the reference's length.
size_t appendReference(std::string_view text, std::string& value) {
    const std::string reference(text.substr(0, text.substr(0, 16).find(';') + 1));
    if (const char named = reference.empty() ? '\0' : xml::entityCharacter(text.substr(1, reference.size() - 2))) {
        value += named;
        return reference.size();
    }
    std::array<char, 10> character{};
    int length = 0;
    if (reference.starts_with("&#")) tinyxml2::XMLUtil::GetCharacterRef(reference.c_str(), character.data(), &length);
    value += length > 0 ? std::string_view(character.data(), static_cast<size_t>(length)) : "&";
    return length > 0 ? reference.size() : 1;
}

std::string quote(std::string_view value, char mark) {
    // A parser would normalise a literal tab or line feed in an attribute to a space.
    return mark + xml::escape(value, mark == '"' ? "&<\"\t\n" : "&<'\t\n") + mark;
}

} // namespace

std::string Attribute::value() const {
    std::string value;
    for (std::string_view rest = quotedValue.substr(1, quotedValue.size() - 2); !rest.empty();) {
        const size_t plain = std::min(rest.find('&'), rest.size());
        value += rest.substr(0, plain);
        rest.remove_prefix(plain > 0 ? plain : appendReference(rest, value));
    }
    return value;
}

Attribute* Element::find(std::string_view attribute) {
    for (Attribute& each : attributes) {
        if (equalsIgnoringCase(each.name(), attribute)) return &each;
    }
    return nullptr;
}

std::optional<std::string> Element::value(std::string_view attribute) {
    const Attribute* found = find(attribute);
    return found ? std::optional(found->value()) : std::nullopt;
}

void Element::remove(std::string_view attribute) {
    while (Attribute* found = find(attribute)) {
        std::copy(found + 1, attributes.end(), found);
        attributes.truncate(attributes.size() - 1);
    }
}

Status Markup::read(std::string_view text) {
    text_ = text;
    Element* open = nullptr;
    size_t at = 0;
    for (size_t tag = xml::endOfProlog(text); tag < text.size(); tag = xml::nextTag(text, at)) {
        const std::string_view trivia = text.substr(at, tag - at);
        Element* finished = open;
        if (open && trim(text.substr(tag + 1, 64)).starts_with('/')) {
            at = xml::skipPast(text, tag, ">");
            open->endTrivia = trivia;
            open->endTag = text.substr(tag, at - tag);
            open = open->parent;
        } else {
            FWGL_LET(slot, elements_.add());
            Element& element = elements_[slot];
            element.trivia = trivia;
            element.parent = open;
            element.position = open ? static_cast<uint32_t>(open->children.size()) : 0;
            if (open && !open->children.push(&element)) return outOfMemory();
            at = readStartTag(element, tag);
            finished = element.tagEnd.ends_with("/>") ? &element : nullptr;
            if (!finished) {
                // Comments on the line of a start tag go with it.
                const size_t start = at - element.tagEnd.size();
                at += commentsAt(at).size();
                element.tagEnd = text.substr(start, at - start);
                open = &element;
            }
        }
        if (!open) break;
        if (!finished) continue;
        finished->trailingComments = commentsAt(at);
        at += finished->trailingComments.size();
    }
    tail_ = text.substr(at);
    endOfFile_ = elements_.endSlot();
    return fits_ ? Status() : outOfMemory();
}

size_t Markup::readStartTag(Element& element, size_t at) {
    const size_t start = std::min(text_.find_first_not_of(" \t\r\n", at + 1), text_.size());
    const size_t end = std::min(text_.find_first_of(" \t\r\n/>", start), text_.size());
    element.opening = text_.substr(at, end - at);
    element.name = text_.substr(start, end - start);
    for (at = end;;) {
        const size_t prefix = at;
        const std::string_view value = xml::nextValue(text_, at);
        if (value.empty()) {
            element.tagEnd = text_.substr(prefix, at + 1 - prefix);
            return prefix + element.tagEnd.size();
        }
        fits_ = fits_ && element.attributes.push({text_.substr(prefix, at - value.size() - prefix), value});
    }
}

std::string_view Markup::commentsAt(size_t at) const {
    size_t end = at;
    for (;;) {
        const size_t next = std::min(text_.find_first_not_of(" \t", end), text_.size());
        if (!text_.substr(next).starts_with("<!--")) break;
        end = xml::skipPast(text_, next + 4, "-->");
    }
    return text_.substr(at, end - at);
}

Element* Markup::elementAt(uint32_t distance) {
    const auto distanceOf = [&](Slot slot) {
        return static_cast<size_t>(elements_[slot].name.data() - root().name.data());
    };
    Slot low = 1;
    for (Slot high = endOfFile_; high - low > 1;) {
        const Slot middle = (low + high) / 2;
        (distanceOf(middle) <= distance ? low : high) = middle;
    }
    return distance > 0 && distanceOf(low) == distance ? &elements_[low] : nullptr;
}

Result<Element*> Markup::create(std::string_view name) {
    FWGL_LET(slot, elements_.add());
    elements_[slot].name = name;
    elements_[slot].tagEnd = "/>";
    return &elements_[slot];
}

void Markup::place(Element& parent, Element& child) {
    child.isPlaced = true;
    fits_ = fits_ && parent.placed.push(&child);
}

void Markup::placeFirst(Element& parent, Element& child) {
    place(parent, child);
    if (!fits_) return;
    std::copy_backward(parent.placed.begin(), parent.placed.end() - 1, parent.placed.end());
    parent.placed[0] = &child;
}

std::string_view Markup::intern(std::string_view text) {
    fits_ = fits_ && hasRoomFor(text.size());
    return fits_ ? std::string_view(kept_.emplace_front(text)) : "\"\"";
}

void Markup::set(Element& element, std::string_view attribute, std::string_view value) {
    // Escaping grows a string by doubling, and then it is copied.
    fits_ = fits_ && hasRoomFor(value.size() * 4);
    Attribute* found = element.find(attribute);
    if (!fits_ || (found && found->value() == value)) return;
    const Attribute* model = found || element.attributes.empty() ? found : &element.attributes.back();
    const std::string_view quotedValue = intern(quote(value, model ? model->quotedValue[0] : '"'));
    if (found) found->quotedValue = quotedValue;
    else fits_ = fits_ && element.attributes.push({intern(concat({" ", attribute, "="})), quotedValue});
}

} // namespace fwgl::markup
