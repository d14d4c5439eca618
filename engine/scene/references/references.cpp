#include "scene/references/references.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/references/camera_textures.hpp"
#include "scene/references/reference_text.hpp"

namespace fwgl {
namespace {

/// Bit 31 is set and slots have 24 bits, so an id's key never equals a slot.
uint32_t keyOf(std::string_view id) { return static_cast<uint32_t>(hashText(id)) | (1U << 31); }

/// Calls `visit` with each reference in the node's components.
template <class Visit>
Status forEachReference(World& world, Slot owner, Visit visit) {
    FWGL_LET(components, world.componentsOf(owner));
    for (const Component& component : components) {
        for (Reference& reference : component.references) FWGL_TRY(visit(reference));
    }
    return {};
}

Status indexReference(World& world, Slot owner, const Reference& reference) {
    // The users of a camera's texture are found in the graph.
    if (reference.type->scope == ReferenceScope::scene) return {};
    ReferrerIndex& index = world.references.referrers;
    const Handle handle = world.graph.handleOf(owner);
    const bool isBound = world.graph.holds(reference.node);
    const std::string_view id = isBound ? nameOf(world, reference.node.slot) : reference.text;
    const bool fits = (!isBound || index.add(reference.node.slot, handle)) &&
                      ((isBound && !reference.isProvisional) || index.add(keyOf(id), handle));
    return fits ? Status() : outOfMemory();
}

/// Removes stale handles and duplicates.
void keepUniqueLive(const Graph& graph, Buffer<Handle>& owners) {
    size_t count = 0;
    for (const Handle owner : owners) {
        if (graph.holds(owner)) owners[count++] = owner;
    }
    owners.truncate(count);
    std::ranges::make_heap(owners, {}, &Handle::slot);
    std::ranges::sort_heap(owners, {}, &Handle::slot);
    owners.truncate(owners.size() - std::ranges::unique(owners).size());
}

/// Rebuilds the index whenever it has doubled, so that its size stays in proportion to the live references.
Status refreshReferrers(World& world) {
    References& state = world.references;
    if (state.referrers.size() < (state.freshReferrers * 2) + 64) return {};
    Buffer<Handle> owners;
    if (!state.referrers.listAll(owners)) return outOfMemory();
    keepUniqueLive(world.graph, owners);
    ReferrerIndex stale = std::exchange(state.referrers, {});
    for (const Handle owner : owners) {
        Status status =
            forEachReference(world, owner.slot, [&](auto& each) { return indexReference(world, owner.slot, each); });
        if (status) continue;
        state.referrers = std::move(stale);
        return status;
    }
    state.freshReferrers = state.referrers.size();
    return {};
}

/// Whether the item means all nodes with an id. Such an item is never bound.
bool standsForEvery(NodeFinder& finder, const Reference& reference, std::string_view text) {
    return reference.type->scope == ReferenceScope::every &&
           (text.find('#') == std::string_view::npos || finder.countOf(text) > 0);
}

Status bindIn(World& world, NodeFinder& finder, Slot owner, Reference& reference, std::string_view text) {
    const Graph& graph = world.graph;
    const Slot found = standsForEvery(finder, reference, text) ? 0 : finder.find(*reference.type, owner, text);
    if (!found) return {};
    // If a deleted node shared its id with others, only a new node under its old parent may replace it.
    const bool isInOldParent = graph.holds(reference.tree) && graph.isWithin(found, reference.tree.slot);
    if (reference.namesake && (graph.handleOf(found) == reference.namesake || !isInOldParent)) return {};
    Reference bound{.type = reference.type, .node = graph.handleOf(found)};
    bound.isProvisional = !finder.isPreferred(*reference.type, found);
    if (bound.node != reference.node) FWGL_TRY(indexReference(world, owner, bound));
    reference.isToPart = reference.isToPart && bound.node == reference.node;
    reference.node = bound.node;
    reference.isProvisional = bound.isProvisional;
    reference.tree = graph.handleOf(finder.root());
    reference.namesake = {};
    return {};
}

/// Updates ReferenceScope::every lists after a rename: the new id replaces the old, or joins it if other nodes still
/// have that.
Status renameInLists(World& world, Slot owner, const Component& component, Slot node, std::string_view old) {
    std::vector<Reference>& list = component.references;
    const std::string_view id = nameOf(world, node);
    NodeFinder& finder = finderOf(world, world.graph.rootOf(node));
    for (size_t i = list.size(); i-- > 0;) {
        const ReferenceType* type = list[i].type;
        const auto names = [&](const Reference& each, std::string_view text) {
            return each.type == type && !world.graph.holds(each.node) && each.text == text;
        };
        if (type->scope != ReferenceScope::every || !names(list[i], old)) continue;
        if (!hasRoomFor(growthOf(list) + id.size())) return outOfMemory();
        if (std::ranges::none_of(list, [&](const Reference& each) { return names(each, id); })) {
            Reference added{type, list[i].element, list[i].item};
            if (type->canHold(id) && finder.countOf(id) == 1) added.text = id;
            else added.node = world.graph.handleOf(node);
            if (added.node) added.text = "#0";
            added.tree = world.graph.handleOf(finder.root());
            FWGL_TRY(indexReference(world, owner, added));
            list.insert(list.begin() + static_cast<ptrdiff_t>(i) + 1, std::move(added));
        }
        if (finder.countOf(old) == 0) list.erase(list.begin() + static_cast<ptrdiff_t>(i));
    }
    return {};
}

/// `copy` starts as the original's reference, and `copies` has the clone's nodes by their originals.
Status copyReference(World& world, Slot from, Slot to, const NodeCopies& copies, Reference& copy) {
    const Graph& graph = world.graph;
    const ReferenceType& type = *copy.type;
    if (!graph.holds(copy.node)) {
        for (Handle* node : {&copy.namesake, &copy.tree}) {
            if (const Slot inside = graph.holds(*node) ? copies.of(node->slot) : 0) *node = graph.handleOf(inside);
        }
        return indexReference(world, to, copy);
    }
    const std::string_view id = nameOf(world, copy.node.slot);
    if (const Slot inside = copies.of(copy.node.slot)) {
        copy.node = graph.handleOf(inside);
    } else if (type.scope == ReferenceScope::nearest) {
        // If a search by id finds this same target, the clone may rebind to a nearer node with that id once it is
        // added.
        copy.isProvisional = finderOf(world, graph.rootOf(from)).find(type, from, id) == copy.node.slot;
    } else if (type.scope != ReferenceScope::every) {
        copy = {&type, copy.element, copy.item, std::string(type.canHold(id) ? id : "#0")};
    }
    copy.tree = graph.handleOf(graph.rootOf(to));
    return indexReference(world, to, copy);
}

/// The node in `top` whose deletion would leave the reference dangling, or 0.
Result<Slot> targetIn(World& world, Slot top, Slot owner, Reference& reference) {
    const Graph& graph = world.graph;
    FWGL_LET(node, resolve(world, owner, reference));
    if (node) return graph.isWithin(node, top) ? node : 0;
    const Slot root = graph.rootOf(owner);
    if (reference.type->scope != ReferenceScope::every || root != graph.rootOf(top)) return Slot{0};
    return finderOf(world, root).hasOutside(reference.text, top) ? 0 : findNode(world, top, reference.text);
}

/// Binds the references that are still looked up by this id, and appends the owners of those that remain so.
Status bindById(World& world, std::string_view id, Buffer<Handle>& unbound) {
    Buffer<Handle> owners;
    if (!world.references.referrers.take(keyOf(id), owners)) return outOfMemory();
    keepUniqueLive(world.graph, owners);
    const auto isLookedUpById = [&](const Reference& each) {
        return each.isProvisional || !world.graph.holds(each.node);
    };
    for (const Handle owner : owners) {
        FWGL_TRY(forEachReference(world, owner.slot, [&](Reference& each) -> Status {
            if (isLookedUpById(each) && (each.isProvisional || each.text == id))
                FWGL_TRY(resolve(world, owner.slot, each).status());
            if (!isLookedUpById(each)) return {};
            return unbound.push(owner) ? indexReference(world, owner.slot, each) : outOfMemory();
        }));
    }
    return {};
}

/// The nodes that may have a reference into a subtree.
Result<Buffer<Handle>> possibleReferrers(World& world, Slot top) {
    const ReferrerIndex& index = world.references.referrers;
    Buffer<Handle> owners;
    NameMap seenIds;
    for (Traversal walk(world.graph, top); walk && !index.empty() && world.graph.nodes[top].parent; walk.step()) {
        const std::string_view id = nameOf(world, walk.node());
        if (id.empty() || seenIds.find(id)) continue;
        FWGL_TRY(seenIds.add(id, 1) ? bindById(world, id, owners) : outOfMemory());
    }
    for (Traversal walk(world.graph, top); walk && !index.empty(); walk.step()) {
        if (!index.list(walk.node(), owners)) return outOfMemory();
    }
    keepUniqueLive(world.graph, owners);
    return owners;
}

/// When a reference's `namesake` is deleted or renamed, excludes the next node with that id in its turn.
Status findNextNamesakes(World& world, std::span<const Handle> owners) {
    const Graph& graph = world.graph;
    for (const Handle owner : owners) {
        if (!graph.holds(owner)) continue;
        FWGL_TRY(forEachReference(world, owner.slot, [&](Reference& each) {
            if (each.namesake && (!graph.holds(each.namesake) || nameOf(world, each.namesake.slot) != each.text)) {
                NodeFinder& finder = finderOf(world, graph.rootOf(owner.slot));
                each.namesake = graph.handleOf(finder.find(*each.type, owner.slot, each.text));
            }
            return Status();
        }));
    }
    return {};
}

bool hasCamera(const World& world, Slot top) {
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (world.kindOf(walk.node()) == Kind::camera) return true;
    }
    return false;
}

std::string describe(const World& world, Slot node) {
    if (world.kindOf(node) == Kind::scene) return "the scene";
    const std::string_view id = nameOf(world, node);
    return id.empty() ? concat({"a ", kindName(world.kindOf(node)), " with no id"}) : quoted(id);
}

std::string describe(const World& world, Slot owner, const ReferenceType& type) {
    return concat({"<", type.element, " ", type.attribute, "> of ", describe(world, owner)});
}

} // namespace

