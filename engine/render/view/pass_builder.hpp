#pragma once

#include "render/view/draw_list.hpp"

namespace fwgl {

/// Culls and sorts a scene for one point of view. It keeps its last Pass, and redoes only what has changed since.
class PassBuilder {
public:
    Handle layers; ///< The camera's, in World::layerLists. Objects in none of them are left out.

    /// The scene's spaces must be up to date.
    Status build(World& world, Slot scene, const dmat4& toEye, const dmat4& projection);

    [[nodiscard]] const Pass& pass() const { return pass_; }
    Pass& pass() { return pass_; }
    [[nodiscard]] const Visibility& visibilityOf(size_t space) const { return visibility_[space]; }
    [[nodiscard]] uint32_t drawableCount() const { return drawList_.drawableCount(); }
    /// When the point of view, or anything in the scene's spaces, last changed.
    [[nodiscard]] Stamp changed() const { return changed_; }

private:
    struct Listed {
        Handle space;
        vec3 backward{0}; ///< The eye's +Z in the space's coordinates, at the last sort.
    };

    Status cull(World& world, Slot scene, const dmat4& toEye, const dmat4& projection);

    Pass pass_;
    DrawListBuilder drawList_;
    std::vector<Visibility> visibility_;
    std::vector<Listed> listed_;
    Stamp listedAt_ = 0;
    Stamp changed_ = 0;
};

} // namespace fwgl
