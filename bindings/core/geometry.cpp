// Reads a shape's mesh, and updates a mesh in place.
#include "geometry/mesh_update.hpp"
#include "handles.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl::bindings {
namespace {

/// Returns the address at which TypeScript writes this many numbers for `updateMesh`. Unlike the inbox, it is kept from
/// one update to the next.
Result<double> openMeshUpdate(double handle, double count) {
    FWGL_TRY(nodeAt(handle).status());
    Buffer<double>& staged = world.meshes.staged();
    staged.clear();
    if (count > UINT32_MAX || !staged.resizeUninitialized(static_cast<size_t>(count))) return outOfMemory();
    return addressOf(staged.data());
}

/// Scratch: the lengths of the lists of MeshArrays, or -1 for one that is not given.
Status update(double handle) {
    FWGL_LET(node, nodeAt(handle));
    std::span<const double> rest = world.meshes.staged();
    const auto take = [&](size_t list) {
        const auto count = static_cast<size_t>(std::max(scratch[list], 0.0));
        return std::exchange(rest, rest.subspan(count)).first(count);
    };
    const MeshArrays arrays{take(0), take(1), take(2), take(3), take(4), take(5), take(6)};
    Status status = updateMesh(world, node, {arrays, scratch[0] >= 0, scratch[1] >= 0});
    world.meshes.tidy();
    return status;
}

/// Scratch: the address and the count of the vertices, the same of the indices, the topology, and the shape's size.
Status locateMesh(double handle) {
    FWGL_LET(node, nodeAt(handle));
    const Kind kind = world.kindOf(node);
    if (kind == Kind::frustum) FWGL_TRY(followCameras(world, world.graph.rootOf(node)));
    const Shape& shape = world.graph.shapes[node];
    scratch = {0, 0, 0, 0, static_cast<double>(topologyOf(kind)), shape.size.x, shape.size.y, shape.size.z};
    if (!shape.mesh) return {};
    const MeshData& mesh = world.meshes[shape.mesh].data;
    scratch[0] = addressOf(mesh.vertices.data());
    scratch[1] = static_cast<double>(mesh.vertices.size());
    scratch[2] = addressOf(mesh.indices.data());
    scratch[3] = static_cast<double>(mesh.indices.size());
    return {};
}

} // namespace

EMSCRIPTEN_BINDINGS(geometry) {
    expose<openMeshUpdate>("openMeshUpdate");
    expose<update>("updateMesh");
    expose<locateMesh>("locateMesh");
}

} // namespace fwgl::bindings
