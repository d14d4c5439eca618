// What a file's takes (animation stacks) move, found without evaluating them.
#pragma once

#include "formats/fbx/file.hpp"

namespace fwgl::fbx {

/// Which of a node's transform properties have curves.
struct AnimatedProperties {
    bool translation = false;
    bool rotation = false;
    bool scaling = false;
    bool pivots = false; ///< Or offsets, or pre- and post-rotations.

    [[nodiscard]] bool any() const { return translation || rotation || scaling || pivots; }
};

struct Take {
    const ufbx_anim_stack* stack = nullptr;
    /// In the file's time, in seconds.
    double start = 0;
    double end = 0;
    /// By `typed_id`. A node whose curves only hold its rest pose, with one key each, is left out.
    std::map<uint32_t, AnimatedProperties> nodes;
};

/// What all the takes together do to a node.
struct NodeMotion {
    AnimatedProperties animated;
    bool isEverScaled = false;
    bool isEverScaledUnevenly = false;
};

struct Takes {
    std::vector<Take> list;
    std::vector<NodeMotion> nodes; ///< By `typed_id`.
};

Result<Takes> surveyTakes(File& file);

} // namespace fwgl::fbx
