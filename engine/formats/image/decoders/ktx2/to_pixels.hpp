#pragma once

#include "formats/image/decoders/ktx2/basis.hpp"
#include "formats/image/image.hpp"

namespace fwgl::ktx2 {

/// For red, green, blue and alpha: which decoded component it is, of "rgba", or else 0 or 1. A 'z' is the third
/// component of a unit normal, worked out from the two before it.
using Swizzle = std::array<char, 4>;

/// With no swizzle in the file, one channel is grey, and two linear ones are a normal map.
Swizzle swizzleOf(const File& file, bool ignoresAlpha);

/// The largest level, with straight alpha, as its rows are stored.
Result<DecodedImage> decodePixels(File& file, BasisTranscoder& basis, const Swizzle& swizzle);

} // namespace fwgl::ktx2
