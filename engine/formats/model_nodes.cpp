#include "formats/model_nodes.hpp"

#include "core/memory.hpp"
#include "formats/model_data.hpp"
#include "scene/nodes.hpp"
#include "scene/shapes.hpp"

namespace fwgl {
namespace {

/// V-ART takes Ns, which goes up to 1000, to OpenGL's shininess, which goes up to 128.
constexpr double vartShininess = 0.128;

Result<Shape> readMaterial(World& world, Unpacker& unpacker, AssetScope& scope, bool forVart) {
    ModelMaterial read;
    read.fields(unpacker);
    FWGL_TRY(unpacker.status());
    if (forVart) read.material.shininess *= vartShininess;
    FWGL_LET(material, scope.addMaterial(read.material));
    Shape shape{.color = read.color, .material = material};
    if (!read.texture.empty()) {
        FWGL_LET(texture, scope.addTexture(read.texture));
        world.assets.updateTexture(texture, read.mapping);
        shape.texture = texture;
    }
    return shape;
}

Result<Slot> readNode(World& world, Unpacker& unpacker, const Buffer<Slot>& nodes, const Buffer<Shape>& looks) {
    ModelNode read;
    read.fields(unpacker);
    FWGL_TRY(unpacker.status());
    const bool hasMesh = !read.mesh.indices.empty();
    const Kind shapeKind = read.mesh.topology == Topology::lines ? Kind::lines : Kind::mesh;
    FWGL_LET(node, createChild(world, nodes[read.parent], hasMesh ? shapeKind : Kind::group, read.name));
    if (hasMesh) {
        setShape(world, node, looks[read.material]);
        FWGL_TRY(setMesh(world, node, std::move(read.mesh)));
    }
    return node;
}

Status copyChildren(World& world, Slot from, Slot to) {
    for (Slot child = world.graph.nodes[from].firstChild; child; child = world.graph.nodes[child].next) {
        FWGL_LET(copy, cloneNode(world, child));
        NodeGuard guard(world, copy);
        FWGL_TRY(attach(world, to, copy));
        guard.keep();
    }
    return {};
}

Result<Slot> findObject(World& world, Slot built, std::string_view name) {
    const std::string_view source = world.models[world.componentOf(built)].source;
    constexpr size_t longestList = 200;
    std::string names;
    for (Slot child = world.graph.nodes[built].firstChild; child; child = world.graph.nodes[child].next) {
        // V-ART names what comes before any `o` after the file.
        const std::string_view own = nameOf(world, child).empty() ? source : nameOf(world, child);
        if (own == name) return child;
        if (names.size() < longestList) names += concat({names.empty() ? "" : ", ", quoted(own)});
    }
    return fail(ErrorCode::invalidScene,
                {quoted(source), " has no object named ", quoted(name), ". Its objects include ", names, "."});
}

} // namespace

Result<Loaded> buildModel(World& world, std::span<const std::byte> packed, std::string_view source, bool forVart) {
    FWGL_LET(root, createNode(world, Kind::model));
    NodeGuard guard(world, root);
    AssetScope scope(world.assets);
    Buffer<Shape> looks;
    Buffer<Slot> nodes;
    if (!hasRoomFor(source.size()) || !looks.push({}) || !nodes.push(root)) return outOfMemory();
    world.models[world.componentOf(root)].source = source;

    Unpacker unpacker(packed);
    uint32_t count = 0;
    for (unpacker(count); count > 0; --count) {
        FWGL_LET(look, readMaterial(world, unpacker, scope, forVart));
        if (!looks.push(look)) return outOfMemory();
    }
    for (unpacker(count); count > 0; --count) {
        FWGL_LET(node, readNode(world, unpacker, nodes, looks));
        if (!nodes.push(node)) return outOfMemory();
    }
    FWGL_TRY(unpacker.status());
    Loaded loaded;
    FWGL_TRY(scope.listTextures(loaded));
    loaded.root = guard.keep();
    return loaded;
}

Status fillFromModel(World& world, Slot waiting, Slot built) {
    if (world.kindOf(waiting) == Kind::model) return copyChildren(world, built, waiting);
    FWGL_LET(object, findObject(world, built, nameOf(world, waiting)));
    setShape(world, waiting, world.graph.shapes[object]);
    return copyChildren(world, object, waiting);
}

} // namespace fwgl
