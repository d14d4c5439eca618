#include "formats/image/decoders/ktx2/blocks.hpp"

namespace fwgl::ktx2 {
namespace {

glm::ivec4 fromRgb565(int packed) {
    return {widen(packed >> 11, 5), widen((packed >> 5) & 63, 6), widen(packed & 31, 5), 255};
}

/// In BC1, the order of the endpoints chooses between four colours, and three with a transparent black.
void decodeColors(const std::byte* bytes, bool isBc1, Block block) {
    const auto [first, second] = loadUnaligned<std::array<uint16_t, 2>>(bytes);
    const glm::ivec4 a = fromRgb565(first);
    const glm::ivec4 b = fromRgb565(second);
    const bool hasFour = !isBc1 || first > second;
    const std::array palette = {toRgba(a), toRgba(b), toRgba(hasFour ? (a + a + b + 1) / 3 : (a + b + 1) / 2),
                                hasFour ? toRgba((a + b + b + 1) / 3) : Rgba{}};
    const auto indices = loadUnaligned<uint32_t>(bytes + 4);
    for (size_t i = 0; i < block.size(); ++i) block[i] = palette[(indices >> (i * 2)) & 3];
}

/// A BC4 block.
void decodeComponent(const std::byte* bytes, size_t component, Block block) {
    const auto a = std::to_integer<int>(bytes[0]);
    const auto b = std::to_integer<int>(bytes[1]);
    std::array palette = {a, b, 0, 0, 0, 0, 0, 255};
    const int steps = a > b ? 7 : 5;
    for (int i = 1; i < steps; ++i)
        palette[static_cast<size_t>(i) + 1] = (((steps - i) * a) + (i * b) + (steps / 2)) / steps;
    const uint64_t indices = loadUnaligned<uint64_t>(bytes) >> 16;
    for (size_t i = 0; i < block.size(); ++i)
        block[i][component] = static_cast<uint8_t>(palette[static_cast<size_t>((indices >> (i * 3)) & 7)]);
}

} // namespace

void decodeS3tc(Encoding encoding, const std::byte* bytes, Block block) {
    if (encoding == Encoding::bc1) {
        decodeColors(bytes, true, block);
    } else if (encoding == Encoding::bc2) {
        decodeColors(bytes + 8, false, block);
        const auto alphas = loadUnaligned<uint64_t>(bytes);
        for (size_t i = 0; i < block.size(); ++i) block[i][3] = static_cast<uint8_t>(((alphas >> (i * 4)) & 15) * 17);
    } else if (encoding == Encoding::bc3) {
        decodeColors(bytes + 8, false, block);
        decodeComponent(bytes, 3, block);
    } else {
        decodeComponent(bytes, 0, block);
        if (encoding == Encoding::bc5) decodeComponent(bytes + 8, 1, block);
    }
}

} // namespace fwgl::ktx2
