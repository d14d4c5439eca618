// Writes a node's components. Those that are in the source text keep their formatting.
#include "formats/document/prefab.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/writer/data_url.hpp"
#include "formats/xml/writer/write_context.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl {
namespace {

using markup::Element;

/// Names from an archive may not be valid in XML.
bool isName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isNameCharacter);
}

/// A component can be edited, so its element takes whatever attributes it has now.
Status updateAttributes(WriteContext& context, const component::Element& parsed, const Component& component,
                        Element& element) {
    const bool isNode = isNodeComponent(parsed.name);
    for (size_t i = 0; i < element.attributes.size();) {
        const std::string_view name = element.attributes[i].name();
        if (parsed.has(name) || (isNode && dialect::isGroupAttribute(name))) ++i;
        else element.remove(name);
    }
    const std::string_view base = component.base;
    const UrlResolver urls{base.empty() ? context.urls->readFrom : base, context.urls->writtenTo};
    for (const auto& [name, value] : parsed.attributes) {
        if (indexOfWord(schema::componentAddresses, concat({parsed.name, ".", name})) < 0) {
            if (isName(name)) context.file.set(element, name, value);
            continue;
        }
        const auto held = std::ranges::find(component.files, trim(value), &FileRecord::address);
        FWGL_LET(address, held == component.files.end() ? urls.rebase(value) : dataUrlOf((*held)->bytes));
        context.file.set(element, name, address);
    }
    return {};
}

// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
Status writeNewElement(markup::Markup& file, const component::Element& parsed, Element& parent) {
    if (!isName(parsed.name)) return {};
    FWGL_LET(element, file.create(file.intern(parsed.name)));
    file.place(parent, *element);
    for (const auto& [name, value] : parsed.attributes) {
        // An action is written out in full, since nothing says where its file is from here.
        if (isName(name) && (name != "action" || !parsed.child("action"))) file.set(*element, name, value);
    }
    for (const component::Element& child : parsed.children) FWGL_TRY(writeNewElement(file, child, *element));
    return {};
}

/// For two elements of the same shape.
// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
bool hasSameValues(const component::Element& a, const component::Element& b) {
    bool isSame =
        std::ranges::equal(a.attributes, b.attributes, {}, &component::Attribute::value, &component::Attribute::value);
    for (size_t i = 0; i < a.children.size(); ++i) isSame = isSame && hasSameValues(a.children[i], b.children[i]);
    return isSame;
}

/// Updates the node references in an existing element and its descendants.
// NOLINTNEXTLINE(misc-no-recursion): an element's depth is bounded
Status updateReferences(markup::Markup& file, const component::Element& existing, const component::Element& now,
                        Element& element) {
    for (size_t i = 0; i < now.attributes.size(); ++i) {
        const auto& [name, value] = now.attributes[i];
        if (value != existing.attributes[i].value) file.set(element, name, value);
    }
    for (size_t i = 0; i < now.children.size(); ++i) {
        if (i < element.children.size()) {
            FWGL_TRY(updateReferences(file, existing.children[i], now.children[i], *element.children[i]));
        } else if (!hasSameValues(existing.children[i], now.children[i])) {
            // An action's own file still has the joint's old id.
            element.remove("action");
            FWGL_TRY(writeNewElement(file, now.children[i], element));
        }
    }
    return {};
}

/// Whether `existing` is a child of the element, or of one of its overrides.
bool holds(const Element& element, const Element& existing) {
    const Element* parent = existing.parent;
    return parent == &element || (parent && parent->is("override") && parent->parent == &element);
}

Status writeComponent(WriteContext& context, Slot node, const Component& component, Element& element) {
    World& world = *context.world;
    FWGL_LET(parsed, formatComponent(world, world.graph.rootOf(node), node, component, *context.warnings));
    if (isNodeComponent(parsed.name)) {
        if (element.opening.empty()) element.name = context.file.intern(parsed.name);
        if (element.is(parsed.name)) FWGL_TRY(updateAttributes(context, parsed, component, element));
        return {};
    }
    Element* existing = context.elementOf(component.origin);
    if (!existing || !holds(element, *existing)) {
        FWGL_TRY(writeNewElement(context.file, parsed, element));
        if (isSystemComponent(parsed.name) && !element.placed.empty())
            FWGL_TRY(updateAttributes(context, parsed, component, *element.placed.back()));
        if (parsed.is("clips")) {
            // Its `base` is the URL that its `src` resolved to.
            const std::string source = context.urls->of(parsed.text("src"), component.base);
            if (!source.empty()) context.file.set(*element.placed.back(), "src", source);
        }
        return {};
    }
    existing->isDropped = false;
    if (isSystemComponent(parsed.name)) return updateAttributes(context, parsed, component, *existing);
    context.rebaseUrl(*existing, parsed.is("clips") ? "src" : "action");
    return updateReferences(context.file, *component.element, parsed, *existing);
}

