// Finds where sorting blended objects by their centres is not enough, and chooses the cheapest DrawOrder that is.
//
//     a planar or one-sided convex mesh     as listed
//     a two-sided convex mesh               back faces first
//     any other mesh                        depth peeling
//     objects that cross, or are misplaced  depth peeling, along with all that is listed between them
//
// Peeling draws its objects several times, so crowds and very large meshes get fewer layers, or none.
#pragma once

#include "render/bounds/row_bounds.hpp"
#include "render/resource_cache.hpp"
#include "render/transparency/mesh_shape.hpp"

namespace fwgl {

class DrawOrderer {
public:
    /// See Transparency::orderDraws.
    Status order(const World& world, Pass& pass, Frame& frame);

private:
    /// What a draw's objects need, each taken alone.
    enum class Form : uint8_t {
        fixed,  ///< It cannot be peeled, and nothing is moved past it: glass, particles, and what is on top.
        thin,   ///< Lines, points and billboards, which are peeled only if they cross a surface.
        sheet,  ///< No pixel has two of its fragments.
        shell,  ///< Two-sided and convex.
        tangle, ///< It may cover itself in any order.
    };
    struct Listed {
        Draw draw;
        Form form = Form::fixed;
    };
    struct Item {
        RowBounds bounds;
        uint32_t at = 0;      ///< In Pass::rows.
        uint32_t section = 0; ///< How many fixed draws come before it.
        bool isThin = false;
    };
    struct KnownShape {
        std::optional<MeshShape> shape;
        Stamp changed = 0;
    };

    Result<Form> formOf(const BatchKey& key);
    bool peelCrossings();
    void peelTangles();
    void chooseLayers(Frame::Peeling& peeling);
    bool rewriteDraws(Buffer<Draw>& draws);

    [[nodiscard]] uint32_t countOf(Form form) const { return counts_[static_cast<size_t>(form)]; }
    [[nodiscard]] uint32_t surfaceCount() const {
        return countOf(Form::sheet) + countOf(Form::shell) + countOf(Form::tangle);
    }
    /// `at` is in Pass::rows.
    DrawOrder& orderAt(uint32_t at) { return orders_[at - listed_[0].draw.first]; }
    [[nodiscard]] RowBounds boundsAt(const Draw& draw, uint32_t at) const {
        return boundsOfRow(world_->assets, *frame_, draw.space, frame_->pass->rows[at]);
    }

    ResourceCache<KnownShape> shapes_;
    Buffer<Listed> listed_;
    std::array<uint32_t, 5> counts_{}; ///< Of rows, by Form.
    Buffer<DrawOrder> orders_;
    Buffer<Item> items_;
    const World* world_ = nullptr;
    const Frame* frame_ = nullptr;
};

} // namespace fwgl
