// Keeps the pass of each shadow map from frame to frame, and works out how much of the map is out of date.
#pragma once

#include "render/view/caster_changes.hpp"
#include "render/view/pass_builder.hpp"

namespace fwgl {

class ShadowMapCache {
public:
    /// Empties the frame's list of shadow maps. All arguments must outlive the calls to `add`.
    Status start(World& world, Slot scene, const PassBuilder& camera, Stamp timeChanged, Frame& frame);
    /// Adds a map to the frame. `map` needs only its layer, its tile and `drawsBacks`.
    Status add(const dmat4& toLight, const dmat4& projection, ShadowPass map);

private:
    struct Entry {
        PassBuilder whole;
        PassBuilder damaged;
        dmat4 toClip{0};
        ShadowPass map;
    };

    [[nodiscard]] Stamp materialsChanged(const Pass& pass) const;

    World* world_ = nullptr;
    Slot scene_ = 0;
    const PassBuilder* camera_ = nullptr;
    Stamp timeChanged_ = 0;
    Frame* frame_ = nullptr;
    size_t previousCount_ = 0;
    CasterChanges changes_;
    std::vector<std::unique_ptr<Entry>> entries_;
};

} // namespace fwgl
