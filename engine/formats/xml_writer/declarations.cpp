// Writes a node's clips, controller and the like. Those that the file has already stay as they were typed.
#include "animation/clause.hpp"
#include "formats/blueprint.hpp"
#include "formats/components.hpp"
#include "formats/data_url.hpp"
#include "formats/without.hpp"
#include "formats/xml_writer/inheritance.hpp"
#include "scene/reference_text.hpp"

namespace fwgl {
namespace {

using animation::Clause;
using markup::Element;

/// Names out of an archive are not trusted to be fit for XML.
bool isName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isNameCharacter);
}

/// A component can be edited, so its element takes whatever attributes it has now.
Status mendAttributes(Writing& writing, const Clause& clause, const Declaration& declaration, Element& element) {
    const bool isNode = clause.is(components::nodeName);
    for (size_t i = 0; i < element.attributes.size();) {
        const std::string_view name = element.attributes[i].name();
        if (clause.has(name) || (isNode && components::isOfGroup(name))) ++i;
        else element.remove(name);
    }
    for (const auto& [name, value] : clause.attributes) {
        if (isName(name)) writing.file.set(element, name, value);
    }
    const std::string_view base = declaration.base;
    const Addresses addresses{base.empty() ? writing.addresses->readFrom : base, writing.addresses->writtenTo};
    for (const char* name : {"src", "blendSrc", "texture"}) {
        const auto written = element.value(name);
        if (!written) continue;
        const auto held = std::ranges::find(declaration.files, trim(*written), &FileRecord::address);
        FWGL_LET(address, held == declaration.files.end() ? addresses.moved(*written) : dataUrlOf((*held)->bytes));
        writing.file.set(element, name, address);
    }
    return {};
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

/// Gives a typed element, and those in it, the references that its clause has now.
// NOLINTNEXTLINE(misc-no-recursion): a Clause's depth is bounded
Status mendReferences(markup::Markup& file, const Clause& typed, const Clause& now, Element& element) {
    if (typed.words == now.words) return {};
    for (size_t i = 0; i < now.attributes.size(); ++i) {
        const auto& [name, value] = now.attributes[i];
        if (value != typed.attributes[i].value) file.set(element, name, value);
    }
    for (size_t i = 0; i < now.children.size(); ++i) {
        if (i < element.children.size()) {
            FWGL_TRY(mendReferences(file, typed.children[i], now.children[i], *element.children[i]));
        } else if (typed.children[i].words != now.children[i].words) {
            // An action's own file still has the joint's old id.
            element.remove("action");
            FWGL_TRY(writeClause(file, now.children[i], element));
        }
    }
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

Status writeDeclaration(Writing& writing, Slot node, const Declaration& declaration, Element& element) {
    World& world = *writing.world;
    FWGL_LET(words, spellWords(world, world.graph.rootOf(node), node, declaration, *writing.warnings));
    FWGL_LET(clause, Clause::parse(words));
    if (clause.is(components::nodeName)) {
        if (element.opening.empty()) element.name = components::nodeName;
        if (element.is(components::nodeName)) FWGL_TRY(mendAttributes(writing, clause, declaration, element));
        return {};
    }
    Element* typed = writing.elementOf(declaration.origin);
    if (!typed || !holds(element, *typed)) {
        FWGL_TRY(writeClause(writing.file, clause, element));
        if (components::includes(clause.name) && !element.placed.empty())
            FWGL_TRY(mendAttributes(writing, clause, declaration, *element.placed.back()));
        return {};
    }
    typed->isDropped = false;
    if (components::includes(clause.name)) {
        FWGL_TRY(mendAttributes(writing, clause, declaration, *typed));
        return {};
    }
    writing.moveAddress(*typed, "action");
    if (words == declaration.words) return {};
    FWGL_LET(asTyped, Clause::parse(declaration.words));
    return mendReferences(writing.file, asTyped, clause, *typed);
}

/// Whether one of the scene's own takes its place, as a second body does, or a clip of the same name.
Result<bool> isReplaced(const Declaration& inFile, size_t number, std::span<const Declaration> declarations) {
    FWGL_LET(original, Clause::parse(inFile.words));
    for (const Declaration& each : declarations) {
        // It is still there, to be written again. Those that are inherited come first.
        if (each.isInherited && each.number == number) return false;
        if (each.isInherited || each.repeats || !original.is(each.name())) continue;
        FWGL_LET(clause, Clause::parse(each.words));
        if (clause.text("name") == original.text("name")) return true;
    }
    return false;
}

/// Lists what the model's file declares and the node does not have from there. `isKept` goes by their numbers.
Status writeWithout(Writing& writing, std::span<const Declaration> inFile, std::span<const bool> isKept,
                    std::span<const Declaration> declarations, Element& element) {
    const std::string typed = element.value(withoutAttribute).value_or("");
    std::string list;
    bool hasChanged = false;
    for (size_t i = 0; i < inFile.size(); ++i) {
        if (isKept[i] && typed.empty()) continue;
        const auto isAlike = [&](const Declaration& each) { return equalsIgnoringCase(each.name(), inFile[i].name()); };
        const auto rank = static_cast<int>(std::ranges::count_if(inFile.first(i + 1), isAlike));
        const bool wasListed = isListed(typed, inFile[i], rank);
        FWGL_LET(needsNoMention,
                 isKept[i] || wasListed ? Result<bool>(isKept[i]) : isReplaced(inFile[i], i + 1, declarations));
        hasChanged = hasChanged || wasListed == needsNoMention;
        if (!needsNoMention)
            list += concat({list.empty() ? "" : " ", inFile[i].name(), rank > 1 ? concat({"#", rank}) : ""});
    }
    if (hasChanged && list.empty()) element.remove(withoutAttribute);
    else if (hasChanged) writing.file.set(element, withoutAttribute, list);
    return {};
}

/// Which of the declarations of a node's model the scene can leave to that file.
Result<Buffer<bool>> findKept(Writing& writing, Slot model, Slot node, std::span<const Declaration> inFile,
                              std::span<const Declaration> declarations) {
    Buffer<bool> isKept;
    if (!isKept.resize(inFile.size())) return outOfMemory();
    bool restatesClip = false;
    for (const Declaration& each : declarations) {
        if (!each.isInherited || each.number - 1 >= inFile.size()) continue;
        FWGL_LET(isRight, isStillInherited(writing, model, node, each));
        // A later clip may add events to an earlier, and the scene's own come last.
        const bool isClip = equalsIgnoringCase(each.name(), "clip");
        restatesClip = restatesClip || (isClip && !isRight);
        isKept[each.number - 1] = isRight && !(isClip && restatesClip);
    }
    return isKept;
}

} // namespace

[[gnu::noinline]] Status writeDeclarations(Writing& writing, Slot node, Element& element) {
    World& world = *writing.world;
    dropDeclarations(element);
    const Slot model = element.is("override") || element.find("src") ? modelAround(world, node) : 0;
    const Blueprint* blueprint = model ? world.model(model).blueprint.get() : nullptr;
    const NodeDetails* details =
        blueprint ? blueprint->nodes()[node == model ? 0 : blueprint->partOf(node)].details.get() : nullptr;
    const std::span<const Declaration> inFile = details ? details->declarations : std::span<const Declaration>();
    FWGL_LET(declarations, world.declarationsOf(node));
    FWGL_LET(isKept, findKept(writing, model, node, inFile, declarations));
    FWGL_TRY(writeWithout(writing, inFile, isKept, declarations, element));
    for (const Declaration& each : declarations) {
        const bool isInFile = each.isInherited && each.number - 1 < isKept.size() && isKept[each.number - 1];
        if (!isInFile) FWGL_TRY(writeDeclaration(writing, node, each, element));
    }
    return {};
}

} // namespace fwgl
