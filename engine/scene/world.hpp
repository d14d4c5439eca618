#pragma once

#include "geometry/mesh_store.hpp"
#include "scene/assets.hpp"
#include "scene/components.hpp"
#include "scene/graph.hpp"
#include "scene/motion.hpp"
#include "scene/references.hpp"
#include "scene/space.hpp"

namespace fwgl {

/// All of the engine's data. The other headers of this folder are the operations on it.
struct World {
    Graph graph;
    MeshStore meshes;
    Assets assets;

    Pool<std::string> names;
    Pool<Scene> scenes;
    Pool<Camera> cameras;
    Pool<Light> lights;
    Pool<Joint> joints;
    Pool<Model> models;
    Pool<Dimensions> dimensions;
    Pool<Mark> marks;
    Pool<Space> spaces;
    References references;
    std::unique_ptr<Motion> motion; ///< Null until something needs animation.

    /// The mesh of each primitive kind at its default measures, kept from first use.
    std::array<Slot, static_cast<size_t>(Kind::capsule) + 1> defaultMeshes{};

    uint32_t nextOrigin = 1;

    /// Nodes, materials and textures remember where in which file they came from by one number, their origin, which
    /// is 0 for those made in code. Each file that is read takes a run of these numbers, and this gives its first.
    uint32_t reserveOrigins(size_t count) {
        if (count > UINT32_MAX - nextOrigin) nextOrigin = 1;
        return std::exchange(nextOrigin, nextOrigin + static_cast<uint32_t>(count));
    }

    [[nodiscard]] Kind kindOf(Slot node) const { return graph.nodes[node].kind; }
    [[nodiscard]] Slot componentOf(Slot node) const { return graph.nodes[node].component; }
    /// The node's mesh as it shows. A posed one lasts until the next call.
    [[nodiscard]] Result<const Mesh*> shownMesh(Slot node) const {
        return graph.nodes[node].isDeformed ? motion->posedMesh(node) : &meshes[graph.shapes[node].mesh];
    }
    [[nodiscard]] Result<std::span<const Declaration>> declarationsOf(Slot node) const {
        return graph.nodes[node].hasMotion ? motion->declarationsOf(node) : std::span<const Declaration>();
    }
    Scene& scene(Slot node) { return scenes[componentOf(node)]; }
    Camera& camera(Slot node) { return cameras[componentOf(node)]; }
    Light& light(Slot node) { return lights[componentOf(node)]; }
    Joint& joint(Slot node) { return joints[componentOf(node)]; }
    Mark& mark(Slot node) { return marks[componentOf(node)]; }
    Model& model(Slot node) { return models[componentOf(node)]; }
    /// For a camera or a light.
    Aim& aim(Slot node) { return kindOf(node) == Kind::camera ? static_cast<Aim&>(camera(node)) : light(node); }
};

} // namespace fwgl
