#include "formats/bone_weights.hpp"

namespace fwgl {

VertexWeights heaviestWeights(std::span<BoneWeight> weights) {
    float total = 0;
    for (BoneWeight& each : weights) {
        if (!isUsable(each.weight) || each.weight < 0) each.weight = 0;
        total += each.weight;
    }
    std::array<BoneWeight, 8> kept{};
    float sum = 0;
    for (size_t count = 0; count < kept.size(); ++count) {
        const auto heaviest = std::ranges::max_element(weights, {}, &BoneWeight::weight);
        if (heaviest == weights.end() || heaviest->weight == 0) break;
        kept[count].joint = heaviest->joint;
        for (BoneWeight& each : weights) {
            if (each.joint == kept[count].joint) kept[count].weight += std::exchange(each.weight, 0.0F);
        }
        sum += kept[count].weight;
        // Merging may have made it heavier than those before it.
        for (size_t k = count; k > 0 && kept[k].weight > kept[k - 1].weight; --k) std::swap(kept[k], kept[k - 1]);
    }
    if (sum == 0) kept[0].weight = sum = total = 1;
    VertexWeights result{.dropped = std::max(1 - (sum / total), 0.0F)};
    for (size_t k = 0; k < kept.size(); ++k) {
        result.influences[k / 4].joints[k % 4] = kept[k].joint;
        result.influences[k / 4].weights[static_cast<int>(k % 4)] = kept[k].weight / sum;
    }
    return result;
}

Status setWeights(MeshData& mesh, size_t vertex, const VertexWeights& weights) {
    const bool needsSecond = weights.influences[1].weights.x > 0 || !mesh.secondInfluences.empty();
    if (!mesh.influences.resize(mesh.vertices.size()) ||
        !mesh.secondInfluences.resize(needsSecond ? mesh.vertices.size() : 0))
        return outOfMemory();
    mesh.influences[vertex] = weights.influences[0];
    if (needsSecond) mesh.secondInfluences[vertex] = weights.influences[1];
    return {};
}

void warnOfDroppedWeights(float dropped, Warnings& warnings) {
    // The ninth joint and later are the lightest, and lie near the others, so a few percent moves a vertex very little.
    if (dropped <= 0.05F) return;
    constexpr std::string_view start = "Some vertices have more than eight bone weights. ";
    if (std::ranges::any_of(warnings.list(), [&](const Error& each) { return each.message.starts_with(start); }))
        return;
    warnings.add(ErrorCode::limitExceeded, {start, "The eight heaviest are kept, which leaves out ",
                                            std::round(dropped * 100), "% of a vertex's weight."});
}

} // namespace fwgl
