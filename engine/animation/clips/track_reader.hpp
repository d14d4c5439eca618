#pragma once

#include "animation/attributes.hpp"
#include "animation/context.hpp"

namespace fwgl::animation {

/// Adds a <track> to the curves, and returns the property that it drives.
Result<PropertyBinding> readTrack(AnimationContext& context, Slot owner, const Element& element, Curves& curves,
                                  Warnings& warnings);
/// The time of a <track>'s last key.
Result<double> endOfTrack(const Element& element);

} // namespace fwgl::animation
