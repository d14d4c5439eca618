// Writes a node's clips, controller and the like. Those that the file has already stay as they were typed.
#include "animation/clause.hpp"
#include "formats/components.hpp"
#include "formats/xml_writer/writing.hpp"

namespace fwgl {
namespace {

using animation::Clause;
using markup::Element;

/// Names out of an archive are not trusted to be fit for XML.
bool isName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isNameCharacter);
}

/// A component can be edited, so its element takes whatever attributes it has now.
void mendAttributes(Writing& writing, const Clause& clause, Element& element) {
    const bool isNode = clause.is(components::nodeName);
    for (size_t i = 0; i < element.attributes.size();) {
        const std::string_view name = element.attributes[i].name();
        if (clause.has(name) || (isNode && components::isOfGroup(name))) ++i;
        else element.remove(name);
    }
    for (const auto& [name, value] : clause.attributes) {
        if (isName(name)) writing.file.set(element, name, value);
    }
    for (const char* address : {"src", "blendSrc", "texture"}) writing.moveAddress(element, address);
}

// NOLINTNEXTLINE(misc-no-recursion): a Clause's depth is bounded
Status writeClause(markup::Markup& file, const Clause& clause, Element& parent) {
    if (!isName(clause.name)) return {};
    FWGL_LET(element, file.create(file.keep(clause.name)));
    file.place(parent, *element);
    for (const auto& [name, value] : clause.attributes) {
        // An action is written out in full, since nothing says where its file is from here.
        if (isName(name) && (name != "action" || !clause.child("action"))) file.set(*element, name, value);
    }
    for (const Clause& child : clause.children) FWGL_TRY(writeClause(file, child, *element));
    return {};
}

void dropDeclarations(Element& element) {
    for (Element* child : element.children) {
        if (indexOfWord(Declaration::names, child->name) >= 0 || indexOfWord(components::names, child->name) >= 0)
            child->isDropped = true;
    }
}

/// Itself, or through one of its overrides.
bool holds(const Element& element, const Element& typed) {
    const Element* parent = typed.parent;
    return parent == &element || (parent && parent->is("override") && parent->parent == &element);
}

} // namespace

[[gnu::noinline]] Status writeDeclarations(Writing& writing, Slot node, Element& element) {
    dropDeclarations(element);
    const bool namesFile = element.is("override") || element.find("src") != nullptr;
    FWGL_LET(declarations, writing.world->motion->declarationsOf(node));
    for (const Declaration& declaration : declarations) {
        if (declaration.isInherited && namesFile) continue;
        FWGL_LET(clause, Clause::parse(declaration.words));
        if (clause.is(components::nodeName)) {
            if (element.opening.empty()) element.name = components::nodeName;
            if (element.is(components::nodeName)) mendAttributes(writing, clause, element);
            continue;
        }
        Element* typed = writing.elementOf(declaration.origin);
        if (typed && holds(element, *typed)) {
            typed->isDropped = false;
            if (components::includes(clause.name)) mendAttributes(writing, clause, *typed);
            else writing.moveAddress(*typed, "action");
            continue;
        }
        FWGL_TRY(writeClause(writing.file, clause, element));
        if (components::includes(clause.name) && !element.placed.empty())
            mendAttributes(writing, clause, *element.placed.back());
    }
    return {};
}

} // namespace fwgl
