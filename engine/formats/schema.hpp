#pragma once

#include <string>

namespace fwgl {

/// The XSD of FWGL's own dialect. It describes files as the writer spells them; the reader takes more.
std::string sceneSchema();

} // namespace fwgl
