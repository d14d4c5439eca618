#pragma once

#include "formats/xml_writer/markup.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// Edits the element's attributes, as few as will do, so that reading them gives the properties that `slot` has now.
/// @param start What the attributes are applied to: a part of a model, or 0 for the kind's defaults.
Status writeProperties(World& world, markup::Markup& file, markup::Element& element, Kind kind, Slot slot,
                       Slot start = 0);

std::string formatNumbers(std::span<const double> numbers);

} // namespace fwgl
