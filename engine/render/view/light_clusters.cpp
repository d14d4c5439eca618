#include "render/view/light_clusters.hpp"

namespace fwgl {
namespace {

constexpr uint32_t lightsPerGroup = 128;
constexpr auto bins = static_cast<float>(clusterBins);

/// In bins.
struct BinRange {
    float from = 0;
    float to = 0;
};

std::array<BinRange, 3> binRangesOf(const LightRow& light, const FrameUniforms& constants) {
    const float radius = 1 / light.inverseRange;
    const float nearest = -light.position.z - radius;
    const float furthest = -light.position.z + radius;
    const auto depthBin = [&](float depth) {
        return std::sqrt(std::max(depth - constants.binStart, 0.0F) * constants.binScale);
    };
    std::array<BinRange, 3> ranges{BinRange(), BinRange(),
                                   BinRange{depthBin(nearest), furthest > 0 ? depthBin(furthest) : -1}};
    const bool isPerspective = constants.perspective > 0;
    const float maxScale = isPerspective ? 1 / std::max(nearest, 1e-12F) : 1;
    const float minScale = isPerspective ? 1 / std::max(furthest, 1e-12F) : 1;
    for (int axis = 0; axis < 2; ++axis) {
        const float low = light.position[axis] - radius;
        const float high = light.position[axis] + radius;
        const auto bin = [&](float side) { return ((side * constants.projectionScale[axis]) + 1) * bins / 2; };
        ranges[static_cast<size_t>(axis)] = {bin(low * (low < 0 ? maxScale : minScale)),
                                             bin(high * (high > 0 ? maxScale : minScale))};
    }
    return ranges;
}

} // namespace

bool LightClusters::fill(Frame& frame) {
    FrameUniforms& constants = frame.constants;
    const uint32_t count = constants.lightCount - constants.unclustered;
    const uint32_t groups = (count + lightsPerGroup - 1) / lightsPerGroup;
    if (count == 0) return true;
    const std::span lights(&frame.lights[constants.unclustered], count);
    const uint32_t size = 3 * clusterBins * groups;
    toggles_.clear();
    if (!toggles_.resize(size + groups) || !frame.clusters.grow(size)) return false;

    BinRange depths{static_cast<float>(largestNumber), 0};
    for (const LightRow& light : lights) {
        depths.from = std::min(depths.from, -light.position.z - (1 / light.inverseRange));
        depths.to = std::max(depths.to, -light.position.z + (1 / light.inverseRange));
    }
    constants.clusterGroups = groups;
    constants.binStart = std::max(depths.from, 0.0F);
    constants.binScale = (bins - 1) * (bins - 1) / std::max(depths.to - constants.binStart, 1e-12F);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t base = 0;
        for (const auto [from, to] : binRangesOf(lights[i], constants)) {
            const auto toggle = [&](float bin) {
                const uint32_t at = base + static_cast<uint32_t>(std::min(bins, std::max(0.0F, bin)));
                toggles_[(at * groups) + (i / lightsPerGroup)][static_cast<int>(i / 32 % 4)] ^= 1U << (i % 32);
            };
            toggle(from);
            toggle(std::max(from, std::floor(to) + 1));
            base += clusterBins;
        }
    }
    for (uint32_t at = 0; at < size; ++at)
        frame.clusters[at] = at < groups ? toggles_[at] : toggles_[at] ^ frame.clusters[at - groups];
    for (uint32_t block = 0; block < blocksFor(size); ++block) frame.clusters.touch(block);
    return true;
}

} // namespace fwgl
