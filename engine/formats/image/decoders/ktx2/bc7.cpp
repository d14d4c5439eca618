// The tables of partitions and anchors are Basis Universal's.
#include <basisu_transcoder.h>

#include "formats/image/decoders/ktx2/blocks.hpp"

namespace fwgl::ktx2 {
namespace {

/// A count of subsets, and then the sizes of the fields in bits.
struct Mode {
    size_t subsets;
    int partition;
    int rotation;
    int indexSelection;
    int color;
    int alpha;
    int pBitPerEndpoint;
    int pBitPerSubset;
    int index;
    int secondIndex;
};

constexpr auto modes = std::to_array<Mode>({
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
    {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
});

class BitReader {
public:
    explicit BitReader(const std::byte* bytes) : words_(loadUnaligned<std::array<uint64_t, 2>>(bytes)) {}

    /// The next `count` bits, from the least significant. It is at most eight.
    int take(int count) {
        if (count == 0) return 0;
        const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
        words_ = {(words_[0] >> count) | (words_[1] << (64 - count)), words_[1] >> count};
        return value;
    }

private:
    std::array<uint64_t, 2> words_;
};

using Endpoints = std::array<glm::ivec4, 6>;
/// How far each pixel is from its first endpoint to its second, out of 64.
using Weights = std::array<int, 16>;

Endpoints readEndpoints(const Mode& mode, BitReader& bits) {
    Endpoints endpoints{};
    const glm::ivec4 sizes(mode.color, mode.color, mode.color, mode.alpha);
    for (int k = 0; k < 4; ++k) {
        for (size_t i = 0; i < mode.subsets * 2; ++i) endpoints[i][k] = bits.take(sizes[k]);
    }
    const int extra = mode.pBitPerEndpoint + mode.pBitPerSubset;
    int pBit = 0;
    for (size_t i = 0; i < mode.subsets * 2; ++i) {
        if (mode.pBitPerSubset == 0 || i % 2 == 0) pBit = bits.take(extra);
        for (int k = 0; k < 4; ++k)
            endpoints[i][k] = sizes[k] == 0 ? 255 : widen((endpoints[i][k] << extra) | pBit, sizes[k] + extra);
    }
    return endpoints;
}

size_t subsetOf(const Mode& mode, size_t partition, size_t pixel) {
    if (mode.subsets == 1) return 0;
    return (mode.subsets == 2 ? basist::g_bc7_partition2 : basist::g_bc7_partition3)[(partition * 16) + pixel];
}

/// The top bit of an anchor's index is 0, and is not stored.
bool isAnchor(const Mode& mode, size_t partition, size_t pixel) {
    if (pixel == 0) return true;
    if (mode.subsets == 2) return pixel == basist::g_bc7_table_anchor_index_second_subset[partition];
    return mode.subsets == 3 && (pixel == basist::g_bc7_table_anchor_index_third_subset_1[partition] ||
                                 pixel == basist::g_bc7_table_anchor_index_third_subset_2[partition]);
}

Weights readWeights(const Mode& mode, size_t partition, int size, BitReader& bits) {
    Weights weights{};
    const int last = (1 << size) - 1;
    for (size_t i = 0; i < weights.size(); ++i)
        weights[i] = ((bits.take(isAnchor(mode, partition, i) ? size - 1 : size) * 64) + (last / 2)) / last;
    return weights;
}

} // namespace

void decodeBc7(const std::byte* bytes, Block block) {
    const int number = std::countr_zero(std::to_integer<uint8_t>(bytes[0]));
    if (number == 8) {
        std::ranges::fill(block, Rgba{});
        return;
    }
    const Mode& mode = modes[static_cast<size_t>(number)];
    BitReader bits(bytes);
    bits.take(number + 1);
    const auto partition = static_cast<size_t>(bits.take(mode.partition));
    const auto rotation = static_cast<size_t>(bits.take(mode.rotation));
    const bool swapsIndices = bits.take(mode.indexSelection) == 1;
    const Endpoints endpoints = readEndpoints(mode, bits);
    Weights colors = readWeights(mode, partition, mode.index, bits);
    Weights alphas = mode.secondIndex > 0 ? readWeights(mode, partition, mode.secondIndex, bits) : colors;
    if (swapsIndices) std::swap(colors, alphas);
    for (size_t i = 0; i < block.size(); ++i) {
        const size_t first = subsetOf(mode, partition, i) * 2;
        const glm::ivec4 weight(colors[i], colors[i], colors[i], alphas[i]);
        block[i] = toRgba(((endpoints[first] * (64 - weight)) + (endpoints[first + 1] * weight) + 32) / 64);
        if (rotation > 0) std::swap(block[i][3], block[i][rotation - 1]);
    }
}

} // namespace fwgl::ktx2