NodeFinder& finderOf(World& world, Slot root) {
    References& state = world.references;
    if (state.finder.root() != root || state.finderRevision != world.graph.revision) state.finder = {world, root};
    state.finderRevision = world.graph.revision;
    return state.finder;
}

Status addReferences(World& world, Slot owner, Component& component) {
    if (!component.key) component.key = ++world.references.lastKey;
    if (component.references.empty()) FWGL_TRY(readReferences(component));
    if (!component.references.empty()) FWGL_TRY(refreshReferrers(world));
    for (const Reference& reference : component.references) FWGL_TRY(indexReference(world, owner, reference));
    return {};
}

Status bindReferences(World& world, Slot owner, const Component& component) {
    for (Reference& reference : component.references) FWGL_TRY(resolve(world, owner, reference).status());
    return {};
}

Status bindTree(World& world, Slot top) {
    for (Traversal walk(world.graph, top); walk && !world.references.referrers.empty(); walk.step()) {
        const Slot owner = walk.node();
        FWGL_TRY(forEachReference(world, owner, [&](auto& each) { return resolve(world, owner, each).status(); }));
    }
    return bindCameraTextures(world, top);
}

Status bindParts(World& world, Slot model, Slot firstPart) {
    if (world.references.referrers.empty() && !world.assets.hasCameraImages()) return {};
    FWGL_LET(finder, NodeFinder::ofParts(world, model, firstPart));
    const auto bindInherited = [&](Slot owner) -> Status {
        FWGL_LET(components, world.componentsOf(owner));
        for (const Component& component : components) {
            if (!component.isInherited) continue;
            FWGL_TRY(readReferences(component));
            for (Reference& reference : component.references) {
                FWGL_TRY(bindIn(world, finder, owner, reference, reference.text));
                reference.isToPart = static_cast<bool>(reference.node);
                FWGL_TRY(indexReference(world, owner, reference));
            }
        }
        return {};
    };
    FWGL_TRY(bindInherited(model));
    for (Slot part = firstPart; part; part = world.graph.nodes[part].next) {
        for (Traversal walk(world.graph, part); walk; walk.step()) FWGL_TRY(bindInherited(walk.node()));
    }
    return world.kindOf(model) == Kind::scene ? bindTree(world, model) : bindCameraParts(world, finder, firstPart);
}

