#pragma once

#include "formats/document/model_file.hpp"

namespace fwgl {

/// STL in binary, with the colours of Magics or VisCAM, or in text, where each solid is a node.
Result<ModelFile> readStl(std::span<const std::byte> bytes);

} // namespace fwgl
