#include "procedural/builder.hpp"

#include "core/hash.hpp"
#include "procedural/frustum_camera.hpp"
#include "procedural/generators.hpp"
#include "procedural/helpers.hpp"
#include "scene/components/shapes.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/properties/properties.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::procedural {
namespace {

constexpr double radiusPerLength = 0.015;
constexpr double labelSizePerRadius = 12;

Status useMesh(World& world, Slot node, Result<MeshData> made) {
    FWGL_LET(mesh, std::move(made));
    if (!mesh.indices.empty()) return setMesh(world, node, std::move(mesh));
    Shape shape = world.graph.shapes[node];
    shape.mesh = 0;
    setShape(world, node, shape);
    return {};
}

/// Hands out a helper's derived nodes, which are all of one kind, reusing those that it has.
class DerivedNodes {
public:
    DerivedNodes(World& world, Slot owner, Kind kind)
        : world_(&world), owner_(owner), kind_(kind), spare_(world.graph.nodes[owner].firstChild) {
        findSpare();
    }

    Result<Slot> take() {
        if (const Slot reused = spare_) {
            spare_ = world_->graph.nodes[reused].next;
            findSpare();
            return reused;
        }
        FWGL_LET(node, createChild(*world_, owner_, kind_, ""));
        world_->graph.nodes[node].isDerived = world_->graph.nodes[node].isOfHelper = true;
        return node;
    }

    void freeRest() {
        while (spare_) destroyNode(*world_, *take());
    }

private:
    void findSpare() {
        while (spare_ && !world_->graph.nodes[spare_].isOfHelper) spare_ = world_->graph.nodes[spare_].next;
    }

    World* world_;
    Slot owner_;
    Kind kind_;
    Slot spare_;
};

class Builder final : public ShapeBuilder {
public:
    explicit Builder(World& world) : world_(&world) {}

    Status build(Slot node) override {
        FWGL_TRY(buildKind(node, world_->procedural(node)));
        world_->procedural(node).isDraft = false;
        return {};
    }

    void recolor(Slot node) override {
        for (Slot child = world_->graph.nodes[node].firstChild; child; child = world_->graph.nodes[child].next) {
            if (!world_->graph.nodes[child].isOfHelper) continue;
            Shape shape = world_->graph.shapes[child];
            shape.color = world_->graph.shapes[node].color;
            setShape(*world_, child, shape);
        }
    }

    Status followCameras(Slot root, std::optional<double> aspect) override {
        canvasAspect_ = aspect.value_or(canvasAspect_);
        if (!hasFrustums_) return {};
        for (Slot slot = 1; slot < world_->procedurals.endSlot(); ++slot) {
            const Slot node = world_->procedurals.isUsed(slot) ? world_->procedurals[slot].node : 0;
            if (node && world_->kindOf(node) == Kind::frustum && world_->graph.rootOf(node) == root)
                FWGL_TRY(follow(node));
        }
        return {};
    }

    void nameCamera(Slot node) override { procedural::nameCamera(*world_, node); }

    void redirect(Slot original, Slot copy) override {
        if (hasFrustums_) redirectCameras(*world_, original, copy);
    }

private:
    Status buildKind(Slot node, Procedural& own) {
        switch (world_->kindOf(node)) {
        case Kind::tube: return useMesh(*world_, node, makeTube(own));
        case Kind::extrusion: return useMesh(*world_, node, makeExtrusion(own));
        case Kind::lathe: return useMesh(*world_, node, makeLathe(own));
        case Kind::arrow: return buildArrow(node, own);
        case Kind::axes: return buildAxes(node, own);
        case Kind::grid: return buildGrid(node, own);
        default:
            // Its camera may be later in a file, so it waits for `followCameras`.
            hasFrustums_ = true;
            own.shown = 0;
            return {};
        }
    }

