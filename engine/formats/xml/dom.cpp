#include "formats/xml/dom.hpp"

#include <algorithm>

#include "core/xml_scan.hpp"

namespace fwgl::xml {
namespace {

constexpr size_t npos = std::string_view::npos;

/// Makes a line feed of each carriage return that ends a line by itself, so that lines are counted as editors do.
void normalizeLineEnds(std::span<char> text) {
    if (countOf({text.data(), text.size()}, '\r') == 0) return;
    bool beforeLineFeed = false;
    for (size_t i = text.size(); i-- > 0;) {
        if (text[i] != '\r') beforeLineFeed = text[i] == '\n';
        else if (!beforeLineFeed) text[i] = '\n';
    }
}

/// Blanks out all that may come before the root. tinyxml2 cannot read a DOCTYPE with declarations inside it.
size_t blankProlog(std::span<char> buffer) {
    const size_t end = endOfProlog({buffer.data(), buffer.size()});
    std::ranges::replace_if(buffer.first(end), [](char c) { return c != '\n'; }, ' ');
    return end;
}

/// Most names differ at their first letter, which is quicker to see than their length.
[[gnu::always_inline]] inline bool matches(const char* name, std::string_view wanted) {
    return !wanted.empty() && toLower(*name) == toLower(wanted[0]) && equalsIgnoringCase(name, wanted);
}

const char* explain(tinyxml2::XMLError error) {
    switch (error) {
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
        return "this element is not closed, or is closed by a tag with another name";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
        return "an attribute is repeated, or is not written as name=\"value\" with straight quotes";
    case tinyxml2::XML_ERROR_PARSING_ELEMENT:
        return "a tag is not finished with > or />, or has something in it that is not an attribute";
    case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed with -->";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "the file ends in text, or the text stands outside the root element";
    default: return "an element is not closed, or a tag is broken";
    }
}

Status parseFailure(const Document& document) {
    if (document.ErrorID() == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED) {
        return fail(ErrorCode::limitExceeded, {"line ", document.ErrorLineNum(), ": Elements are nested about ",
                                               TINYXML2_MAX_ELEMENT_DEPTH, " deep, which is the limit."});
    }
    const std::string_view details = document.ErrorStr();
    const size_t name = details.find("name=");
    const std::string element = name == npos ? "" : concat({" (<", details.substr(name + 5, 60), ">)"});
    return malformed(document.ErrorLineNum(), {explain(document.ErrorID()), element});
}

Status located(Status status, std::initializer_list<MessagePart> place) {
    const Error& error = status.error();
    const ErrorCode code = error.code == ErrorCode::invalidArgument ? ErrorCode::invalidScene : error.code;
    return fail(code, {concat(place), ": ", error.message});
}

/// FWGL's name for what three.js calls `name`, if that is among the `known`. Otherwise the same name.
std::string_view inOwnTerms(std::string_view name, std::string_view known) {
    std::string_view pairs =
        "name id userData data map texture metalness metallic aoMap occlusionMap side doubleSided transparent opacity "
        "alphaTest alphaCutoff emissiveIntensity emissiveStrength sheen sheenColor color diffuse castShadow shadows "
        "distance range penumbra softness lookAt target repeat tiling width size box cube boxGeometry cube "
        "sphereGeometry sphere planeGeometry plane object3D group perspectiveCamera camera orthographicCamera camera "
        "ambientLight light pointLight light directionalLight light spotLight light hemisphereLight light "
        "meshStandardMaterial material meshPhongMaterial material meshBasicMaterial material";
    for (auto theirs = takeWord(pairs); !theirs.empty(); theirs = takeWord(pairs)) {
        const std::string_view ours = takeWord(pairs);
        if (equalsIgnoringCase(theirs, name) && indexOfWord(known, ours) >= 0) return ours;
    }
    return name;
}

} // namespace

Result<const Element*> parse(Document& document, std::span<char> buffer) {
    normalizeLineEnds(buffer);
    const std::string_view text(buffer.data(), buffer.size());
    const size_t start = blankProlog(buffer);
    if (start == text.size())
        return malformed(lineAt(text, start), {"the file is empty, or ends before its first element"});
    if (text[start] != '<')
        return malformed(lineAt(text, start), {"it starts with text, not with an element such as <scene>"});
    if (equalsIgnoringCase(text.substr(start, 5), "<html")) {
        return fail(
            ErrorCode::invalidScene,
            {"This is a web page, not a scene. Some servers answer with one when a file is missing: check the address."});
    }
    FWGL_TRY(checkNoZeroByte(text));
    if (const auto tag = findCrowdedTag(text)) {
        return fail(ErrorCode::limitExceeded, {"line ", tag->line, ": An element has more than ",
                                               limits::attributesPerElement, " attributes, which is the limit."});
    }
    if (!hasRoomToParse(text, sizeof(Element), sizeof(Attribute))) return outOfMemory();

    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) return parseFailure(document);
    const Element* root = document.RootElement();
    if (!root) return malformed(lineAt(text, start), {"it has no root element"});
    if (const Element* second = root->NextSiblingElement()) {
        return malformed(second->GetLineNum(), {"<", second->Name(), "> stands outside the root element"});
    }
    return root;
}

