#pragma once

#include "render/draw_list.hpp"
#include "render/lens.hpp"

namespace fwgl {

/// Turns a scene into a Frame, for one canvas. It keeps the last frame, and redoes only what has changed since.
class View {
public:
    /// With `camera` 0 it uses the scene's active camera, and with none of those it frames the scene.
    Status build(World& world, Slot scene, Slot camera, uint32_t width, uint32_t height);

    /// Valid until the world next changes.
    [[nodiscard]] const Frame& frame() const { return frame_; }

private:
    struct Listed {
        Handle space;
        vec3 backward{0}; ///< The eye's Z in the space's coordinates, when its rows were sorted.
    };

    Status cull(World& world, Slot scene, const Lens& lens);
    Status list();
    void count(const World& world);

    Frame frame_;
    DrawLister lister_;
    std::vector<Visibility> visibility_;
    std::vector<Listed> listed_;
    Stamp listedAt_ = 0;
};

} // namespace fwgl
