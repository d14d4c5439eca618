// Blends the root motion of a node's clips, with the weights that Mixer gives their poses, and moves the node.
#pragma once

#include "animation/blending/play_mode.hpp"
#include "animation/root_motion/motion.hpp"

namespace fwgl::animation {

/// In one update: `add` a layer's clips and `advance` them, as often as they change, and then `blendLayer`. Do so from
/// the base layer up, and finally `apply`.
class MotionMixer {
public:
    /// A clip, as it is before the time passes.
    struct Moving {
        const BoundClip* clip = nullptr;
        PlayMode mode;
        double time = 0;
        double speed = 0;
        bool loops = true;
        double weight = 1;
        Fade fade;
    };

    /// The mixer must be the node's, and outlive this.
    MotionMixer(AnimationContext& context, Mixer& mixer, Slot node) : context_(&context), mixer_(&mixer), node_(node) {}

    void add(const Moving& moving, BoneMask& mask);
    void advance(double seconds);
    void blendLayer(double weight);
    /// Reports any failure of the calls before it.
    Status apply();

private:
    struct Entry : Moving {
        const RootPath* path = nullptr; ///< Null for a clip that holds the root without moving the node.
    };

    Status tryAdd(const Moving& moving, BoneMask& mask);
    void advance(double from, double to);

    AnimationContext* context_;
    Mixer* mixer_;
    Slot node_;
    Buffer<Entry> entries_;
    uint32_t rootChannel_ = UINT32_MAX; ///< Of the last clip that had root motion.

    Motion ofLayer_;
    double layerSeconds_ = 0;
    double coveredSeconds_ = 0; ///< Weighted by how much of the layers below the layer hid.
    Motion total_;
    Status status_;
};

} // namespace fwgl::animation
