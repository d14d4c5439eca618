#include "render/view/picking.hpp"

#include "render/texture_data.hpp"
#include "render/view/clipping.hpp"
#include "render/view/floating_origin.hpp"
#include "render/view/mark_picking.hpp"
#include "render/view/space_bvh.hpp"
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

bool passes(const World& world, const RayFilter& filter, Slot node, bool isMark) {
    bool isWithin = !filter.within;
    bool isWanted = !isMark || filter.marks == Marks::all;
    if (world.graph.nodes[node].isDerived) return false;
    if (isWithin && !filter.ignored && world.annotations.empty()) return isWanted;
    for (; node; node = world.graph.nodes[node].parent) {
        const Annotations* own = world.annotations.find(node);
        if (node == filter.ignored || (own && filter.onlyPickable && !own->pickable)) return false;
        isWithin = isWithin || node == filter.within;
        isWanted = isWanted || (own != nullptr && (own->hasListeners || !own->cursor.empty()));
    }
    return isWithin && isWanted;
}

/// A line that is drawn on a surface is still picked, though it is this many of the beam's radii behind it.
constexpr double markDepthSlack = 3;

class Raycaster {
public:
    Raycaster(World& world, const Ray& ray, const RayFilter& filter) : world_(&world), ray_(ray), filter_(filter) {}

    void setCamera(const CameraMatrices& cameraMatrices, const ViewSettings& viewSettings) {
        cameraMatrices_ = &cameraMatrices;
        constants_.perspective = cameraMatrices.orthographic ? 0 : 1;
        constants_.projectionScale.y = static_cast<float>(cameraMatrices.projection[1][1]);
        constants_.size.y = static_cast<float>(viewSettings.height / viewSettings.pixelRatio);
    }

    /// What is drawn on top is tried first, and then surfaces, and then the lines and points in front of those.
    Result<RayHit> pick(Slot scene, const MarkPicker& picker) {
        for (const bool isOnTopOnly : {true, false}) {
            isOnTopOnly_ = isOnTopOnly;
            FWGL_TRY(cast(scene).status());
            if (filter_.marks != Marks::none) FWGL_TRY(cast(scene, &picker).status());
            if (hit_.node) break;
        }
        return hit_;
    }

    /// Searches each space's BVH, and then those of the meshes that it finds. With a picker, it looks for lines and
    /// points in front of what an earlier call has hit.
    Result<RayHit> cast(Slot scene, const MarkPicker* picker = nullptr) {
        for (const Slot slot : world_->scene(scene).spaces) {
            Space& space = world_->spaces[slot];
            if (!space.bvh) space.bvh = std::make_shared<SpaceBvh>(world_->meshes);
            FWGL_TRY(space.bvh->update(space));
            if ((picker && space.bvh->widestMark() == 0) || (isOnTopOnly_ && !space.bvh->hasObjectsOnTop())) continue;
            const dmat4 toWorld = spaceToWorld(world_->graph, space);
            const Beam beam = picker ? markBeam(*picker, space.bvh->widestMark()) : Beam{ray_};
            Beam inSpace = beam.transformed(affineInverse(toWorld));
            Status status;
            space.bvh->traverse(space, inSpace, [&](uint32_t row) {
                if (!status || !isSought(space.batches[space.batchOf[row]].key)) return;
                status = picker ? tryMarks(*picker, space, row, toWorld) : tryRow(space, row, toWorld);
                if (!picker) inSpace.ray.far = ray_.far;
            });
            FWGL_TRY(std::move(status));
        }
        return hit_;
    }

private:
    /// A ray that has no camera meets every layer.
    [[nodiscard]] bool isSought(const BatchKey& key) const {
        const LayerLists& lists = world_->layerLists;
        return (key.onTop || !isOnTopOnly_) &&
               (!cameraMatrices_ || lists.empty() || lists.overlap(key.layers, cameraMatrices_->layers.slot));
    }

    [[nodiscard]] dmat4 rowToWorld(const Space& space, uint32_t row, const dmat4& fromSpace) const {
        return glm::length(boxOfRow(space, row).center) < preciseDistance
                   ? multiply(fromSpace, matrixOf(space.matrices[row]))
                   : worldMatrix(world_->graph, space.rows[row].node);
    }

    [[nodiscard]] Beam markBeam(const MarkPicker& picker, double width) const {
        Beam beam = picker.beamAround(ray_, filter_.tolerance + (width / 2));
        beam.ray.far += (beam.radius + (beam.spread * ray_.far)) * markDepthSlack;
        return beam;
    }

