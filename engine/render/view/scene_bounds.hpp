// A list of boxes around a scene's objects, from which shadow maps and the near plane are fitted.
#pragma once

#include "render/view/pass_builder.hpp"

namespace fwgl {

class SceneBounds {
public:
    /// It does nothing if the camera's pass is as it was.
    [[nodiscard]] bool update(const PassBuilder& camera);

    /// The bounds of what shadows must fall on. That is the whole scene, which keeps them still as the camera moves,
    /// unless the scene is much larger than the part that is in view.
    [[nodiscard]] Box receivers(const dmat4& fromWorld) const { return bounds(fromWorld, isMostlyUnseen_); }
    /// In a directional light's space: the greatest z of anything that can shade these receivers.
    [[nodiscard]] double highestCaster(const dmat4& fromWorld, const Box& receivers) const;
    /// Nothing that is in view is nearer to the camera than this.
    [[nodiscard]] double nearestVisible() const;

private:
    struct Item {
        RowBox box;
        bool isVisible = false;
        bool isUnbounded = false;
    };

    void addBlock(const Space& space, uint32_t at, uint64_t visible);
    [[nodiscard]] std::span<const Item> itemsOf(size_t space) const;
    [[nodiscard]] Box bounds(const dmat4& fromWorld, bool isVisibleOnly) const;

    const Pass* pass_ = nullptr;
    Buffer<Item> items_;
    Buffer<size_t> ends_; ///< Of each space's items.
    bool isMostlyUnseen_ = false;
    Stamp updated_ = 0;
};

} // namespace fwgl
