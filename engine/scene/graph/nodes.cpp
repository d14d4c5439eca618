#include "scene/graph/nodes.hpp"

#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/assets/maps.hpp"
#include "scene/components/shapes.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/joints.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// Calls `visit` with the pool that holds the data of this kind, if there is one.
template <class Visit>
void withPool(World& world, Kind kind, Visit visit) {
    if (kind == Kind::scene) visit(world.scenes);
    else if (kind == Kind::camera) visit(world.cameras);
    else if (kind == Kind::light) visit(world.lights);
    else if (kind == Kind::joint) visit(world.joints);
    else if (kind == Kind::model) visit(world.models);
    else if (hasDrawStyle(kind)) visit(world.drawStyles);
    else if (isPrimitive(kind)) visit(world.dimensions);
    else if (isProcedural(kind)) visit(world.procedurals);
}

/// Gives the node a copy of its kind's data in slot `original`, or the defaults for slot 0.
Status addKindData(World& world, Slot node, Slot original) {
    Result<Slot> dataSlot = Slot{0};
    withPool(world, world.kindOf(node), [&](auto& pool) {
        dataSlot = pool.add();
        if (!dataSlot) return;
        if (original) pool[*dataSlot] = pool[original];
        if constexpr (requires { pool[original].node; }) pool[*dataSlot].node = node;
    });
    if (dataSlot) world.graph.nodes[node].dataSlot = *dataSlot;
    return dataSlot.status();
}

void freeNode(World& world, Slot node) {
    if (world.graph.nodes[node].hasAnimation) world.animation->forget(node);
    world.components.remove(node);
    world.outlines.remove(node);
    removeStyle(world, node);
    world.graph.unlink(node);
    setShape(world, node, {});
    if (const Slot dataSlot = world.dataSlotOf(node)) {
        for (size_t i = 0; world.kindOf(node) == Kind::scene && i < sceneMapCount; ++i)
            world.assets.releaseTexture(world.scenes[dataSlot].maps[i]);
        for (const Slot effect : postEffectsOf(world, node)) world.assets.releaseMaterial(effect);
    }
    world.names.remove(world.graph.nodes[node].name);
    world.annotations.remove(node);
    withPool(world, world.kindOf(node), [&](auto& pool) { pool.remove(world.dataSlotOf(node)); });
    world.graph.remove(node);
}

Status copyAnnotations(World& world, Slot from, Slot to) {
    const Annotations* original = world.annotations.find(from);
    if (!original) return {};
    FWGL_LET(copy, hasRoomFor(original->data.size()) ? world.annotations.findOrAdd(to) : outOfMemory());
    *copy = *original;
    copy->hasListeners = false;
    return {};
}

Status copyContent(World& world, Slot from, Slot to) {
    Graph& graph = world.graph;
    if (const Slot dataSlot = world.dataSlotOf(from)) FWGL_TRY(addKindData(world, to, dataSlot));
    FWGL_TRY(setName(world, to, nameOf(world, from)));
    FWGL_TRY(copyStyle(world, from, to));
    FWGL_TRY(graph.setShear(to, graph.shearOf(from)));
    FWGL_TRY(copyAnnotations(world, from, to));
    const uint32_t generation = graph.transforms[to].generation;
    graph.transforms[to] = graph.transforms[from];
    graph.transforms[to].generation = generation;
    graph.authored[to] = graph.authored[from];
    graph.nodes[to].visible = graph.nodes[from].visible;
    graph.nodes[to].castsShadow = graph.nodes[from].castsShadow;
    graph.nodes[to].receivesShadow = graph.nodes[from].receivesShadow;
    if (const Outline* outline = world.outlines.find(from)) FWGL_TRY(setOutline(world, to, *outline));
    graph.nodes[to].isDerived = graph.nodes[to].isOfHelper = graph.nodes[from].isOfHelper;
    graph.nodes[to].isUpdated = graph.nodes[from].isUpdated;
    graph.nodes[to].origin = graph.nodes[from].origin;
    setShape(world, to, graph.shapes[from]);
    return world.kindOf(to) == Kind::joint ? updateDofMatrix(world, to) : Status();
}

std::string describe(const World& world, Slot node) {
    const std::string_view name = nameOf(world, node);
    return name.empty() ? std::string("the node") : quoted(name);
}

} // namespace

Result<Slot> createNode(World& world, Kind kind) {
    FWGL_LET(node, world.graph.add(kind));
    NodeGuard guard(world, node);
    FWGL_TRY(isPrimitive(kind) ? useDefaultMesh(world, node) : addKindData(world, node, 0));
    if (isBillboard(kind)) FWGL_TRY(setDrawStyle(world, node, {}));
    if (kind == Kind::grid) world.graph.shapes[node].color = {0.52, 0.55, 0.6, 1};
    if (kind == Kind::scene) FWGL_TRY(makeAnchor(world, node, node));
    if (kind == Kind::camera) {
        FWGL_TRY(setPosition(world, node, {0, 0, 5}));
        setAim(world, node, {.target = dvec3(0)});
    }
    return guard.keep();
}

Result<Slot> createChild(World& world, Slot parent, Kind kind, std::string_view name) {
    FWGL_LET(node, createNode(world, kind));
    NodeGuard guard(world, node);
    FWGL_TRY(setName(world, node, name));
    FWGL_TRY(attach(world, parent, node));
    return guard.keep();
}

