#pragma once

#include "render/lens.hpp"
#include "render/pass_builder.hpp"

namespace fwgl {

/// Fits shadow maps to what a camera can see, and lists what each must draw.
class Shadows {
public:
    /// The frame has its pass. All of these must outlast the calls of `add`.
    void start(World& world, Slot scene, const Lens& lens, Frame& frame);
    /// Gives the row its maps. A light for which there is no room left casts no shadows.
    Status add(const Light& light, LightRow& row);

private:
    [[nodiscard]] Box boundsIn(const dmat4& fromEye) const;
    Status addCascades(LightRow& row);
    Status addLamp(const Light& light, LightRow& row);
    Status addMap(const dmat4& toClip, double width, bool isWhole);

    World* world_ = nullptr;
    Slot scene_ = 0;
    const Lens* lens_ = nullptr;
    Frame* frame_ = nullptr;
    uint32_t quarters_ = 0; ///< Of layers, used so far.
    std::vector<std::unique_ptr<PassBuilder>> builders_;
};

} // namespace fwgl