    Status addLabel(DerivedNodes& labels, std::string_view text, double size, const dvec3& tip, const dvec3& direction,
                    const Color& color) {
        if (text.empty()) return {};
        FWGL_LET(label, labels.take());
        const auto set = [&](std::string_view name, const Value& value) {
            return setProperty(*world_, label, *findProperty(Kind::label, name), value);
        };
        FWGL_TRY(set("text", {.text = text}));
        FWGL_TRY(set("size", {dvec4(size)}));
        FWGL_TRY(set("color", {color}));
        // Text is wider than it is high, so it needs more room beside an arrow than above one.
        const auto letters =
            std::ranges::count_if(text, [](char c) { return (static_cast<uint8_t>(c) & 0xC0U) != 0x80; });
        const double extra = 0.22 * static_cast<double>(letters - 1) * glm::length(dvec2(direction.x, direction.z));
        return setPosition(*world_, label, tip + (direction * size * (0.6 + extra)));
    }

    Status buildArrow(Slot node, const Procedural& arrow) {
        const double radius = arrow.shaftRadius.value_or(glm::distance(arrow.from, arrow.to) * radiusPerLength);
        MeshWriter mesh;
        FWGL_TRY(addArrow(mesh, arrow.from, arrow.to, radius));
        FWGL_TRY(useMesh(*world_, node, mesh.finish()));
        DerivedNodes labels(*world_, node, Kind::label);
        FWGL_TRY(addLabel(labels, arrow.label, arrow.labelSize.value_or(radius * labelSizePerRadius), arrow.to,
                          normalizeOr(arrow.to - arrow.from, dvec3(0)), world_->graph.shapes[node].color));
        labels.freeRest();
        return {};
    }

    Status buildAxes(Slot node, const Procedural& axes) {
        const double radius =
            axes.shaftRadius.value_or(std::max({axes.lengths.x, axes.lengths.y, axes.lengths.z}) * radiusPerLength);
        MeshWriter mesh;
        DerivedNodes labels(*world_, node, Kind::label);
        std::string_view texts = axes.labels;
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3 direction = dmat3(1)[axis];
            const dvec3 tip = direction * axes.lengths[axis];
            const std::string_view text = trim(takeUpTo(',', texts));
            if (axes.lengths[axis] == 0) continue;
            mesh.setColor(colorOfAxis(axis));
            FWGL_TRY(addArrow(mesh, dvec3(0), tip, radius));
            FWGL_TRY(addLabel(labels, text, axes.labelSize.value_or(radius * labelSizePerRadius), tip, direction,
                              colorOfAxis(axis)));
        }
        labels.freeRest();
        return useMesh(*world_, node, mesh.finish());
    }

    /// The axes are a node of their own, so that the grid's colour does not multiply theirs.
    Status buildGrid(Slot node, const Procedural& grid) {
        FWGL_TRY(useMesh(*world_, node, makeGrid(grid)));
        DerivedNodes lines(*world_, node, Kind::lines);
        if (grid.axes) {
            FWGL_LET(axes, lines.take());
            FWGL_TRY(useMesh(*world_, axes, makeGridAxes(grid)));
        }
        lines.freeRest();
        return {};
    }

    /// A camera whose planes are out of order has no frustum, and nor has a node that is scaled to nothing.
    Status follow(Slot node) {
        Procedural& own = world_->procedural(node);
        const Slot camera = cameraOf(*world_, node);
        const bool isValid = camera != 0 && world_->camera(camera).near < world_->camera(camera).far;
        FWGL_LET(view, isValid ? cameraMatricesOf(*world_, 0, camera, own.aspect.value_or(canvasAspect_))
                               : Result<CameraMatrices>(CameraMatrices()));
        const dmat4 fromEye = affineInverse(multiply(view.toEye, worldMatrix(world_->graph, node)));
        const size_t hash = isValid ? hashValue(std::array{fromEye, view.projection}) | 2U : 1;
        if (hash == own.shown) return {};
        Status status = useMesh(*world_, node, isValid ? makeFrustum(view, fromEye, own.cutOff) : MeshData());
        if (!status && status.error().code == ErrorCode::outOfMemory) return status;
        own.shown = hash;
        return status ? Status() : useMesh(*world_, node, MeshData());
    }

    World* world_;
    bool hasFrustums_ = false;
    double canvasAspect_ = 1; ///< Of the last draw.
};

} // namespace

void install(World& world) { world.shapeBuilder = std::make_unique<Builder>(world); }

} // namespace fwgl::procedural
