#pragma once

#include "formats/gltf/reader/reader.hpp"

namespace fwgl::gltf {

/// cgltf keeps floats, which would put the tiles of a survey up to half a metre apart. This reads large translations
/// again from the JSON, as doubles.
void refineTranslations(const cgltf_data& file, std::span<const NodeRecords> imported, Document& document);

} // namespace fwgl::gltf