void destroyNode(World& world, Slot top) {
    removeFromSpace(world, top);
    for (Slot node = top;;) {
        while (const Slot child = world.graph.nodes[node].firstChild) node = child;
        const Slot parent = world.graph.nodes[node].parent;
        freeNode(world, node);
        if (node == top) return;
        node = parent;
    }
}

Result<Slot> copyNode(World& world, Slot original) {
    FWGL_LET(copy, world.graph.add(world.kindOf(original)));
    NodeGuard guard(world, copy);
    FWGL_TRY(copyContent(world, original, copy));
    world.graph.nodes[copy].origin = 0;
    return guard.keep();
}

Result<Slot> cloneNode(World& world, Slot top) {
    Graph& graph = world.graph;
    FWGL_LET(root, copyNode(world, top));
    NodeGuard guard(world, root);
    Slot copy = root;
    uint32_t depth = 0;
    Traversal walk(graph, top);
    for (walk.step(); walk; walk.step()) {
        for (; depth >= walk.depth(); --depth) copy = graph.nodes[copy].parent;
        FWGL_LET(child, graph.add(world.kindOf(walk.node())));
        graph.append(copy, child);
        copy = child;
        ++depth;
        FWGL_TRY(copyContent(world, walk.node(), copy));
    }
    FWGL_TRY(copyComponents(world, top, root));
    if (world.shapeBuilder) world.shapeBuilder->redirect(top, root);
    if (world.animation) FWGL_TRY(world.animation->copy(top, root));
    return guard.keep();
}

Result<Slot> cloneAtRest(World& world, Slot top) {
    RestPoseScope restPose(world.animation.get());
    FWGL_TRY(restPose.begin(top));
    FWGL_LET(copy, cloneNode(world, top));
    NodeGuard guard(world, copy);
    FWGL_TRY(copyReferences(world, top, copy));
    // The warnings are dropped: they were reported for the original.
    if (Warnings repeated; world.animation) FWGL_TRY(world.animation->start(copy, repeated));
    return guard.keep();
}

Status attach(World& world, Slot parent, Slot child) {
    if (world.graph.isWithin(parent, child)) {
        return fail(ErrorCode::cycle,
                    {"Cannot add ", describe(world, child), parent == child ? " to itself" : " to its own descendant",
                     ": it would become its own ancestor."});
    }
    FWGL_TRY(reserveRowsFor(world.graph, child, parent));
    detach(world, child);
    world.graph.append(parent, child);
    addToSpace(world.graph, child);
    if (world.kindOf(child) == Kind::camera) world.camera(child).attachOrder = nextStamp();
    return {};
}

void detach(World& world, Slot child) {
    removeFromSpace(world, child);
    world.graph.unlink(child);
}

Status setVisible(World& world, Slot node, bool visible) {
    if (world.graph.nodes[node].visible == visible) return {};
    if (visible) FWGL_TRY(reserveRowsFor(world.graph, node, world.graph.nodes[node].parent));
    world.graph.nodes[node].visible = visible;
    if (visible) addToSpace(world.graph, node);
    else removeFromSpace(world, node);
    return {};
}

Status setOutline(World& world, Slot node, const Outline& outline) {
    if (!outline.color && outline.width == Outline().width) {
        world.outlines.remove(node);
        return {};
    }
    FWGL_LET(stored, world.outlines.findOrAdd(node));
    *stored = {outline.color, outline.width, node};
    return {};
}

std::string_view nameOf(const World& world, Slot node) {
    const Slot name = world.graph.nodes[node].name;
    return name ? std::string_view(world.names[name]) : std::string_view();
}

Status setName(World& world, Slot node, std::string_view name) {
    if (name.size() > limits::nameBytes) {
        return fail(ErrorCode::limitExceeded,
                    {"The id ", quoted(name), " is longer than ", limits::nameBytes, " bytes."});
    }
    // Naming a node that is in no tree, as the XML writer does for each part, does not invalidate the index of ids.
    const Node& links = world.graph.nodes[node];
    if (links.parent || links.firstChild || world.references.finder.root() == node) ++world.graph.revision;
    Result<Slot> stored = name.empty() ? Slot{0} : world.names.add(name);
    if (stored) world.names.remove(std::exchange(world.graph.nodes[node].name, *stored));
    return stored.status();
}

Slot findNode(const World& world, Slot top, std::string_view name) {
    if (name.empty()) return 0;
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        if (nameOf(world, walk.node()) == name) return walk.node();
    }
    return 0;
}

std::string_view enclosingModelUrl(World& world, Slot node) {
    for (; node; node = world.graph.nodes[node].parent) {
        if (world.kindOf(node) == Kind::model && !world.model(node).address.empty()) return world.model(node).address;
    }
    return {};
}

Slot activeCamera(World& world, Slot scene) {
    Handle& active = world.scene(scene).activeCamera;
    if (world.graph.holds(active) && world.graph.rootOf(active.slot) == scene) return active.slot;
    const Camera* first = nullptr;
    for (Slot slot = 1; slot < world.cameras.endSlot(); ++slot) {
        if (!world.cameras.isUsed(slot)) continue;
        const Camera& camera = world.cameras[slot];
        if (camera.attachOrder == Camera::never) continue;
        if ((!first || camera.attachOrder < first->attachOrder) && world.graph.rootOf(camera.node) == scene)
            first = &camera;
    }
    active = world.graph.handleOf(first ? first->node : 0);
    return active.slot;
}

} // namespace fwgl
