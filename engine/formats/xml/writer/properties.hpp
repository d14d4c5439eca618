#pragma once

#include "formats/xml/markup/markup.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// Makes the fewest edits to the element's attributes so that reading them gives the current properties of `slot`.
/// @param start What the attributes are applied to: a part of a model, or 0 for the kind's defaults.
Status writeProperties(World& world, markup::Markup& file, markup::Element& element, Kind kind, Slot slot,
                       Slot start = 0);

std::string formatNumbers(std::span<const double> numbers);

} // namespace fwgl
