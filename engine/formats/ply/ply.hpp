#pragma once

#include "formats/document/model_file.hpp"

namespace fwgl {

/// PLY in text or binary: faces, triangle strips and edges, or with none of these, points. Splats become points.
Result<ModelFile> readPly(std::span<const std::byte> bytes);

} // namespace fwgl
