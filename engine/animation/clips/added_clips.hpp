// Adds clips to those that a node has from its model's file. Rigs are shared, so each addition makes a new one.
#pragma once

#include "animation/attributes.hpp"
#include "animation/rig_additions.hpp"

namespace fwgl::animation {

/// Clips, and the node for each part that their channels name.
struct ClipBatch {
    std::vector<Clip> clips;
    Buffer<Handle> parts;
    std::shared_ptr<const Element> addedBy;

    Status add(const Clip& clip);
};

struct ExtendedRig {
    std::shared_ptr<Rig> rig;
    Buffer<Handle> parts;
};

/// The batch's clips come last, and replace those of the same names. `rig` may be null.
Result<ExtendedRig> extendRig(const World& world, const std::shared_ptr<Rig>& rig, std::span<const Handle> parts,
                              const ClipBatch& batch);

/// Whether any of the rig's clips was added by this <clips>. `rig` may be null.
bool hasClipsOf(const Rig* rig, const Element& element);
/// Whether a bone that those clips move has been renamed or deleted since, so that it would not be matched again.
bool haveBonesChanged(const World& world, const Rig& rig, std::span<const Handle> parts, const Element& element);

} // namespace fwgl::animation