    /// Of the marks that the pointer is on, the one in front wins. Otherwise the nearest to the pointer does.
    Status tryMarks(const MarkPicker& picker, const Space& space, uint32_t row, const dmat4& fromSpace) {
        const BatchKey& key = space.batches[space.batchOf[row]].key;
        const Slot node = space.rows[row].node;
        if (world_->meshes[key.mesh.slot].data.topology == Topology::triangles || !passes(*world_, filter_, node, true))
            return {};
        FWGL_LET(shown, world_->shownMesh(node));
        const MeshData& mesh = shown->data;
        if (shown->bvh.empty()) FWGL_TRY(shown->bvh.build(mesh));
        dmat4 toWorld = rowToWorld(space, row, fromSpace);
        makeInvertible(toWorld);
        const dmat4 toEye = multiply(cameraMatrices_->toEye, toWorld);
        const dmat4 fromEye = affineInverse(cameraMatrices_->toEye);
        const Beam beam = markBeam(picker, key.drawMode == DrawMode::points ? space.bvh->widestMark() : key.pixels);
        const size_t corners = cornersOf(mesh.topology);
        shown->bvh.traverse(beam.transformed(affineInverse(toWorld)), [&](uint32_t item) {
            const Vertex& first = mesh.vertices[mesh.indices[item * corners]];
            const Vertex& last = mesh.vertices[mesh.indices[((item + 1) * corners) - 1]];
            const auto found =
                picker.nearestOn(transformPoint(toEye, first.position), transformPoint(toEye, last.position));
            if (!found) return;
            const dvec3 point = transformPoint(fromEye, found->point);
            const double distance = glm::dot(point - ray_.origin, ray_.direction);
            const double width = corners == 1 && hasOwnSize(first) ? first.normal.x : key.pixels;
            const std::pair rank(std::max(found->gap - (width / 2), 0.0), distance);
            if (rank.first > filter_.tolerance || distance > beam.ray.far || rank >= markRank_) return;
            if (isClipped(*world_, key, point)) return;
            markRank_ = rank;
            hit_ = {node, point, -ray_.direction, first.uv, distance, corners == 1 ? mesh.indices[item] : item};
        });
        return {};
    }

    Status tryRow(const Space& space, uint32_t row, const dmat4& fromSpace) {
        const BatchKey& key = space.batches[space.batchOf[row]].key;
        const bool isBillboard = key.drawMode >= DrawMode::sprite;
        if (world_->meshes[key.mesh.slot].data.topology != Topology::triangles || (isBillboard && !cameraMatrices_) ||
            !passes(*world_, filter_, space.rows[row].node, false))
            return {};
        FWGL_LET(shown, world_->shownMesh(space.rows[row].node));
        const Mesh& mesh = *shown;
        if (mesh.bvh.empty()) FWGL_TRY(mesh.bvh.build(mesh.data));

        dmat4 toWorld = rowToWorld(space, row, fromSpace);
        dvec3 size = space.instances[row].size;
        if (isBillboard) {
            size = dvec3(
                billboardScale(key, space.instances[row], multiply(cameraMatrices_->toEye, toWorld), constants_), 1);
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
        const auto isMissing = [&](const TriangleHit& hit) {
            return isClipped(*world_, key, ray_.origin + (ray_.direction * hit.distance)) ||
                   (passesHoles && isHole(world_->assets, world_->graph.shapes[node], mesh.data, hit));
        };
        while (found && isMissing(*found)) {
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
    RayFilter filter_;
    bool isOnTopOnly_ = false;
    std::pair<double, double> markRank_{HUGE_VAL, 0};
    const CameraMatrices* cameraMatrices_ = nullptr;
    FrameUniforms constants_;
    RayHit hit_;
};

} // namespace

Result<RayHit> castRay(World& world, Slot scene, const Ray& ray, const RayFilter& filter) {
    FWGL_TRY(updateSpaces(world, scene));
    return Raycaster(world, ray, filter).cast(scene);
}

Result<RayHit> pick(World& world, const ViewSettings& viewSettings, const dvec2& point, const RayFilter& filter) {
    FWGL_TRY(updateSpaces(world, viewSettings.scene));
    FWGL_LET(cameraMatrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    const dvec2 pointer((point.x * 2) - 1, 1 - (point.y * 2));
    Raycaster raycaster(world, cameraMatrices.rayThrough(pointer), filter);
    raycaster.setCamera(cameraMatrices, viewSettings);
    return raycaster.pick(viewSettings.scene, MarkPicker(cameraMatrices, viewSettings, pointer));
}

} // namespace fwgl
