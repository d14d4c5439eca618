#pragma once

#include "core/sparse_map.hpp"
#include "geometry/mesh_store.hpp"
#include "scene/assets/assets.hpp"
#include "scene/components/animation_interface.hpp"
#include "scene/components/annotations.hpp"
#include "scene/components/component_store.hpp"
#include "scene/components/kind_data.hpp"
#include "scene/components/node_styles.hpp"
#include "scene/components/outline.hpp"
#include "scene/components/procedural.hpp"
#include "scene/graph/graph.hpp"
#include "scene/references/references.hpp"
#include "scene/spaces/space.hpp"

namespace fwgl {

/// Defined in render/labels.
struct LabelStore;

/// All of the engine's data. The other headers under scene/ declare the operations on it.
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
    Pool<Dimensions> dimensions; ///< A primitive has them only once one has been set.
    Pool<DrawStyle> drawStyles;
    SparseMap<NodeStyle> styles;
    LayerLists layerLists;
    Pool<Procedural> procedurals;
    Pool<Space> spaces;
    SparseMap<Outline> outlines; ///< By node.
    ComponentStore components;
    References references;
    SparseMap<Annotations> annotations;
    std::unique_ptr<AnimationInterface> animation; ///< Null until something needs animation.
    std::unique_ptr<ShapeBuilder> shapeBuilder;    ///< Null until something needs a procedural shape.

    /// The mesh of each primitive kind at its default dimensions, cached on first use.
    std::array<Slot, static_cast<size_t>(Kind::capsule) + 1> defaultMeshes{};

    /// The quad that stands for every label in its batch, whatever its anchor.
    Slot labelMesh = 0;
    /// Some label's text has yet to be laid out.
    bool hasPendingLabels = false;
    std::shared_ptr<LabelStore> labels; ///< Null until a label has been laid out.

    uint32_t nextOrigin = 1;

    /// The `origin` of a node, material or texture identifies a position in the file that it was read from, and is 0 if
    /// it was made in code. Each file reserves a range of origins; this returns the first.
    uint32_t reserveOrigins(size_t count) {
        if (count > UINT32_MAX - nextOrigin) nextOrigin = 1;
        return std::exchange(nextOrigin, nextOrigin + static_cast<uint32_t>(count));
    }

    [[nodiscard]] Kind kindOf(Slot node) const { return graph.nodes[node].kind; }
    [[nodiscard]] Slot dataSlotOf(Slot node) const { return graph.nodes[node].dataSlot; }
    /// The node's mesh as it is drawn. A skinned or morphed one is valid until the next call.
    [[nodiscard]] Result<const Mesh*> shownMesh(Slot node) const {
        return graph.nodes[node].isDeformed ? animation->posedMesh(node) : &meshes[graph.shapes[node].mesh];
    }
    /// The node's components as they would be saved.
    [[nodiscard]] Result<std::span<const Component>> componentsOf(Slot node) const {
        if (graph.nodes[node].hasAnimation) FWGL_TRY(animation->syncComponents(node));
        return components.of(node);
    }
    Scene& scene(Slot node) { return scenes[dataSlotOf(node)]; }
    Camera& camera(Slot node) { return cameras[dataSlotOf(node)]; }
    Light& light(Slot node) { return lights[dataSlotOf(node)]; }
    Joint& joint(Slot node) { return joints[dataSlotOf(node)]; }
    DrawStyle& drawStyle(Slot node) { return drawStyles[dataSlotOf(node)]; }
    Procedural& procedural(Slot node) { return procedurals[dataSlotOf(node)]; }
    Model& model(Slot node) { return models[dataSlotOf(node)]; }
    /// For a camera or a light.
    Aim& aim(Slot node) { return kindOf(node) == Kind::camera ? static_cast<Aim&>(camera(node)) : light(node); }
};

} // namespace fwgl
