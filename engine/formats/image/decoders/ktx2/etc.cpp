#include "formats/image/decoders/ktx2/blocks.hpp"

namespace fwgl::ktx2 {
namespace {

using glm::ivec3;

/// A block's 64 bits, which are big-endian.
class Bits {
public:
    explicit Bits(const std::byte* bytes) : bits_(__builtin_bswap64(loadUnaligned<uint64_t>(bytes))) {}

    /// The field from bit `high` down to bit `low`.
    int operator()(int high, int low) const { return static_cast<int>((bits_ >> low) & ((2U << (high - low)) - 1)); }
    int operator()(int bit) const { return (*this)(bit, bit); }

    /// A colour block's index for a pixel of a Block.
    [[nodiscard]] size_t indexOf(size_t pixel) const {
        const int at = byColumns(pixel);
        return (static_cast<size_t>((*this)(16 + at)) * 2) + static_cast<size_t>((*this)(at));
    }

    static int byColumns(size_t pixel) { return static_cast<int>((pixel % 4 * 4) + (pixel / 4)); }

private:
    uint64_t bits_;
};

using Palette = std::array<ivec3, 4>;
constexpr std::array<int, 8> distances = {3, 6, 11, 16, 23, 32, 41, 64};

Palette paletteOfT(const Bits& bits) {
    const ivec3 a = ivec3((bits(60, 59) * 4) + bits(57, 56), bits(55, 52), bits(51, 48)) * 17;
    const ivec3 b = ivec3(bits(47, 44), bits(43, 40), bits(39, 36)) * 17;
    const int index = (bits(35, 34) * 2) + bits(32);
    const int distance = distances[static_cast<size_t>(index)];
    return {a, b + distance, b, b - distance};
}

Palette paletteOfH(const Bits& bits) {
    const ivec3 a = ivec3(bits(62, 59), (bits(58, 56) * 2) + bits(52), (bits(51) * 8) + bits(49, 47)) * 17;
    const ivec3 b = ivec3(bits(46, 43), bits(42, 39), bits(38, 35)) * 17;
    const auto packed = [](const ivec3& color) { return (color.r << 16) | (color.g << 8) | color.b; };
    const int index = (bits(34) * 4) + (bits(32) * 2) + (packed(a) >= packed(b) ? 1 : 0);
    const int distance = distances[static_cast<size_t>(index)];
    return {a + distance, a - distance, b + distance, b - distance};
}

/// ETC1's palette for half of a block.
Palette paletteAround(const ivec3& base, int table, bool hasHoles) {
    static constexpr std::array<int, 8> smalls = {2, 5, 9, 13, 18, 24, 33, 47};
    static constexpr std::array<int, 8> larges = {8, 17, 29, 42, 60, 80, 106, 183};
    const int small = hasHoles ? 0 : smalls[static_cast<size_t>(table)];
    const int large = larges[static_cast<size_t>(table)];
    return {base + small, base + large, base - small, base - large};
}

void decodePlanar(const Bits& bits, Block block) {
    const auto color = [](int r, int g, int b) { return ivec3(widen(r, 6), widen(g, 7), widen(b, 6)); };
    const ivec3 origin =
        color(bits(62, 57), (bits(56) * 64) + bits(54, 49), (bits(48) * 32) + (bits(44, 43) * 8) + bits(41, 39));
    const ivec3 right = color((bits(38, 34) * 2) + bits(32), bits(31, 25), bits(24, 19)) - origin;
    const ivec3 down = color(bits(18, 13), bits(12, 6), bits(5, 0)) - origin;
    for (int i = 0; i < 16; ++i)
        block[static_cast<size_t>(i)] = toRgba({((right * (i % 4)) + (down * (i / 4)) + (origin * 4) + 2) / 4, 255});
}

void decodeColors(const Bits& bits, bool isPunchThrough, Block block) {
    const bool hasHoles = isPunchThrough && bits(33) == 0;
    ivec3 first = ivec3(bits(63, 60), bits(55, 52), bits(47, 44)) * 17;
    ivec3 second = ivec3(bits(59, 56), bits(51, 48), bits(43, 40)) * 17;
    // A difference that takes a component out of range selects one of the modes that ETC2 adds.
    int overflowed = 3;
    for (int k = 2; k >= 0 && (isPunchThrough || bits(33) == 1); --k) {
        const int base = bits(63 - (k * 8), 59 - (k * 8));
        const int other = base + (bits(58 - (k * 8), 56 - (k * 8)) ^ 4) - 4;
        if (other < 0 || other > 31) overflowed = k;
        first[k] = widen(base, 5);
        second[k] = widen(other & 31, 5);
    }
    if (overflowed == 2) {
        decodePlanar(bits, block);
        return;
    }
    std::array halves = {paletteAround(first, bits(39, 37), hasHoles), paletteAround(second, bits(36, 34), hasHoles)};
    if (overflowed < 2) halves.fill(overflowed == 0 ? paletteOfT(bits) : paletteOfH(bits));
    for (size_t i = 0; i < block.size(); ++i) {
        const size_t half = bits(32) == 1 ? i / 8 : i % 4 / 2;
        block[i] = hasHoles && bits.indexOf(i) == 2 ? Rgba{} : toRgba({halves[half][bits.indexOf(i)], 255});
    }
}

/// An EAC block, to eight bits.
void decodeComponent(const Bits& bits, size_t component, Block block) {
    // The sizes of the negative modifiers. Each positive one is one less.
    static constexpr auto tables = std::to_array<std::array<uint8_t, 4>>({{3, 6, 9, 15},
                                                                          {3, 7, 10, 13},
                                                                          {2, 5, 8, 13},
                                                                          {2, 4, 6, 13},
                                                                          {3, 6, 8, 12},
                                                                          {3, 7, 9, 11},
                                                                          {4, 7, 8, 11},
                                                                          {3, 5, 8, 11},
                                                                          {2, 6, 8, 10},
                                                                          {2, 5, 8, 10},
                                                                          {2, 4, 8, 10},
                                                                          {2, 5, 7, 10},
                                                                          {3, 4, 7, 10},
                                                                          {1, 2, 3, 10},
                                                                          {4, 6, 8, 9},
                                                                          {3, 5, 7, 9}});
    for (size_t i = 0; i < block.size(); ++i) {
        const int high = 47 - (Bits::byColumns(i) * 3);
        const int size = tables[static_cast<size_t>(bits(51, 48))][static_cast<size_t>(bits(high - 1, high - 2))];
        const int modifier = bits(high) == 1 ? size - 1 : -size;
        block[i][component] = static_cast<uint8_t>(std::clamp(bits(63, 56) + (modifier * bits(55, 52)), 0, 255));
    }
}

} // namespace

void decodeEtc(Encoding encoding, const std::byte* bytes, Block block) {
    if (encoding == Encoding::etc2Eac) {
        decodeColors(Bits(bytes + 8), false, block);
        decodeComponent(Bits(bytes), 3, block);
    } else if (encoding == Encoding::eacR || encoding == Encoding::eacRg) {
        decodeComponent(Bits(bytes), 0, block);
        if (encoding == Encoding::eacRg) decodeComponent(Bits(bytes + 8), 1, block);
    } else {
        decodeColors(Bits(bytes), encoding == Encoding::etc2PunchThrough, block);
    }
}

} // namespace fwgl::ktx2
