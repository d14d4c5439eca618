#pragma once

#include "formats/image/image.hpp"

namespace fwgl {

/// An OpenEXR file, in scan lines or tiles. It gives the data window of the first part, at its largest level.
Result<DecodedImage> decodeExr(std::span<const std::byte> bytes);

} // namespace fwgl
