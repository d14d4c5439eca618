#pragma once

#include "render/clusters.hpp"
#include "render/shadows.hpp"

namespace fwgl {

/// What to draw, and how large.
struct Shot {
    Slot scene = 0;
    Slot camera = 0; ///< Or 0; see lensOf.
    uint32_t width = 1;
    uint32_t height = 1;
    double pixelRatio =
        1; ///< How many of the picture's pixels make one of those that lines and labels are measured in.

    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
};

/// Turns a scene into a Frame, for one canvas. It keeps the last frame, and redoes only what has changed since.
class View {
public:
    Status build(World& world, const Shot& shot);

    /// Valid until the world next changes.
    [[nodiscard]] const Frame& frame() const { return frame_; }

private:
    Status buildPicture(World& world, const Shot& shot);
    Status addFeed(World& world, Slot scene, Slot image);
    void count(const World& world, Slot scene);

    Frame frame_;
    Stamp counted_ = 0;
    PassBuilder builder_;
    Shadows shadows_;
    Clusters clusters_;
    std::vector<std::unique_ptr<View>> feeds_;
};

} // namespace fwgl