/// Whether one of the scene's own components replaces an inherited one, as a second body does, or a clip of the same
/// name.
bool isReplaced(const Component& inFile, size_t number, std::span<const Component> components) {
    const bool repeats = indexOfWord(schema::repeatingComponents, inFile.name()) >= 0;
    for (const Component& each : components) {
        // It still exists, and will be written out. Inherited components come first.
        if (each.isInherited && each.number == number) return false;
        if (each.isInherited || repeats || !each.is(inFile.name())) continue;
        if (each.element->text("name") == inFile.element->text("name")) return true;
    }
    return false;
}

/// Writes `without`: the components of the model's file that the node does not inherit. `isKept` is parallel to
/// `inFile`.
void writeWithout(WriteContext& context, std::span<const ComponentRecord> inFile, std::span<const bool> isKept,
                  std::span<const Component> components, Element& element) {
    const std::string existing = element.value(dialect::withoutAttribute).value_or("");
    std::string list;
    bool hasChanged = false;
    for (size_t i = 0; i < inFile.size(); ++i) {
        if (isKept[i] && existing.empty()) continue;
        const auto isAlike = [&](const Component& each) { return each.is(inFile[i].name()); };
        const auto rank = static_cast<int>(std::ranges::count_if(inFile.first(i + 1), isAlike));
        const bool wasListed = dialect::isListed(existing, inFile[i], rank);
        const bool isImplied = isKept[i] || (!wasListed && isReplaced(inFile[i], i + 1, components));
        hasChanged = hasChanged || wasListed == isImplied;
        if (!isImplied)
            list += concat({list.empty() ? "" : " ", inFile[i].name(), rank > 1 ? concat({"#", rank}) : ""});
    }
    if (hasChanged && list.empty()) element.remove(dialect::withoutAttribute);
    else if (hasChanged) context.file.set(element, dialect::withoutAttribute, list);
}

/// Which of the components of a node's model can stay inherited, and need not be written.
Result<Buffer<bool>> findKept(WriteContext& context, Slot model, Slot node, std::span<const ComponentRecord> inFile,
                              std::span<const Component> components) {
    Buffer<bool> isKept;
    if (!isKept.resize(inFile.size())) return outOfMemory();
    bool rewritesClip = false;
    for (const Component& each : components) {
        if (!each.isInherited || each.number - 1 >= inFile.size()) continue;
        FWGL_LET(isRight, isStillInherited(context, model, node, each));
        // A later clip may add events to an earlier, and the scene's own come last.
        const bool isClip = each.is("clip");
        rewritesClip = rewritesClip || (isClip && !isRight);
        isKept[each.number - 1] = isRight && !(isClip && rewritesClip);
    }
    return isKept;
}

} // namespace

[[gnu::noinline]] Status writeComponents(WriteContext& context, Slot node, Element& element) {
    World& world = *context.world;
    for (Element* child : element.children) child->isDropped |= isChildComponent(child->name);
    const Slot model = element.is("override") || element.find("src") ? modelAround(world, node) : 0;
    const Prefab* prefab = model ? world.model(model).prefab.get() : nullptr;
    const NodeDetails* details =
        prefab ? prefab->nodes()[node == model ? 0 : prefab->partOf(node)].details.get() : nullptr;
    const std::span<const ComponentRecord> inFile = details ? details->components : std::span<const ComponentRecord>();
    FWGL_LET(components, world.componentsOf(node));
    FWGL_LET(isKept, findKept(context, model, node, inFile, components));
    writeWithout(context, inFile, isKept, components, element);
    for (const Component& each : components) {
        const bool isInFile = each.isInherited && each.number - 1 < isKept.size() && isKept[each.number - 1];
        if (!isInFile) FWGL_TRY(writeComponent(context, node, each, element));
    }
    return {};
}

} // namespace fwgl
