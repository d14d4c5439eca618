#pragma once

#include <string>

namespace fwgl {

/// The XSD of FWGL's own dialect. It describes files as the writer spells them; the reader takes more.
std::string sceneSchema();

/// As JSON: for each kind, its properties with their types and ranges, and the names of its maps.
std::string propertyTable();

} // namespace fwgl
