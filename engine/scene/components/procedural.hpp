// Nodes whose mesh is generated from their properties. The generators are in engine/procedural, which is a download of
// its own, so the rest of the engine knows them only as a ShapeBuilder.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"
#include "generated/properties.hpp"

namespace fwgl {

struct World;

struct Procedural : ProceduralProperties {
    Slot node = 0;
    /// Its path, outline or profile, and then its holes, as text. Clones share them.
    std::array<std::shared_ptr<Buffer<char>>, 2> pointLists;
    /// Properties that are valid only together are set while it is a draft, which no change rebuilds.
    bool isDraft = true;

    Handle camera;    ///< A frustum's, once `cameraName` has been looked up.
    size_t shown = 0; ///< A hash of the view that a frustum's mesh shows.

    [[nodiscard]] std::string_view pointList(size_t index) const {
        const Buffer<char>* text = pointLists[index].get();
        return text ? std::string_view(text->data(), text->size()) : std::string_view();
    }
};

class ShapeBuilder {
public:
    ShapeBuilder() = default;
    ShapeBuilder(const ShapeBuilder&) = delete;
    ShapeBuilder& operator=(const ShapeBuilder&) = delete;
    virtual ~ShapeBuilder() = default;

    /// Gives the node its mesh, and its labels, which are derived nodes inside it. It is then no longer a draft. On
    /// failure it keeps its mesh.
    virtual Status build(Slot node) = 0;
    /// After the node's colour has changed.
    virtual void recolor(Slot node) = 0;
    /// Brings the frustums in a tree up to date with their cameras. `aspect` is the canvas's, if one is being drawn.
    virtual Status followCameras(Slot root, std::optional<double> aspect) = 0;
    /// Makes a frustum's `cameraName` name its camera, which may have been renamed or moved.
    virtual void nameCamera(Slot node) = 0;
    /// After cloning: frustums whose cameras were copied with them follow the copies.
    virtual void redirect(Slot original, Slot copy) = 0;
};

/// On failure the node is as it was.
Status setProcedural(World& world, Slot node, const Procedural& procedural);
Status setPointList(World& world, Slot node, size_t index, std::string_view text);
/// These do nothing until the builder has been loaded.
Status buildProcedural(World& world, Slot node);
Status followCameras(World& world, Slot root, std::optional<double> aspect = {});

} // namespace fwgl
