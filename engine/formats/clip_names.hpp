#pragma once

#include "animation/rig.hpp"

namespace fwgl {

/// Clips are played by name, and a file's names need not be unique. The second "walk" becomes "walk 2", unless that is
/// taken.
void makeNamesUnique(std::vector<Clip>& clips);

} // namespace fwgl
