// Basis Universal's decoder. Its header relies on the containers of the one before.
#include <basisu_transcoder.h>

#include <basisu_astc_helpers.h>

#include "formats/image/decoders/ktx2/blocks.hpp"

namespace fwgl::ktx2 {
namespace {

/// They are an error in an LDR image, and the library writes their error colour out of bounds.
bool hasHdrEndpoints(const astc_helpers::log_astc_block& block) {
    const auto modes = std::span(block.m_color_endpoint_modes).first(block.m_num_partitions);
    return std::ranges::any_of(modes, astc_helpers::is_cem_hdr);
}

} // namespace

void decodeAstc(const Format& format, bool isSrgb, const std::byte* bytes, std::span<Rgba> block) {
    static bool hasTables = false;
    if (!std::exchange(hasTables, true)) astc_helpers::init_tables(false);
    const auto aligned = loadUnaligned<std::array<uint64_t, 2>>(bytes);
    astc_helpers::log_astc_block unpacked{};
    if (!astc_helpers::unpack_block(aligned.data(), unpacked, format.blockWidth, format.blockHeight) ||
        hasHdrEndpoints(unpacked) ||
        !astc_helpers::decode_block(unpacked, block.data(), format.blockWidth, format.blockHeight,
                                    isSrgb ? astc_helpers::cDecodeModeSRGB8 : astc_helpers::cDecodeModeLDR8))
        std::ranges::fill(block, Rgba{255, 0, 255, 255});
}

} // namespace fwgl::ktx2
