#include "scene/components/shapes.hpp"

#include "core/numbers.hpp"
#include "geometry/mesh_update.hpp"
#include "scene/spaces/layout.hpp"

namespace fwgl {
namespace {

/// A unit primitive, and the scale that gives it the wanted dimensions.
struct ScaledPrimitive {
    PrimitiveDescriptor descriptor;
    dvec3 size{1};
};

float ratio(double part, double whole) { return whole > 0 ? static_cast<float>(std::min(part / whole, 1e6)) : 1; }

ScaledPrimitive primitiveFor(Kind kind, const Dimensions& d) {
    switch (kind) {
    case Kind::cube: return {{Primitive::cube}, d.size / 2.0};
    // The scale along Y is 1, which preserves the normal.
    case Kind::plane: {
        const uint32_t squares = d.divisions > 1 ? d.divisions : 0;
        return {{Primitive::plane, squares, squares}, {d.size.x / 2, 1, d.size.y / 2}};
    }
    case Kind::sphere: return {{Primitive::sphere, d.segments, d.rings}, dvec3(d.radius)};
    case Kind::torus:
        return {{Primitive::torus, d.segments, std::max(d.rings, 3U), ratio(d.tube, d.radius)}, dvec3(d.radius)};
    case Kind::capsule: {
        const float middle = ratio(std::max((d.height / 2) - d.radius, 0.0), d.radius);
        return {{Primitive::capsule, d.segments, d.rings, middle}, dvec3(d.radius)};
    }
    default: {
        const double top = kind == Kind::cone ? 0 : d.topRadius.value_or(d.radius);
        const double widest = std::max(top, d.radius);
        return {{Primitive::cylinder, d.segments, 0, ratio(top, widest), ratio(d.radius, widest)},
                {widest, d.height / 2, widest}};
    }
    }
}

Dimensions defaultDimensions(Kind kind) {
    Dimensions dimensions;
    if (kind == Kind::capsule) dimensions.radius = 0.5;
    return dimensions;
}

void useMesh(World& world, Slot node, Slot mesh, const dvec3& size) {
    Shape shape = world.graph.shapes[node];
    shape.mesh = mesh;
    shape.size = size;
    setShape(world, node, shape);
}

} // namespace

void setShape(World& world, Slot node, const Shape& shape) {
    world.meshes.retain(shape.mesh);
    world.assets.retainMaterial(shape.material);
    world.assets.retainTexture(shape.texture);
    const Shape old = std::exchange(world.graph.shapes[node], shape);
    world.meshes.release(old.mesh);
    world.assets.releaseMaterial(old.material);
    world.assets.releaseTexture(old.texture);
    markInstanceDirty(world, node);
}

void setMaterial(World& world, Slot node, Slot material) {
    Shape shape = world.graph.shapes[node];
    shape.material = material;
    setShape(world, node, shape);
}

void setTexture(World& world, Slot node, Slot texture) {
    Shape shape = world.graph.shapes[node];
    shape.texture = texture;
    setShape(world, node, shape);
}

Status setMesh(World& world, Slot node, MeshData data) {
    FWGL_LET(mesh, world.meshes.acquire(std::move(data)));
    useMesh(world, node, mesh, world.graph.shapes[node].size);
    world.meshes.release(mesh);
    return {};
}

Status setMeshArrays(World& world, Slot node, const MeshArrays& arrays) {
    const Kind kind = world.kindOf(node);
    FWGL_LET(mesh, kind == Kind::cube ? makeHexahedron(arrays.positions)
                                      : meshFromArrays(arrays, topologyOf(kind), isJoined(world, node)));
    if (!mesh.indices.empty()) return setMesh(world, node, std::move(mesh));
    // The store holds no empty meshes, so a node with no vertices has no mesh.
    useMesh(world, node, 0, world.graph.shapes[node].size);
    return {};
}

Status updateMesh(World& world, Slot node, MeshUpdate update) {
    update.joined = isJoined(world, node);
    const Shape& shape = world.graph.shapes[node];
    FWGL_LET(mesh, world.meshes.update(shape.mesh, update, topologyOf(world.kindOf(node))));
    useMesh(world, node, mesh, shape.size);
    world.meshes.release(mesh);
    world.graph.nodes[node].isUpdated = true;
    return {};
}

Status setDrawStyle(World& world, Slot node, DrawStyle style) {
    const Kind kind = world.kindOf(node);
    const DrawStyle& old = world.drawStyle(node);
    style.node = node;
    style.layout = old.layout;
    if (isBillboard(kind)) {
        FWGL_LET(mesh, world.meshes.acquire(PrimitiveDescriptor{.primitive = Primitive::billboard,
                                                                .a = static_cast<float>(style.anchor.x),
                                                                .b = static_cast<float>(style.anchor.y)}));
        if (kind == Kind::label && !world.labelMesh) {
            // The first call for any label has the default anchor.
            world.meshes.retain(world.labelMesh = mesh);
        }
        if (style.text != old.text || style.font != old.font) style.layout = {};
        // An empty one counts too, so that a file's loader fetches what any later text will need.
        if (kind == Kind::label && style.layout.aspect == 0) world.hasPendingLabels = true;
        // A label's shape is a square, which its layout stretches when it is drawn or picked.
        const auto lines = static_cast<double>(std::ranges::count(style.text, '\n') + 1);
        const dvec2 size = kind == Kind::label ? dvec2(style.lineHeight * lines) : style.spriteSize;
        useMesh(world, node, mesh, dvec3(size / (style.inPixels ? pixelsPerUnit : 1), 1));
        world.meshes.release(mesh);
    }
    world.drawStyle(node) = std::move(style);
    markInstanceDirty(world, node);
    return {};
}

Status setJoined(World& world, Slot node, bool joined) {
    bool& own = world.drawStyle(node).joined;
    const Slot mesh = world.graph.shapes[node].mesh;
    if (own != joined && mesh && !world.meshes[mesh].data.vertices.empty() &&
        hasImplicitIndices(world.meshes[mesh].data, own)) {
        MeshData data;
        data.topology = Topology::lines;
        bool fits = true;
        forEachArray(data, world.meshes[mesh].data,
                     [&](auto& to, const auto& from) { fits = fits && to.append(from); });
        if (!fits || !setImplicitIndices(data, joined)) return outOfMemory();
        FWGL_TRY(setMesh(world, node, std::move(data)));
    }
    own = joined;
    return {};
}

Status setDashes(World& world, Slot node, std::string_view text) {
    Buffer<double> lengths;
    FWGL_TRY(parseNumbers(text, true, lengths).within({"dash"}));
    if (lengths.size() > 4 || lengths.size() == 3 || std::ranges::any_of(lengths, [](double each) { return each < 0; }))
        return invalid({"dash takes 1, 2 or 4 lengths from 0 up, such as 4 2, not ", quoted(text), "."});
    DrawStyle& style = world.drawStyle(node);
    style.dashText.clear();
    for (const double length : lengths)
        style.dashText += concat({style.dashText.empty() ? "" : " ", formatNumber(length)});
    for (size_t i = 0; i < 4; ++i)
        style.dashes[static_cast<int>(i)] = lengths.empty() ? 0 : static_cast<float>(lengths[i % lengths.size()]);
    markInstanceDirty(world, node);
    return {};
}

Status useDefaultMesh(World& world, Slot node) {
    const Kind kind = world.kindOf(node);
    const ScaledPrimitive scaled = primitiveFor(kind, defaultDimensions(kind));
    Slot& kept = world.defaultMeshes[static_cast<size_t>(kind)];
    if (!kept) {
        FWGL_LET(mesh, world.meshes.acquire(scaled.descriptor));
        kept = mesh;
    }
    useMesh(world, node, kept, scaled.size);
    return {};
}

Dimensions dimensionsOf(const World& world, Slot node) {
    const Slot dataSlot = world.dataSlotOf(node);
    return dataSlot ? world.dimensions[dataSlot] : defaultDimensions(world.kindOf(node));
}

Status setDimensions(World& world, Slot node, const Dimensions& dimensions) {
    if (!world.dataSlotOf(node)) {
        FWGL_LET(dataSlot, world.dimensions.add(dimensionsOf(world, node)));
        world.graph.nodes[node].dataSlot = dataSlot;
    }
    const ScaledPrimitive scaled = primitiveFor(world.kindOf(node), dimensions);
    if (world.kindOf(node) == Kind::cube) {
        // A cube may have vertices of its own.
        useMesh(world, node, world.graph.shapes[node].mesh, scaled.size);
    } else {
        FWGL_LET(mesh, world.meshes.acquire(scaled.descriptor));
        useMesh(world, node, mesh, scaled.size);
        world.meshes.release(mesh);
    }
    world.dimensions[world.dataSlotOf(node)] = dimensions;
    return {};
}

} // namespace fwgl