Result<Slot> resolve(World& world, Slot owner, Reference& reference) {
    const Graph& graph = world.graph;
    const bool isAlive = graph.holds(reference.node);
    if (reference.isPinned) return isAlive ? reference.node.slot : 0;
    const Slot root = graph.rootOf(owner);
    const bool isOfScene = reference.type->scope == ReferenceScope::scene;
    if (isAlive && !reference.isProvisional) {
        const bool hasStayed = !isOfScene && graph.holds(reference.tree) && graph.isWithin(owner, reference.tree.slot);
        if (hasStayed || graph.rootOf(reference.node.slot) == root) return reference.node.slot;
    }
    const std::string_view text = isAlive ? nameOf(world, reference.node.slot) : reference.text;
    FWGL_TRY(bindIn(world, finderOf(world, root), owner, reference, text));
    const bool isFound = graph.holds(reference.node) && (!isOfScene || graph.rootOf(reference.node.slot) == root);
    return isFound ? reference.node.slot : 0;
}

Result<Buffer<Slot>> nodesOf(World& world, Slot owner, Reference& reference) {
    const Slot root = world.graph.rootOf(owner);
    const ReferenceType& type = *reference.type;
    Buffer<Slot> nodes;
    FWGL_LET(node, resolve(world, owner, reference));
    if (node && world.graph.rootOf(node) == root && !nodes.push(node)) return outOfMemory();
    if (!node && type.scope == ReferenceScope::every && !reference.text.empty())
        FWGL_TRY(finderOf(world, root).findEvery(type, reference.text, nodes));
    return nodes;
}

