#pragma once

#include "formats/image/image.hpp"

namespace fwgl {

/// Lossy or lossless. An animation gives its first frame.
Result<DecodedImage> decodeWebp(std::span<const std::byte> bytes);

} // namespace fwgl
