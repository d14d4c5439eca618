#pragma once

#include "animation/clause.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// Adds a <track> to the curves, and returns the property that it drives.
Result<Aspect> readTrack(Context& context, Slot owner, const Clause& clause, Curves& curves, Warnings& warnings);
/// The time of a <track>'s last key.
Result<double> endOfTrack(const Clause& clause);

} // namespace fwgl::animation
