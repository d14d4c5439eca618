// Reads a KTX2 file, to levels that the GPU takes compressed if it can, and otherwise to pixels.
#pragma once

#include "formats/image/image.hpp"
#include "scene/assets/assets.hpp"

namespace fwgl::ktx2 {

/// The WebGL extensions for compressed textures. web/lib/jobs/images/compression.ts has the same order.
enum class Family : uint8_t { astc, bptc, etc, s3tc };

/// The default has no GPU, and so gets pixels.
struct Device {
    uint32_t families = 0; ///< A bit for each Family that it has.
    uint32_t emulated = 0; ///< Those of them that its driver decompresses, which are the last choice.
    uint32_t maxTextureSize = 0;
};

struct CompressedLevels {
    Family family = Family::astc;
    /// OpenGL's internal formats, to sample the texels as they are stored, and decoded from sRGB.
    uint32_t format = 0;
    uint32_t srgbFormat = 0;
    /// Levels that are too large for the device are left out.
    uint32_t firstLevel = 0;
    AlphaClass alpha = AlphaClass::opaque;
    std::vector<Buffer<std::byte>> levels;
};

/// `image` always has the size. It has the pixels too, unless `compressed` has levels.
struct Decoded {
    DecodedImage image;
    CompressedLevels compressed;
};

/// @param flags Of image_flags.
Result<Decoded> decode(std::span<const std::byte> bytes, uint32_t flags, const Device& device = {});

} // namespace fwgl::ktx2
