#include "formats/document/model_nodes.hpp"

#include "formats/document/capture.hpp"
#include "formats/document/mesh_origin.hpp"
#include "formats/document/prefab.hpp"
#include "formats/recenter.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl {
namespace {

/// V-ART scales MTL's Ns, which goes up to 1000, to OpenGL's shininess, which goes up to 128.
constexpr double vartShininess = 0.128;

/// Like `attach`, but a camera does not count as newly added.
Status moveToEnd(World& world, Slot parent, Slot child) {
    const bool isCamera = world.kindOf(child) == Kind::camera;
    const uint64_t attachOrder = isCamera ? world.camera(child).attachOrder : 0;
    FWGL_TRY(attach(world, parent, child));
    if (isCamera) world.camera(child).attachOrder = attachOrder;
    return {};
}

/// `placed` are some of the parent's children, sorted by index.
Status orderChildren(World& world, Slot parent, std::span<const PartPosition> placed) {
    for (const PartPosition& each : placed) FWGL_TRY(moveToEnd(world, parent, each.node));
    Buffer<Slot> others;
    for (Slot at = world.graph.nodes[parent].firstChild; at != placed[0].node; at = world.graph.nodes[at].next) {
        if (!others.push(at)) return outOfMemory();
    }
    for (size_t p = 0, o = 0; p < placed.size() || o < others.size();) {
        const bool isDue = p < placed.size() && (o == others.size() || placed[p].index <= static_cast<double>(p + o));
        FWGL_TRY(moveToEnd(world, parent, isDue ? placed[p++].node : others[o++]));
    }
    return {};
}

Status copyChildren(World& world, Slot from, Slot to) {
    for (Slot child = world.graph.nodes[from].firstChild; child; child = world.graph.nodes[child].next) {
        FWGL_LET(copy, cloneNode(world, child));
        NodeGuard guard(world, copy);
        FWGL_TRY(attach(world, to, copy));
        guard.keep();
        // It is still a part of the model, and not something new that has been added.
        world.graph.nodes[copy].origin = world.graph.nodes[child].origin;
        if (world.kindOf(copy) == Kind::camera) world.camera(copy).attachOrder = Camera::never;
    }
    return {};
}

/// The model is cloned whole, so that references between its children, such as a skin's joints, point at the copies.
Status copyParts(World& world, Slot built, Slot model) {
    FWGL_LET(copy, cloneNode(world, built));
    const NodeGuard guard(world, copy);
    const Slot firstPart = world.graph.nodes[copy].firstChild;
    while (const Slot child = world.graph.nodes[copy].firstChild) FWGL_TRY(moveToEnd(world, model, child));
    FWGL_TRY(bindParts(world, model, firstPart));
    return world.animation ? world.animation->bindClips(model, world.animation->clipsOf(copy)) : Status();
}

Result<Slot> findObject(World& world, Slot built, std::string_view name) {
    const std::string_view source = world.model(built).source;
    constexpr size_t maxListLength = 200;
    std::string names;
    for (Slot child = world.graph.nodes[built].firstChild; child; child = world.graph.nodes[child].next) {
        // V-ART names what comes before any `o` after the file.
        const std::string_view own = nameOf(world, child).empty() ? source : nameOf(world, child);
        if (own == name) return child;
        if (names.size() < maxListLength) names += concat({names.empty() ? "" : ", ", quoted(own)});
    }
    return fail(ErrorCode::invalidScene,
                {quoted(source), " has no object named ", quoted(name), ". Its objects include ", names, "."});
}

} // namespace

Result<LoadResult> openModel(World& world, Document document, bool forVart) {
    return openModel(world, std::make_shared<Prefab>(world, std::move(document)), {}, forVart);
}

Result<LoadResult> openModel(World& world, std::shared_ptr<Prefab> prefab, LoadResult loaded, bool forVart) {
    FWGL_LET(root, createNode(world, Kind::model));
    NodeGuard guard(world, root);
    world.model(root).prefab = std::move(prefab);
    FWGL_TRY(world.model(root).prefab->open(loaded, forVart ? vartShininess : 1));
    loaded.root = guard.keep();
    return loaded;
}

Status buildModel(World& world, Slot opened) { return world.model(opened).prefab->build(opened).status(); }

Result<Slot> buildScene(World& world, Slot opened) {
    FWGL_LET(scene, createNode(world, Kind::scene));
    NodeGuard guard(world, scene);
    FWGL_TRY(world.model(opened).prefab->build(scene).status());
    return guard.keep();
}

Result<Slot> modelOfScene(World& world, Slot scene) {
    // Images that are still loading are shared anyway, so the warnings do not apply.
    Warnings ignored;
    FWGL_LET(document, capture(world, scene, PrimitiveExport::asParameters, ignored));
    FWGL_LET(opened, openModel(world, std::move(document)));
    NodeGuard guard(world, opened.root);
    FWGL_TRY(buildModel(world, opened.root));
    return guard.keep();
}

Status fillFromModel(World& world, Slot waiting, Slot built) {
    if (world.kindOf(waiting) == Kind::model) {
        FWGL_LET(components, world.componentsOf(built));
        for (const Component& component : components) FWGL_TRY(addComponent(world, waiting, component));
        return copyParts(world, built, waiting);
    }
    FWGL_LET(object, findObject(world, built, nameOf(world, waiting)));
    setShape(world, waiting, world.graph.shapes[object]);
    if (const Prefab* prefab = world.model(built).prefab.get())
        FWGL_TRY(moveOrigin(world, waiting, meshOriginOf(prefab->nodes()[prefab->partOf(object)])));
    return copyChildren(world, object, waiting);
}

Status orderParts(World& world, std::span<PartPosition> positions) {
    const auto parentOf = [&](const PartPosition& each) { return world.graph.nodes[each.node].parent; };
    std::ranges::sort(positions, {}, [&](const PartPosition& each) { return std::pair(parentOf(each), each.index); });
    while (!positions.empty()) {
        const Slot parent = parentOf(positions[0]);
        size_t count = 1;
        while (count < positions.size() && parentOf(positions[count]) == parent) ++count;
        FWGL_TRY(orderChildren(world, parent, positions.first(count)));
        positions = positions.subspan(count);
    }
    return {};
}

} // namespace fwgl