Status renameNode(World& world, Slot node, std::string_view id) {
    const Graph& graph = world.graph;
    const std::string old(nameOf(world, node));
    if (old.empty() || old == id) return setName(world, node, id);
    if (world.kindOf(node) == Kind::camera) FWGL_TRY(bindCameraTextures(world, graph.rootOf(node)));
    Buffer<Handle> owners;
    FWGL_TRY(bindById(world, old, owners));
    keepUniqueLive(graph, owners);
    FWGL_TRY(setName(world, node, id));
    FWGL_TRY(findNextNamesakes(world, owners));
    for (const Handle owner : owners) {
        if (graph.rootOf(owner.slot) != graph.rootOf(node)) continue;
        FWGL_LET(components, world.componentsOf(owner.slot));
        for (const Component& each : components) FWGL_TRY(renameInLists(world, owner.slot, each, node, old));
    }
    return refreshReferrers(world);
}

Status copyReferences(World& world, Slot original, Slot copy) {
    if (world.references.referrers.empty() && !world.assets.hasCameraImages()) return {};
    FWGL_LET(copies, NodeCopies::make(world.graph, original, copy));
    for (Traversal from(world.graph, original), to(world.graph, copy); from; from.step(), to.step()) {
        FWGL_LET(originals, world.componentsOf(from.node()));
        FWGL_LET(components, world.componentsOf(to.node()));
        for (size_t i = 0; i < std::min(originals.size(), components.size()); ++i) {
            FWGL_TRY(bindReferences(world, from.node(), originals[i]));
            if (!ensureReserve()) return outOfMemory();
            components[i].references = originals[i].references;
            for (Reference& each : components[i].references)
                FWGL_TRY(copyReference(world, from.node(), to.node(), copies, each));
        }
    }
    return copyCameraTextures(world, original, copy, copies);
}

