// Reorders the parts of a model as the `index` attributes of its <override> elements say.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

struct PartPosition {
    Slot node = 0;
    double index = 0; ///< Among its siblings, from 0.
};

/// The other children of each parent keep their order, and fill the places that are left.
Status orderParts(World& world, std::span<PartPosition> positions);

/// Like `attach`, but a camera does not count as newly added.
Status moveToEnd(World& world, Slot parent, Slot child);

} // namespace fwgl
