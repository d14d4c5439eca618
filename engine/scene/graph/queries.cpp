#include "scene/graph/queries.hpp"

#include "scene/assets/maps.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

double areaOf(const MeshData& mesh, const dmat4& matrix) {
    const auto corner = [&](size_t i) { return transformPoint(matrix, mesh.vertices[mesh.indices[i]].position); };
    double area = 0;
    for (size_t i = 0; i < mesh.triangleCount() * 3; i += 3) {
        area += glm::length(areaVector(corner(i), corner(i + 1), corner(i + 2))) / 2;
    }
    return area;
}

} // namespace

Result<SubtreeStats> measure(const World& world, Slot top, bool withArea) {
    const Graph& graph = world.graph;
    SubtreeStats stats;
    Buffer<dmat4> path;
    for (Traversal walk(graph, top); walk; walk.step()) {
        path.truncate(walk.depth());
        dmat4 matrix = path.empty() ? worldMatrix(graph, top) : multiply(path.back(), localMatrix(graph, walk.node()));
        if (!path.push(matrix)) return outOfMemory();
        if (graph.nodes[walk.node()].isDerived) continue;
        if (world.kindOf(walk.node()) != Kind::scene) ++stats.nodes;

        const Shape& shape = graph.shapes[walk.node()];
        if (!shape.mesh) continue;
        for (int i = 0; i < 3; ++i) matrix[i] *= shape.size[i];
        FWGL_LET(shown, world.shownMesh(walk.node()));
        const MeshData& mesh = shown->data;
        for (const Vertex& vertex : mesh.vertices) stats.bounds.add(transformPoint(matrix, vertex.position));
        stats.triangles += static_cast<double>(mesh.triangleCount());
        if (withArea) stats.area += areaOf(mesh, matrix);
    }
    if (stats.bounds.empty()) stats.bounds.add(dvec3(path[0][3]));
    return stats;
}

Result<Buffer<Slot>> imagesInUse(const World& world, Slot top) {
    Buffer<Slot> images;
    Buffer<bool> seen;
    if (world.assets.images.count() == 0) return images;
    if (!seen.resize(world.assets.images.endSlot())) return outOfMemory();
    const auto note = [&](Slot texture) {
        const Slot image = world.assets.imageOf(texture);
        return !image || std::exchange(seen[image], true) || images.push(image);
    };
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const Shape& shape = world.graph.shapes[walk.node()];
        if (!note(shape.texture) || !std::ranges::all_of(mapsUsedBy(world, walk.node()), note)) return outOfMemory();
    }
    for (const Slot effect : postEffectsOf(world, top)) {
        if (!std::ranges::all_of(world.assets.materials[effect].maps, note)) return outOfMemory();
    }
    return images;
}

} // namespace fwgl
