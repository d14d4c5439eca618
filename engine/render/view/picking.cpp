#include "render/view/picking.hpp"

#include "render/texture_data.hpp"
#include "render/view/floating_origin.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/spaces/update.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

/// The texel that a coordinate falls in.
size_t texelAt(double coordinate, uint32_t count, Wrap wrap) {
    if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
    if (wrap == Wrap::mirror) coordinate = std::abs(coordinate - (2 * std::floor((coordinate + 1) / 2)));
    return static_cast<size_t>(std::min(std::max(0.0, coordinate * count), count - 1.0));
}

/// Whether the alpha test discards the surface at the hit. False for custom shaders and per-face textures.
bool isHole(const Assets& assets, const Shape& shape, const MeshData& mesh, const TriangleHit& hit) {
    const Material* material = shape.material ? &assets.materials[shape.material] : nullptr;
    if (material && (material->map(MaterialMap::shader) || Material::hasAny(material->faces()))) return false;
    const TextureRow mapping = shape.texture ? assets.textureRows[shape.texture] : TextureRow();
    dvec3 uv(0, 0, 1);
    double alpha = 0;
    for (int k = 0; k < 3; ++k) {
        const uint32_t index = mesh.indices[(hit.triangle * 3) + k];
        const vec2 corner =
            mapping.x.w > 0 && !mesh.secondUvs.empty() ? mesh.secondUvs[index] : mesh.vertices[index].uv;
        uv += dvec3(corner, 0) * hit.barycentric[k];
        alpha += mesh.vertices[index].color[3] * hit.barycentric[k] / UINT8_MAX;
    }
    const Slot slot = assets.imageOf(shape.texture);
    // Without the memory for its pixels, a compressed image has no holes.
    if (slot && assets.images[slot].alpha != AlphaClass::opaque && assets.loadPixels(slot) &&
        !assets.images[slot].pixels.empty()) {
        const Image& image = assets.images[slot];
        const Texture& texture = assets.textures[shape.texture];
        const size_t x = texelAt(glm::dot(uv, dvec3(mapping.x)), image.width, texture.wrapU);
        const size_t y = texelAt(glm::dot(uv, dvec3(mapping.y)), image.height, texture.wrapV);
        alpha *= static_cast<int>(image.pixels[(((y * image.width) + x) * 4) + 3]) / double{UINT8_MAX};
    }
    return static_cast<float>(alpha) < (material ? assets.materialRows[shape.material] : MaterialRow()).alphaCutoff;
}

class Raycaster {
public:
    Raycaster(World& world, const Ray& ray) : world_(&world), ray_(ray) {}

    void setCamera(const CameraMatrices& cameraMatrices, const ViewSettings& viewSettings) {
        cameraMatrices_ = &cameraMatrices;
        constants_.perspective = cameraMatrices.orthographic ? 0 : 1;
        constants_.projectionScale.y = static_cast<float>(cameraMatrices.projection[1][1]);
        constants_.size.y = static_cast<float>(viewSettings.height / viewSettings.pixelRatio);
    }