Result<Buffer<Referrer>> referrersOf(World& world, Slot top) {
    const Graph& graph = world.graph;
    FWGL_TRY(refreshReferrers(world));
    FWGL_LET(owners, possibleReferrers(world, top));
    Buffer<Referrer> found;
    const auto check = [&](Slot owner, Reference& reference) -> Status {
        FWGL_LET(target, targetIn(world, top, owner, reference));
        return !target || found.push({owner, target, &reference}) ? Status() : outOfMemory();
    };
    for (const Handle owner : owners) {
        if (graph.isWithin(owner.slot, top)) continue;
        FWGL_TRY(forEachReference(world, owner.slot, [&](auto& each) { return check(owner.slot, each); }));
    }
    if (!world.assets.hasCameraImages() || !graph.nodes[top].parent || !hasCamera(world, top)) return found;
    FWGL_LET(uses, cameraTexturesIn(world, graph.rootOf(top)));
    for (const TextureUse& use : uses) {
        if (!graph.isWithin(use.node, top)) FWGL_TRY(check(use.node, cameraReferenceOf(world, use.texture)));
    }
    return found;
}

void deleteNode(World& world, Slot top, Warnings& warnings) {
    // Deleting frees memory, so it goes ahead even if these lookups run out of it.
    Result<Buffer<Referrer>> found = referrersOf(world, top);
    Buffer<Referrer> referrers = found ? std::move(*found) : Buffer<Referrer>();
    if (!referrers.empty()) {
        const auto& [owner, target, reference] = referrers[0];
        const std::string more = referrers.size() > 1 ? concat({", and by ", referrers.size() - 1, " more"}) : "";
        warnings.add(ErrorCode::unknownName, {"The deleted node, ", describe(world, target), ", is still named by ",
                                              describe(world, owner, *reference->type), more, "."});
    }
    for (const auto& [owner, target, reference] : referrers) {
        const std::string_view id = nameOf(world, target);
        const bool keepsId =
            reference->type->canHold(id) && (reference->type->scope != ReferenceScope::every || !reference->node);
        reference->text = keepsId ? id : "#0";
    }
    Result<Buffer<Handle>> owners = possibleReferrers(world, top);
    const Handle parent = world.graph.handleOf(world.graph.nodes[top].parent);
    // A finder skips deleted nodes. Keeping it spares each of many deletions a search of the whole tree.
    References& state = world.references;
    if (!parent || state.finderRevision != world.graph.revision) state.finder = {};
    destroyNode(world, top);
    state.finderRevision = world.graph.revision;
    if (owners) std::ignore = findNextNamesakes(world, *owners);
    for (const auto& [owner, target, reference] : referrers) {
        const Slot namesake = finderOf(world, world.graph.rootOf(owner)).find(*reference->type, owner, reference->text);
        reference->namesake = world.graph.handleOf(namesake);
        reference->tree = parent;
        std::ignore = indexReference(world, owner, *reference);
    }
}

Result<std::string> formatReference(World& world, Slot top, Slot owner, Reference& reference, Warnings& warnings) {
    const Graph& graph = world.graph;
    const ReferenceType& type = *reference.type;
    FWGL_TRY(resolve(world, owner, reference).status());
    if (!hasRoomFor(reference.text.size())) return outOfMemory();
    NodeFinder& finder = finderOf(world, top);
    if (!graph.holds(reference.node)) {
        const bool excludesOthers = reference.isPinned || reference.namesake;
        const bool isTaken =
            excludesOthers && (reference.text.empty() || finder.find(type, owner, reference.text) != 0);
        return isTaken ? reference.text + "#0" : reference.text;
    }
    const Slot node = reference.node.slot;
    const std::string id(type.canHold(nameOf(world, node)) ? nameOf(world, node) : "");
    if (graph.isWithin(node, top)) {
        // An authored `id#n` is kept while it still names this node.
        const bool isNumbered = reference.text.starts_with(id + "#");
        return isNumbered && finder.find(type, owner, reference.text) == node ? reference.text
                                                                              : finder.format(type, owner, node);
    }
    warnings.add(ErrorCode::notSaved, {describe(world, owner, type), " names ", describe(world, node),
                                       ", which is outside what is being saved."});
    return id.empty() || finder.find(type, owner, id) ? id + "#0" : id;
}

} // namespace fwgl
