// Writes a node's clips, controller and components. Those that are in the source text keep their formatting.
#include "animation/element.hpp"
#include "formats/document/prefab.hpp"
#include "formats/xml/components.hpp"
#include "formats/xml/reader/without.hpp"
#include "formats/xml/writer/data_url.hpp"
#include "formats/xml/writer/inheritance.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// Names from an archive may not be valid in XML.
bool isName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isNameCharacter);
}

/// A component can be edited, so its element takes whatever attributes it has now.
Status updateAttributes(WriteContext& context, const animation::Element& parsed,
                        const ComponentDeclaration& declaration, Element& element) {
    const bool isNode = parsed.is(components::nodeName);
    for (size_t i = 0; i < element.attributes.size();) {
        const std::string_view name = element.attributes[i].name();
        if (parsed.has(name) || (isNode && components::isGroupAttribute(name))) ++i;
        else element.remove(name);
    }
    for (const auto& [name, value] : parsed.attributes) {
        if (isName(name)) context.file.set(element, name, value);
    }
    const std::string_view base = declaration.base;
    const UrlResolver urls{base.empty() ? context.urls->readFrom : base, context.urls->writtenTo};
    for (const char* name : {"src", "blendSrc", "texture"}) {
        const auto written = element.value(name);
        if (!written) continue;
        const auto held = std::ranges::find(declaration.files, trim(*written), &FileRecord::address);
        FWGL_LET(address, held == declaration.files.end() ? urls.rebase(*written) : dataUrlOf((*held)->bytes));
        context.file.set(element, name, address);
    }
    return {};
}

// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
Status writeDeclaredElement(markup::Markup& file, const animation::Element& parsed, Element& parent) {
    if (!isName(parsed.name)) return {};
    FWGL_LET(element, file.create(file.intern(parsed.name)));
    file.place(parent, *element);
    for (const auto& [name, value] : parsed.attributes) {
        // An action is written out in full, since nothing says where its file is from here.
        if (isName(name) && (name != "action" || !parsed.child("action"))) file.set(*element, name, value);
    }
    for (const animation::Element& child : parsed.children) FWGL_TRY(writeDeclaredElement(file, child, *element));
    return {};
}

/// Updates the node references in an existing element and its descendants.
// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
Status updateReferences(markup::Markup& file, const animation::Element& existing, const animation::Element& now,
                        Element& element) {
    if (existing.words == now.words) return {};
    for (size_t i = 0; i < now.attributes.size(); ++i) {
        const auto& [name, value] = now.attributes[i];
        if (value != existing.attributes[i].value) file.set(element, name, value);
    }
    for (size_t i = 0; i < now.children.size(); ++i) {
        if (i < element.children.size()) {
            FWGL_TRY(updateReferences(file, existing.children[i], now.children[i], *element.children[i]));
        } else if (existing.children[i].words != now.children[i].words) {
            // An action's own file still has the joint's old id.
            element.remove("action");
            FWGL_TRY(writeDeclaredElement(file, now.children[i], element));
        }
    }
    return {};
}

void dropDeclarations(Element& element) {
    for (Element* child : element.children) {
        if (indexOfWord(ComponentDeclaration::names, child->name) >= 0 ||
            indexOfWord(components::names, child->name) >= 0)
            child->isDropped = true;
    }
}

/// Whether `existing` is a child of the element, or of one of its overrides.
bool holds(const Element& element, const Element& existing) {
    const Element* parent = existing.parent;
    return parent == &element || (parent && parent->is("override") && parent->parent == &element);
}

Status writeDeclaration(WriteContext& context, Slot node, const ComponentDeclaration& declaration, Element& element) {
    World& world = *context.world;
    FWGL_LET(words, formatDeclaration(world, world.graph.rootOf(node), node, declaration, *context.warnings));
    FWGL_LET(parsed, animation::Element::parse(words));
    if (parsed.is(components::nodeName)) {
        if (element.opening.empty()) element.name = components::nodeName;
        if (element.is(components::nodeName)) FWGL_TRY(updateAttributes(context, parsed, declaration, element));
        return {};
    }
    Element* existing = context.elementOf(declaration.origin);
    if (!existing || !holds(element, *existing)) {
        FWGL_TRY(writeDeclaredElement(context.file, parsed, element));
        if (components::includes(parsed.name) && !element.placed.empty())
            FWGL_TRY(updateAttributes(context, parsed, declaration, *element.placed.back()));
        return {};
    }
    existing->isDropped = false;
    if (components::includes(parsed.name)) {
        FWGL_TRY(updateAttributes(context, parsed, declaration, *existing));
        return {};
    }
    context.rebaseUrl(*existing, "action");
    if (words == declaration.words) return {};
    FWGL_LET(asWritten, animation::Element::parse(declaration.words));
    return updateReferences(context.file, asWritten, parsed, *existing);
}

