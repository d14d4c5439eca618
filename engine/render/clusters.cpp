#include "render/clusters.hpp"

namespace fwgl {
namespace {

constexpr uint32_t lightsPerGroup = 128;
constexpr auto bins = static_cast<float>(clusterBins);

/// In bins.
struct Run {
    float from = 0;
    float to = 0;
};

std::array<Run, 3> runsOf(const LightRow& light, const Constants& constants) {
    const float radius = 1 / light.inverseRange;
    const float nearest = -light.position.z - radius;
    const float furthest = -light.position.z + radius;
    const auto depthBin = [&](float depth) {
        return std::sqrt(std::max(depth - constants.binStart, 0.0F) * constants.binScale);
    };
    std::array<Run, 3> runs{Run(), Run(), Run{depthBin(nearest), furthest > 0 ? depthBin(furthest) : -1}};
    const bool shrinks = constants.perspective > 0;
    const float most = shrinks ? 1 / std::max(nearest, 1e-12F) : 1;
    const float least = shrinks ? 1 / std::max(furthest, 1e-12F) : 1;
    for (int axis = 0; axis < 2; ++axis) {
        const float low = light.position[axis] - radius;
        const float high = light.position[axis] + radius;
        const auto bin = [&](float side) { return ((side * constants.lensScale[axis]) + 1) * bins / 2; };
        runs[static_cast<size_t>(axis)] = {bin(low * (low < 0 ? most : least)), bin(high * (high > 0 ? most : least))};
    }
    return runs;
}

} // namespace

bool Clusters::fill(Frame& frame) {
    Constants& constants = frame.constants;
    const uint32_t count = constants.lightCount - constants.unclustered;
    const uint32_t groups = (count + lightsPerGroup - 1) / lightsPerGroup;
    if (count == 0) return true;
    const std::span lights(&frame.lights[constants.unclustered], count);
    const uint32_t size = 3 * clusterBins * groups;
    edges_.clear();
    if (!edges_.resize(size + groups) || !frame.clusters.grow(size)) return false;

    Run depths{static_cast<float>(largestNumber), 0};
    for (const LightRow& light : lights) {
        depths.from = std::min(depths.from, -light.position.z - (1 / light.inverseRange));
        depths.to = std::max(depths.to, -light.position.z + (1 / light.inverseRange));
    }
    constants.clusterGroups = groups;
    constants.binStart = std::max(depths.from, 0.0F);
    constants.binScale = (bins - 1) * (bins - 1) / std::max(depths.to - constants.binStart, 1e-12F);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t base = 0;
        for (const auto [from, to] : runsOf(lights[i], constants)) {
            const auto flip = [&](float bin) {
                const uint32_t at = base + static_cast<uint32_t>(std::min(bins, std::max(0.0F, bin)));
                edges_[(at * groups) + (i / lightsPerGroup)][static_cast<int>(i / 32 % 4)] ^= 1U << (i % 32);
            };
            flip(from);
            flip(std::max(from, std::floor(to) + 1));
            base += clusterBins;
        }
    }
    for (uint32_t at = 0; at < size; ++at)
        frame.clusters[at] = at < groups ? edges_[at] : edges_[at] ^ frame.clusters[at - groups];
    for (uint32_t block = 0; block < blocksFor(size); ++block) frame.clusters.touch(block);
    return true;
}

} // namespace fwgl