    /// Tests block bounds, then row bounds, then each mesh's BVH.
    Result<RayHit> cast(Slot scene) {
        for (const Slot slot : world_->scene(scene).spaces) {
            const Space& space = world_->spaces[slot];
            const dmat4 toWorld = spaceToWorld(world_->graph, space);
            Ray inSpace = ray_.transformed(affineInverse(toWorld));
            for (uint32_t at = 0; at < space.blockCount(); ++at) {
                const Block& block = space.blocks[at];
                inSpace.far = ray_.far;
                const bool hitsBlock =
                    inSpace.intersectsBox(block.center - block.halfSize, block.center + block.halfSize);
                for (uint64_t rows = hitsBlock ? block.drawable : block.unbounded; rows; rows &= rows - 1)
                    FWGL_TRY(tryRow(space, (at * blockRows) + std::countr_zero(rows), toWorld, inSpace));
            }
        }
        return hit_;
    }

private:
    Status tryRow(const Space& space, uint32_t row, const dmat4& fromSpace, const Ray& inSpace) {
        const BatchKey& key = space.batches[space.batchOf[row]].key;
        const bool isBillboard = key.drawMode >= DrawMode::sprite;
        const auto [center, halfSize] = boxOfRow(space, row);
        if (world_->meshes[key.mesh.slot].data.topology != Topology::triangles ||
            world_->graph.nodes[space.rows[row].node].isDerived ||
            (isBillboard ? !cameraMatrices_ : !inSpace.intersectsBox(center - halfSize, center + halfSize)))
            return {};
        FWGL_LET(shown, world_->shownMesh(space.rows[row].node));
        const Mesh& mesh = *shown;
        if (mesh.bvh.empty()) FWGL_TRY(mesh.bvh.build(mesh.data));

        dmat4 toWorld = glm::length(center) < preciseDistance ? multiply(fromSpace, matrixOf(space.matrices[row]))
                                                              : worldMatrix(world_->graph, space.rows[row].node);
        dvec3 size = space.instances[row].size;
        if (isBillboard) {
            size = dvec3(billboardScale(world_->assets, key, space.instances[row],
                                        multiply(cameraMatrices_->toEye, toWorld), constants_),
                         1);
            const dvec4 origin = toWorld[3];
            toWorld = affineInverse(cameraMatrices_->toEye);
            toWorld[3] = origin;
        }
        for (int i = 0; i < 3; ++i) toWorld[i] *= size[i];
        makeInvertible(toWorld);
        const dmat4 toMesh = affineInverse(toWorld);
        // Picking passes through alpha-tested holes, except in a billboard, which is hit as a whole like a button.
        const bool passesHoles = cameraMatrices_ != nullptr && key.isMasked && !isBillboard;
        const Slot node = space.rows[row].node;
        Ray ray = ray_.transformed(toMesh);
        auto found = mesh.bvh.raycast(mesh.data, ray, key.doubleSided);
        while (found && passesHoles && isHole(world_->assets, world_->graph.shapes[node], mesh.data, *found)) {
            ray.near = std::nextafter(found->distance, HUGE_VAL);
            found = mesh.bvh.raycast(mesh.data, ray, key.doubleSided);
        }
        if (found) recordHit(*found, mesh.data, toMesh, node);
        return {};
    }

    /// An object scaled to zero on one axis is still visible, but its matrix is singular.
    static void makeInvertible(dmat4& matrix) {
        for (int i = 0; i < 3; ++i) {
            if (matrix[i] != dvec4(0)) continue;
            const dvec3 across = areaVector(dvec3(0), matrix[(i + 1) % 3], matrix[(i + 2) % 3]);
            matrix[i] = dvec4(across * 1e-7, 0);
        }
    }

    void recordHit(const TriangleHit& hit, const MeshData& mesh, const dmat4& toMesh, Slot node) {
        ray_.far = hit.distance;
        hit_ = {.node = node,
                .point = ray_.origin + (ray_.direction * hit.distance),
                .distance = hit.distance,
                .triangle = hit.triangle};
        dvec3 normal(0);
        for (int k = 0; k < 3; ++k) {
            const Vertex& vertex = mesh.vertices[mesh.indices[(hit.triangle * 3) + k]];
            normal += dvec3(vertex.normal) * hit.barycentric[k];
            hit_.uv += dvec2(vertex.uv) * hit.barycentric[k];
        }
        hit_.normal = normalizeOr((hit.isFront ? normal : -normal) * dmat3(toMesh), -ray_.direction);
    }

    World* world_;
    Ray ray_;
    const CameraMatrices* cameraMatrices_ = nullptr;
    FrameUniforms constants_;
    RayHit hit_;
};

} // namespace

Result<RayHit> castRay(World& world, Slot scene, const Ray& ray) {
    FWGL_TRY(updateSpaces(world, scene));
    return Raycaster(world, ray).cast(scene);
}

Result<RayHit> pick(World& world, const ViewSettings& viewSettings, const dvec2& point) {
    FWGL_TRY(updateSpaces(world, viewSettings.scene));
    FWGL_LET(cameraMatrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    Raycaster raycaster(world, cameraMatrices.rayThrough({(point.x * 2) - 1, 1 - (point.y * 2)}));
    raycaster.setCamera(cameraMatrices, viewSettings);
    return raycaster.cast(viewSettings.scene);
}

} // namespace fwgl