/// Whether one of the scene's own declarations replaces an inherited one, as a second body does, or a clip of the same
/// name.
Result<bool> isReplaced(const ComponentDeclaration& inFile, size_t number,
                        std::span<const ComponentDeclaration> declarations) {
    FWGL_LET(original, animation::Element::parse(inFile.words));
    for (const ComponentDeclaration& each : declarations) {
        // It still exists, and will be written out. Inherited declarations come first.
        if (each.isInherited && each.number == number) return false;
        if (each.isInherited || each.repeats || !original.is(each.name())) continue;
        FWGL_LET(parsed, animation::Element::parse(each.words));
        if (parsed.text("name") == original.text("name")) return true;
    }
    return false;
}

/// Writes `without`: the declarations of the model's file that the node does not inherit. `isKept` is parallel to
/// `inFile`.
Status writeWithout(WriteContext& context, std::span<const ComponentDeclaration> inFile, std::span<const bool> isKept,
                    std::span<const ComponentDeclaration> declarations, Element& element) {
    const std::string existing = element.value(withoutAttribute).value_or("");
    std::string list;
    bool hasChanged = false;
    for (size_t i = 0; i < inFile.size(); ++i) {
        if (isKept[i] && existing.empty()) continue;
        const auto isAlike = [&](const ComponentDeclaration& each) {
            return equalsIgnoringCase(each.name(), inFile[i].name());
        };
        const auto rank = static_cast<int>(std::ranges::count_if(inFile.first(i + 1), isAlike));
        const bool wasListed = isListed(existing, inFile[i], rank);
        FWGL_LET(isImplied,
                 isKept[i] || wasListed ? Result<bool>(isKept[i]) : isReplaced(inFile[i], i + 1, declarations));
        hasChanged = hasChanged || wasListed == isImplied;
        if (!isImplied)
            list += concat({list.empty() ? "" : " ", inFile[i].name(), rank > 1 ? concat({"#", rank}) : ""});
    }
    if (hasChanged && list.empty()) element.remove(withoutAttribute);
    else if (hasChanged) context.file.set(element, withoutAttribute, list);
    return {};
}

/// Which of the declarations of a node's model can stay inherited, and need not be written.
Result<Buffer<bool>> findKept(WriteContext& context, Slot model, Slot node,
                              std::span<const ComponentDeclaration> inFile,
                              std::span<const ComponentDeclaration> declarations) {
    Buffer<bool> isKept;
    if (!isKept.resize(inFile.size())) return outOfMemory();
    bool rewritesClip = false;
    for (const ComponentDeclaration& each : declarations) {
        if (!each.isInherited || each.number - 1 >= inFile.size()) continue;
        FWGL_LET(isRight, isStillInherited(context, model, node, each));
        // A later clip may add events to an earlier, and the scene's own come last.
        const bool isClip = equalsIgnoringCase(each.name(), "clip");
        rewritesClip = rewritesClip || (isClip && !isRight);
        isKept[each.number - 1] = isRight && !(isClip && rewritesClip);
    }
    return isKept;
}

} // namespace

[[gnu::noinline]] Status writeDeclarations(WriteContext& context, Slot node, Element& element) {
    World& world = *context.world;
    dropDeclarations(element);
    const Slot model = element.is("override") || element.find("src") ? modelAround(world, node) : 0;
    const Prefab* prefab = model ? world.model(model).prefab.get() : nullptr;
    const NodeDetails* details =
        prefab ? prefab->nodes()[node == model ? 0 : prefab->partOf(node)].details.get() : nullptr;
    const std::span<const ComponentDeclaration> inFile =
        details ? details->declarations : std::span<const ComponentDeclaration>();
    FWGL_LET(declarations, world.declarationsOf(node));
    FWGL_LET(isKept, findKept(context, model, node, inFile, declarations));
    FWGL_TRY(writeWithout(context, inFile, isKept, declarations, element));
    for (const ComponentDeclaration& each : declarations) {
        const bool isInFile = each.isInherited && each.number - 1 < isKept.size() && isKept[each.number - 1];
        if (!isInFile) FWGL_TRY(writeDeclaration(context, node, each, element));
    }
    return {};
}

} // namespace fwgl
