// Basis Universal's decoder. Its header relies on the containers of the one before.
#include <basisu_transcoder.h>

#include <basisu_astc_helpers.h>

#include "formats/image/decoders/ktx2/blocks.hpp"

namespace fwgl::ktx2 {

void decodeAstc(const Format& format, bool isSrgb, const std::byte* bytes, std::span<Rgba> block) {
    static bool hasTables = false;
    if (!std::exchange(hasTables, true)) astc_helpers::init_tables(false);
    const auto aligned = loadUnaligned<std::array<uint64_t, 2>>(bytes);
    astc_helpers::log_astc_block unpacked{};
    if (!astc_helpers::unpack_block(aligned.data(), unpacked, format.blockWidth, format.blockHeight) ||
        !astc_helpers::decode_block(unpacked, block.data(), format.blockWidth, format.blockHeight,
                                    isSrgb ? astc_helpers::cDecodeModeSRGB8 : astc_helpers::cDecodeModeLDR8))
        std::ranges::fill(block, Rgba{255, 0, 255, 255});
}

} // namespace fwgl::ktx2
