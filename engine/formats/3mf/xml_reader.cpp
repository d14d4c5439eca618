#include "formats/3mf/xml_reader.hpp"

#include <ranges>

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/xml_scan.hpp"
#include "formats/xml/markup/markup.hpp"

namespace fwgl::threemf {
namespace {

std::string_view unquoted(std::string_view value) {
    return value.empty() ? value : trim(value.substr(1, value.size() - 2));
}

} // namespace

XmlReader::XmlReader(std::string_view text) : text_(text), at_(xml::endOfProlog(text)) {
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        stop(ErrorCode::invalidModel, {"It is not in UTF-8, as the XML of a 3MF must be."});
    nextChild(0);
}

bool XmlReader::nextChild(size_t depth) {
    while (status_) {
        if (std::exchange(isSelfClosing_, false)) close();
        if (open_.size() < depth) return false;
        tagStart_ = at_ = xml::nextTag(text_, at_);
        if (at_ + 1 >= text_.size()) {
            stopMalformed({"it has been cut short"});
        } else if (text_[at_ + 1] == '/') {
            readEndTag();
        } else {
            readStartTag();
            if (open_.size() == depth + 1) break;
        }
    }
    return static_cast<bool>(status_);
}

void XmlReader::readStartTag() {
    while (at_ < text_.size() && !isSpace(text_[at_]) && text_[at_] != '/' && text_[at_] != '>') ++at_;
    const std::string_view fullName = text_.substr(tagStart_ + 1, at_ - tagStart_ - 1);
    const size_t colon = fullName.find(':');
    prefix_ = fullName.substr(0, colon == std::string_view::npos ? 0 : colon);
    name_ = fullName.substr(colon + 1);
    open_.push_back({fullName, bindings_.size()});
    if (open_.size() > limits::xmlDepth)
        stop(ErrorCode::limitExceeded, {"Elements are nested at most ", limits::xmlDepth, " deep."});
    attributes_.clear();
    while (status_) {
        const size_t start = at_;
        const std::string_view value = xml::nextValue(text_, at_);
        const std::string_view before = trim(text_.substr(start, at_ - value.size() - start));
        if (at_ == text_.size()) {
            stopMalformed({"it has been cut short"});
        } else if (!value.empty()) {
            addAttribute(before, value);
        } else {
            isSelfClosing_ = before == "/";
            if (!isSelfClosing_ && !before.empty()) stopMalformed({quoted(before), " is not an attribute"});
            ++at_;
            break;
        }
    }
}

void XmlReader::addAttribute(std::string_view nameAndEquals, std::string_view quotedValue) {
    const size_t equals = nameAndEquals.find('=');
    if (nameAndEquals.empty() || equals != nameAndEquals.size() - 1)
        stopMalformed({quoted(nameAndEquals), " is not an attribute"});
    const std::string_view name = trim(nameAndEquals.substr(0, equals));
    if (name == "xmlns") bindings_.push_back({"", unquoted(quotedValue)});
    else if (name.starts_with("xmlns:")) bindings_.push_back({name.substr(6), unquoted(quotedValue)});
    else attributes_.push_back({name, quotedValue});
    if (attributes_.size() + bindings_.size() > limits::attributesPerElement) {
        stop(ErrorCode::limitExceeded,
             {"An element has at most ", limits::attributesPerElement, " attributes and namespaces."});
    }
}

void XmlReader::readEndTag() {
    at_ = xml::skipPast(text_, at_, ">");
    const std::string_view tag = text_.substr(tagStart_, at_ - tagStart_);
    if (!tag.ends_with('>')) stopMalformed({"it has been cut short"});
    else if (!open_.empty() && trim(tag.substr(2, tag.size() - 3)) == open_.back().name) close();
    else stopMalformed({quoted(tag), " does not match its start tag"});
}

void XmlReader::close() {
    bindings_.resize(open_.back().outerBindings);
    open_.pop_back();
}

std::string_view XmlReader::namespaceOf(std::string_view prefix) const {
    for (const Binding& binding : std::views::reverse(bindings_)) {
        if (binding.prefix == prefix) return binding.uri;
    }
    return {};
}

std::string_view XmlReader::quotedValueOf(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes_, attribute, &Attribute::name);
    return found == attributes_.end() ? std::string_view() : found->quotedValue;
}

std::string_view XmlReader::value(std::string_view attribute) const { return unquoted(quotedValueOf(attribute)); }

std::string XmlReader::text(std::string_view attribute) const {
    const std::string_view quotedValue = quotedValueOf(attribute);
    if (quotedValue.empty()) return {};
    const std::string whole = markup::Attribute{{}, quotedValue}.value();
    return std::string(trim(whole).substr(0, limits::nameBytes));
}

std::string_view XmlReader::withPrefix(std::string_view local) const {
    for (const Attribute& attribute : attributes_) {
        if (attribute.name.substr(attribute.name.find(':') + 1) == local) return attribute.name;
    }
    return {};
}

double XmlReader::number(std::string_view attribute, std::optional<double> otherwise) {
    const std::string_view word = value(attribute);
    return word.empty() && otherwise ? *otherwise : toNumber(attribute, word);
}

uint32_t XmlReader::index(std::string_view attribute, std::optional<uint32_t> otherwise) {
    const std::string_view word = value(attribute);
    return word.empty() && otherwise ? *otherwise : toIndex(attribute, word);
}

double XmlReader::toNumber(std::string_view attribute, std::string_view word) {
    std::optional<double> number = parseNumber(word);
    // Some exporters follow the computer's locale.
    if (!number) number = parseDecimalComma(word);
    if (!number)
        stop(ErrorCode::invalidModel, {"<", name_, "> needs a number for ", attribute, ", not ", quoted(word), "."});
    return number.value_or(0);
}

uint32_t XmlReader::toIndex(std::string_view attribute, std::string_view word) {
    const double number = parseNumber(word).value_or(-1);
    if (number >= 0 && number < none && number == static_cast<uint32_t>(number)) return static_cast<uint32_t>(number);
    stop(ErrorCode::invalidModel,
         {"<", name_, "> needs a whole number from 0 up for ", attribute, ", not ", quoted(word), "."});
    return 0;
}

void XmlReader::stop(ErrorCode code, std::initializer_list<MessagePart> message) {
    if (status_) status_ = fail(code, message).within({"line ", xml::lineAt(text_, tagStart_)});
}

void XmlReader::stopMalformed(std::initializer_list<MessagePart> why) {
    stop(ErrorCode::invalidModel, {"This is not well-formed XML: ", concat(why), "."});
}

void XmlReader::checkMemory(bool fits) {
    if (!fits && status_) status_ = outOfMemory();
}

} // namespace fwgl::threemf
