// Scene graph access for the game systems. web/lib/systems is the other side.
#include "core/numbers.hpp"
#include "handles.hpp"
#include "scene/transform/transform.hpp"
#include "simulation/step_interpolator.hpp"

namespace fwgl::bindings {
namespace {

StepInterpolator interpolator;

/// Parses a list of numbers or a colour, by the rules of scene files. Inbox: the text. Outbox: the numbers.
Status readNumbers(double isColor) {
    const Inbox text;
    Outbox out;
    if (isColor != 0) {
        FWGL_LET(color, parseColor(text.text()));
        return (out << color.x << color.y << color.z << color.w).send();
    }
    Buffer<double> numbers;
    FWGL_TRY(parseNumbers(text.text(), false, numbers));
    for (const double number : numbers) out << number;
    return out.send();
}

Status markDerived(double handle) {
    FWGL_LET(node, nodeAt(handle));
    world.graph.nodes[node].isDerived = true;
    return {};
}

/// Returns 0 for a node that has been freed.
Slot liveSlot(double handle) {
    const Handle node = Handle::unpack(handle);
    return world.graph.holds(node) ? node.slot : 0;
}

/// Inbox: `count` node handles, and then `lists` arrays of `count` RigidTransforms each.
struct Batch {
    Inbox inbox;
    std::span<const double> handles;
    std::span<RigidTransform> transforms;

    Status open(double count, size_t lists) {
        const auto size = static_cast<size_t>(count);
        if (inbox.bytes.size() != size * (sizeof(double) + (lists * sizeof(RigidTransform))))
            return invalid({"A batch of transforms has the wrong length."});
        handles = inbox.numbers().first(size);
        transforms = {reinterpret_cast<RigidTransform*>(inbox.bytes.data() + handles.size_bytes()), size * lists};
        return {};
    }
};

Status readTransforms(double count, double inWorld) {
    Batch batch;
    FWGL_TRY(batch.open(count, 0));
    Buffer<RigidTransform> transforms;
    if (!transforms.reserve(batch.handles.size())) return outOfMemory();
    for (const double handle : batch.handles) {
        const Slot node = liveSlot(handle);
        transforms.pushReserved(node ? (inWorld != 0 ? worldRigidTransform : localRigidTransform)(world.graph, node)
                                     : RigidTransform());
    }
    return (Outbox() << asText(transforms.bytes())).send();
}

Status writeTransforms(double count) {
    Batch batch;
    FWGL_TRY(batch.open(count, 1));
    for (size_t i = 0; i < batch.handles.size(); ++i) {
        if (const Slot node = liveSlot(batch.handles[i]))
            FWGL_TRY(setWorldRigidTransform(world, node, batch.transforms[i]));
    }
    return {};
}

Status interpolateTransforms(double count, double blend) {
    Batch batch;
    FWGL_TRY(batch.open(count, 2));
    const size_t size = batch.handles.size();
    for (size_t i = 0; i < size; ++i) {
        if (const Slot node = liveSlot(batch.handles[i]))
            FWGL_TRY(interpolator.show(world, node, batch.transforms[i], batch.transforms[size + i], blend));
    }
    return {};
}

void restoreTransforms() { interpolator.restore(world); }

Result<double> isDeformed(double handle) {
    FWGL_LET(node, nodeAt(handle));
    return world.graph.nodes[node].isDeformed ? 1.0 : 0.0;
}

/// Inbox: node handles. Outbox: a block of positions as floats, and a block of 32-bit indices. Positions are along
/// the world's axes, relative to the given point.
Status gatherTriangles(double x, double y, double z) {
    const Inbox handles;
    Buffer<vec3> positions;
    Buffer<uint32_t> indices;
    for (const double handle : handles.numbers()) {
        FWGL_LET(node, nodeAt(handle));
        const Shape& shape = world.graph.shapes[node];
        if (!shape.mesh || hasDrawStyle(world.kindOf(node))) continue;
        FWGL_LET(mesh, world.shownMesh(node));
        dmat4 matrix = worldMatrix(world.graph, node);
        matrix[3] -= dvec4(x, y, z, 0);
        const bool isMirrored = glm::determinant(dmat3(matrix)) < 0;
        const auto first = static_cast<uint32_t>(positions.size());
        for (const Vertex& vertex : mesh->data.vertices) {
            if (!positions.push(transformPoint(matrix, dvec3(vertex.position * shape.size)))) return outOfMemory();
        }
        for (size_t i = 0; i < mesh->data.triangleCount() * 3; ++i) {
            const size_t corner = isMirrored ? i + 2 - (i % 3 * 2) : i;
            if (!indices.push(first + mesh->data.indices[corner])) return outOfMemory();
        }
    }
    return (Outbox() << asText(positions.bytes()) << asText(indices.bytes())).send();
}

/// Casts a ray at either side of one node's mesh, which changes too often to repay a BVH. Returns 1 for a hit.
/// Scratch: the Ray in the mesh's space, and then the hit's distance, triangle, normal and UVs.
Result<double> castRayAtMesh(double handle) {
    FWGL_LET(node, nodeAt(handle));
    FWGL_LET(mesh, world.shownMesh(node));
    Bvh leaf;
    FWGL_TRY(leaf.buildFlat(mesh->data, mesh->bounds));
    const Ray ray{{scratch[0], scratch[1], scratch[2]}, {scratch[3], scratch[4], scratch[5]}, scratch[6], scratch[7]};
    const std::optional<TriangleHit> hit = leaf.raycast(mesh->data, ray, true);
    if (!hit) return 0.0;
    dvec3 normal(0);
    dvec2 uv(0);
    for (int k = 0; k < 3; ++k) {
        const Vertex& vertex = mesh->data.vertices[mesh->data.indices[(hit->triangle * 3) + k]];
        normal += dvec3(vertex.normal) * hit->barycentric[k];
        uv += dvec2(vertex.uv) * hit->barycentric[k];
    }
    scratch = {hit->distance, static_cast<double>(hit->triangle), normal.x, normal.y, normal.z, uv.x, uv.y};
    return 1.0;
}

} // namespace

EMSCRIPTEN_BINDINGS(systems) {
    expose<readNumbers>("readNumbers");
    expose<markDerived>("markDerived");
    expose<readTransforms>("readTransforms");
    expose<writeTransforms>("writeTransforms");
    expose<interpolateTransforms>("interpolateTransforms");
    expose<restoreTransforms>("restoreTransforms");
    expose<isDeformed>("isDeformed");
    expose<gatherTriangles>("gatherTriangles");
    expose<castRayAtMesh>("castRayAtMesh");
}

} // namespace fwgl::bindings
