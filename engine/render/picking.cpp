#include "render/picking.hpp"

#include "render/surfaces.hpp"
#include "scene/transform.hpp"
#include "scene/update.hpp"

namespace fwgl {
namespace {

class Caster {
public:
    Caster(World& world, const Ray& ray) : world_(&world), ray_(ray) {}

    void seeCardsBy(const Lens& lens, const Shot& shot) {
        lens_ = &lens;
        constants_.perspective = lens.orthographic ? 0 : 1;
        constants_.lensScale.y = static_cast<float>(lens.projection[1][1]);
        constants_.size.y = static_cast<float>(shot.height / shot.pixelRatio);
    }

    /// Blocks, then rows, then each mesh's own tree.
    Result<Hit> cast(Slot scene) {
        for (const Slot slot : world_->scene(scene).spaces) {
            const Space& space = world_->spaces[slot];
            const dmat4 toWorld = worldMatrix(world_->graph, space.anchor);
            Ray inSpace = ray_.transformed(inverseOf(toWorld));
            for (uint32_t at = 0; at < space.blockCount(); ++at) {
                const Block& block = space.blocks[at];
                inSpace.far = ray_.far;
                const bool isMet = inSpace.meets(block.center - block.halfSize, block.center + block.halfSize);
                for (uint64_t rows = isMet ? block.drawable : block.unbounded; rows; rows &= rows - 1)
                    FWGL_TRY(tryRow(space, (at * blockRows) + std::countr_zero(rows), toWorld, inSpace));
            }
        }
        return hit_;
    }

private:
    Status tryRow(const Space& space, uint32_t row, const dmat4& spaceToWorld, const Ray& inSpace) {
        const BatchKey& key = space.batches[space.batchOf[row]].key;
        const bool isCard = key.form >= Form::sprite;
        const auto [center, halfSize] = boxOfRow(space, row);
        if (world_->meshes[key.mesh.slot].data.topology != Topology::triangles ||
            world_->graph.nodes[space.rows[row].node].isDerived ||
            (isCard ? !lens_ : !inSpace.meets(center - halfSize, center + halfSize)))
            return {};
        FWGL_LET(shown, world_->shownMesh(space.rows[row].node));
        const Mesh& mesh = *shown;
        if (mesh.bvh.empty()) FWGL_TRY(mesh.bvh.build(mesh.data));

        dmat4 toWorld = multiply(spaceToWorld, matrixOf(space.matrices[row]));
        dvec3 size = space.looks[row].size;
        if (isCard) {
            size =
                dvec3(cardScale(world_->assets, key, space.looks[row], multiply(lens_->toEye, toWorld), constants_), 1);
            const dvec4 origin = toWorld[3];
            toWorld = inverseOf(lens_->toEye);
            toWorld[3] = origin;
        }
        for (int i = 0; i < 3; ++i) toWorld[i] *= size[i];
        thicken(toWorld);
        const dmat4 toMesh = inverseOf(toWorld);
        if (const auto found = mesh.bvh.cast(mesh.data, ray_.transformed(toMesh), key.doubleSided))
            note(*found, mesh.data, toMesh, space.rows[row].node);
        return {};
    }

    /// An object that is squashed flat still shows, but its matrix has no inverse.
    static void thicken(dmat4& matrix) {
        for (int i = 0; i < 3; ++i) {
            if (matrix[i] != dvec4(0)) continue;
            const dvec3 across = areaVector(dvec3(0), matrix[(i + 1) % 3], matrix[(i + 2) % 3]);
            matrix[i] = dvec4(across * 1e-7, 0);
        }
    }

    void note(const TriangleHit& found, const MeshData& mesh, const dmat4& toMesh, Slot node) {
        ray_.far = found.distance;
        hit_ = {.node = node,
                .point = ray_.origin + (ray_.direction * found.distance),
                .distance = found.distance,
                .triangle = found.triangle};
        dvec3 normal(0);
        for (int k = 0; k < 3; ++k) {
            const Vertex& vertex = mesh.vertices[mesh.indices[(found.triangle * 3) + k]];
            normal += dvec3(vertex.normal) * found.weights[k];
            hit_.uv += dvec2(vertex.uv) * found.weights[k];
        }
        hit_.normal = directionOr((found.isFront ? normal : -normal) * dmat3(toMesh), -ray_.direction);
    }

    World* world_;
    Ray ray_;
    const Lens* lens_ = nullptr;
    Constants constants_;
    Hit hit_;
};

} // namespace

Result<Hit> castRay(World& world, Slot scene, const Ray& ray) {
    FWGL_TRY(updateSpaces(world, scene));
    return Caster(world, ray).cast(scene);
}

Result<Hit> pick(World& world, const Shot& shot, const dvec2& point) {
    FWGL_TRY(updateSpaces(world, shot.scene));
    FWGL_LET(lens, lensOf(world, shot.scene, shot.camera, shot.aspect()));
    Caster caster(world, lens.rayThrough({(point.x * 2) - 1, 1 - (point.y * 2)}));
    caster.seeCardsBy(lens, shot);
    return caster.cast(shot.scene);
}

} // namespace fwgl
