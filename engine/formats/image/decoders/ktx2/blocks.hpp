// Decodes the GPU's block formats to pixels, as the Khronos Data Format Specification defines them.
#pragma once

#include "core/math.hpp"
#include "formats/image/decoders/ktx2/file.hpp"

namespace fwgl::ktx2 {

using Rgba = std::array<uint8_t, 4>;
/// 4 x 4 pixels, by rows.
using Block = std::span<Rgba, 16>;

/// Clamps each component to a byte.
inline Rgba toRgba(const glm::ivec4& color) {
    const auto clamped = [](int component) { return static_cast<uint8_t>(std::clamp(component, 0, 255)); };
    return {clamped(color.r), clamped(color.g), clamped(color.b), clamped(color.a)};
}

/// Widens a component of four bits or more to eight, by repeating its top bits.
constexpr int widen(int value, int bits) { return (value << (8 - bits)) | (value >> ((2 * bits) - 8)); }

/// BC1 to BC5.
void decodeS3tc(Encoding encoding, const std::byte* bytes, Block block);
void decodeBc7(const std::byte* bytes, Block block);
/// ETC2 and EAC.
void decodeEtc(Encoding encoding, const std::byte* bytes, Block block);
/// Writes a block of the format's size, by rows. One that is invalid or HDR is magenta, as on a GPU.
void decodeAstc(const Format& format, bool isSrgb, const std::byte* bytes, std::span<Rgba> block);

} // namespace fwgl::ktx2
