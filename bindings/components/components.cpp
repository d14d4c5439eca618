// The engine's stored copy of each game system's component, which it saves and clones, and whose references it binds.
// web/lib/systems/stored-components.ts is the other side.
#include "core/memory.hpp"
#include "formats/xml/writer/data_url.hpp"
#include "handles.hpp"
#include "scene/components/encoding.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl::bindings {
namespace {

/// Writes each embedded file's URL, its index among the files in this outbox, and its content as a data URL. The
/// content is empty for a file that has been written already.
Status sendFiles(Outbox& out, const Component& component, Buffer<const FileRecord*>& sent) {
    out << component.files.size();
    for (const auto& file : component.files) {
        const auto number = static_cast<size_t>(std::ranges::find(sent, file.get()) - sent.begin());
        const bool isNew = number == sent.size();
        if (isNew && !sent.push(file.get())) return outOfMemory();
        FWGL_LET(url, isNew ? dataUrlOf(file->bytes) : std::string());
        out << file->address << number << url;
    }
    return {};
}

/// Returns the number of game systems' components in the subtree. Outbox: the node, key, origin, `isInherited`, base
/// URL, encoded element and files of each.
Result<double> listComponents(double handle) {
    FWGL_LET(top, nodeAt(handle));
    Outbox out;
    double count = 0;
    Buffer<const FileRecord*> sent;
    for (Traversal walk(world.graph, top); walk && !world.components.empty(); walk.step()) {
        for (const Component& each : world.components.of(walk.node())) {
            if (!isSystemComponent(each.name())) continue;
            FWGL_LET(encoded, component::encode(*each.element));
            out << handleOfNode(walk.node()) << each.key << each.origin << (each.isInherited ? 1 : 0)
                << (each.isInherited && each.base.empty() ? enclosingModelUrl(world, walk.node()) : each.base)
                << encoded;
            FWGL_TRY(sendFiles(out, each, sent));
            ++count;
        }
    }
    FWGL_TRY(out.send());
    return count;
}

/// Copies the bound references from `old` to `made`, except those of the attribute `reset`.
void keepReferences(const Component& old, const Component& made, const ReferenceType* reset) {
    std::vector<Reference> references;
    for (const Reference& fresh : made.references) {
        if (fresh.type == reset) references.push_back(fresh);
        for (size_t i = 0; fresh.type != reset && fresh.item == 0 && i < old.references.size(); ++i) {
            if (old.references[i].type == fresh.type) references.push_back(old.references[i]);
        }
    }
    made.references = std::move(references);
}

/// Adds a component, or replaces the one with this key, and returns its key. Inbox: the name of a reference attribute
/// that has just been set (or an empty string), the base URL, and the encoded element.
Result<double> storeComponent(double handle, double key, double origin, double isInherited) {
    const Inbox inbox;
    FWGL_LET(node, nodeAt(handle));
    std::string_view text = inbox.text();
    const std::string_view reset = takeUpTo('\0', text);
    const std::string_view base = takeUpTo('\0', text);
    FWGL_LET(element, component::decode(text));
    if (!hasRoomFor(base.size())) return outOfMemory();
    Component made = Component::of(std::move(element));
    made.origin = static_cast<uint32_t>(origin);
    made.isInherited = isInherited != 0;
    made.base = base;
    Component* old = world.components.withKey(node, static_cast<uint32_t>(key));
    if (!old) {
        made.key = ++world.references.lastKey;
        FWGL_TRY(addComponent(world, node, made));
        return static_cast<double>(made.key);
    }
    made.key = old->key;
    made.number = old->number;
    for (const auto& file : old->files) made.hold(file);
    FWGL_TRY(readReferences(made));
    if (!hasRoomFor((made.references.size() + old->references.size()) * sizeof(Reference) * 4)) return outOfMemory();
    keepReferences(*old, made, findReferenceType(made.name(), reset));
    *old = std::move(made);
    FWGL_TRY(addReferences(world, node, *old));
    return key;
}

Status removeComponent(double handle, double key) {
    FWGL_LET(node, nodeAt(handle));
    world.components.erase(node, static_cast<uint32_t>(key));
    return {};
}

/// Outbox: the encoded element, with each reference written as its target's current id.
Status encodeComponent(double handle, double key) {
    FWGL_LET(node, nodeAt(handle));
    const Component* component = world.components.withKey(node, static_cast<uint32_t>(key));
    if (!component) return disposed("component");
    Warnings forSaving;
    FWGL_LET(element, formatComponent(world, world.graph.rootOf(node), node, *component, forSaving));
    FWGL_LET(encoded, component::encode(element));
    return (Outbox() << encoded).send();
}

/// Inbox: the name of a reference attribute. Outbox: for each target, the index of the list item that refers to it, and
/// its handle.
Status listReferenced(double handle, double key) {
    const Inbox attribute;
    FWGL_LET(node, nodeAt(handle));
    const Component* component = world.components.withKey(node, static_cast<uint32_t>(key));
    if (!component) return disposed("component");
    const ReferenceType* type = findReferenceType(component->name(), attribute.text());
    if (!type) return invalid({"The attribute ", quoted(attribute.text()), " is not a reference."});
    Outbox out;
    for (Reference& reference : component->references) {
        if (reference.type != type) continue;
        FWGL_LET(nodes, nodesOf(world, node, reference));
        for (const Slot each : nodes) out << reference.item << handleOfNode(each);
    }
    return out.send();
}

} // namespace

EMSCRIPTEN_BINDINGS(components) {
    expose<listComponents>("listComponents");
    expose<storeComponent>("storeComponent");
    expose<removeComponent>("removeComponent");
    expose<encodeComponent>("encodeComponent");
    expose<listReferenced>("listReferenced");
}

} // namespace fwgl::bindings