// tinyxml2 parses its copy of the text in place, so names point into it.
uint32_t distance(const Element& from, const Element& to) { return static_cast<uint32_t>(to.Name() - from.Name()); }

bool is(const Element& element, std::string_view name) { return matches(element.Name(), name); }

const Attribute* attribute(const Element& element, std::string_view name) {
    const Attribute* found = element.FirstAttribute();
    while (found && !matches(found->Name(), name)) found = found->Next();
    return found;
}

void findAttributes(const Element& element, std::span<const std::string_view> names,
                    std::span<const Attribute*> found) {
    for (const Attribute* each = element.FirstAttribute(); each; each = each->Next()) {
        const char* name = each->Name();
        for (size_t i = 0; i < names.size(); ++i) {
            if (matches(name, names[i]) && !found[i]) found[i] = each;
        }
    }
}

const Element* child(const Element& element, std::string_view name) {
    const Element* found = element.FirstChildElement();
    while (found && !is(*found, name)) found = found->NextSiblingElement();
    return found;
}

std::string_view text(const Element& element, std::string_view name) {
    const Attribute* found = attribute(element, name);
    return found ? found->Value() : "";
}

Status at(const Element& element, Status status) {
    if (status) return status;
    return located(std::move(status), {"line ", element.GetLineNum(), ": <", element.Name(), ">"});
}

Status at(const Element& element, const Attribute& attribute, Status status) {
    if (status) return status;
    return located(std::move(status), {"line ", attribute.GetLineNum(), ": <", element.Name(), " ", attribute.Name(),
                                       "=", quoted(attribute.Value()), ">"});
}

void warnOfElement(Warnings& warnings, const Element& element, std::string_view known) {
    const std::string_view nearest = nearestWord(known, inOwnTerms(element.Name(), known));
    const std::string hint = nearest.empty() ? "" : concat({" Did you mean <", nearest, ">?"});
    warnings.add(ErrorCode::unknownName, {"line ", element.GetLineNum(), ": The element ", quoted(element.Name()),
                                          " is not known here, so it and its content are not shown.", hint});
}

void warnOfAttribute(Warnings& warnings, const Element& element, const Attribute& attribute, std::string_view known) {
    const std::string_view name = attribute.Name();
    // These belong to XML itself, or to other programs.
    if (name == "xmlns" || name.find(':') != npos) return;
    warnings.add(ErrorCode::unknownName, {"line ", attribute.GetLineNum(), ": <", element.Name(), "> has no attribute ",
                                          quoted(name), ".", didYouMean(known, inOwnTerms(name, known))});
}

} // namespace fwgl::xml
