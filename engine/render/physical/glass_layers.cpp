#include "render/physical/glass_layers.hpp"

namespace fwgl::physical {
namespace {

/// The cells of a 64 by 64 grid over the picture that an object may cover.
struct Footprint {
    uint64_t columns = ~uint64_t{0};
    uint32_t firstRow = 0;
    uint32_t endRow = wordBits;
};

/// From the unit cube to clip space, for a row's bounding box.
mat4 boxToClip(const mat4& spaceToClip, const Space& space, uint32_t row) {
    const Batch& batch = space.batches[space.batchOf[row]];
    const vec3& size = space.instances[row].size;
    const bool isPosed = batch.key.deformed && row < space.posedBoxes.size();
    const auto [center, half] = isPosed ? space.posedBoxes[row] : RowBox{batch.center * size, batch.halfSize * size};
    const mat4 toClip = isPosed ? spaceToClip : spaceToClip * mat4(matrixOf(space.matrices[row]));
    return {toClip[0] * half.x, toClip[1] * half.y, toClip[2] * half.z, toClip * vec4(center, 1)};
}

Footprint footprintOf(const mat4& spaceToClip, const Space& space, uint32_t row) {
    if ((space.blocks[row / blockRows].unbounded & bitOf(row)) != 0) return {};
    const mat4 toClip = boxToClip(spaceToClip, space, row);
    vec2 low(1);
    vec2 high(-1);
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const vec4 clip = toClip * vec4((vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) * 2.0F) - 1.0F, 1);
        if (!(clip.w > 0)) return {};
        low = glm::min(low, vec2(clip) / clip.w);
        high = glm::max(high, vec2(clip) / clip.w);
    }
    const auto cellOf = [](const vec2& ndc) { return glm::uvec2(glm::clamp((ndc + 1.0F) * 32.0F, 0.0F, 63.0F)); };
    const glm::uvec2 first = cellOf(low);
    const glm::uvec2 last = cellOf(high);
    return {(~uint64_t{0} << first.x) & (~uint64_t{0} >> (63 - last.x)), first.y, last.y + 1};
}

/// Where each layer starts in Pass::rows.
class LayerStarts {
public:
    void add(uint32_t at, bool isGlass, const Footprint& footprint) {
        const std::span cells = std::span(covered_).subspan(footprint.firstRow, footprint.endRow - footprint.firstRow);
        const auto overlaps = [&](uint64_t line) { return (line & footprint.columns) != 0; };
        if (isGlass && (count_ == 0 || std::ranges::any_of(cells, overlaps))) {
            if (count_ == starts_.size()) std::shift_left(starts_.begin() + 1, starts_.end(), 1);
            else ++count_;
            starts_[count_ - 1] = at;
            covered_ = {};
        }
        for (uint64_t& line : cells) line |= footprint.columns;
    }
    [[nodiscard]] std::span<const uint32_t> all() const { return std::span(starts_).first(count_); }

private:
    std::array<uint64_t, wordBits> covered_{}; ///< Since the latest start.
    std::array<uint32_t, maxGlassLayers> starts_{};
    size_t count_ = 0;
};

bool startLayerAt(uint32_t start, Buffer<Draw>& draws) {
    size_t index = draws.size() - 1;
    while (draws[index].first > start) --index;
    if (const Draw whole = draws[index]; whole.first < start) {
        if (!draws.push(whole)) return false;
        std::rotate(draws.begin() + index + 1, draws.end() - 1, draws.end());
        draws[index].count = start - whole.first;
        ++index;
        draws[index] = {whole.space, whole.batch, start, whole.first + whole.count - start};
    }
    draws[index].refreshesBackdrop = true;
    return true;
}

} // namespace

Result<bool> layerGlass(const Assets& assets, Pass& pass) {
    const auto holdsGlass = [&](const Draw& draw) { return isGlass(assets, pass.keyOf(draw)); };
    const auto* first = std::ranges::find_if(pass.draws, holdsGlass);
    LayerStarts starts;
    for (const Draw& draw : std::span(pass.draws).subspan(static_cast<size_t>(first - pass.draws.begin()))) {
        const PassSpace& shown = pass.spaces[draw.space];
        const mat4 toClip = mat4(pass.projection) * shown.toEye;
        for (uint32_t at = draw.first; at < draw.first + draw.count; ++at)
            starts.add(at, holdsGlass(draw), footprintOf(toClip, *shown.space, pass.rows[at]));
    }
    for (const uint32_t start : starts.all()) {
        if (!startLayerAt(start, pass.draws)) return outOfMemory();
    }
    return !starts.all().empty();
}

bool addGlassPasses(RenderPass blended, Buffer<RenderPass>& passes) {
    const Pass& pass = *blended.pass;
    const auto refreshes = [&](const DrawGroup& group) {
        // The six groups of a material with faces share their draws.
        return pass.draws[group.first].refreshesBackdrop && group.texture.face == 0;
    };
    const RenderPass refresh{.type = RenderPass::Type::backdrop, .picture = blended.picture};
    for (std::span rest = blended.groups; !rest.empty(); rest = rest.subspan(blended.groups.size())) {
        blended.groups = {rest.begin(), std::find_if(rest.begin() + 1, rest.end(), refreshes)};
        if (refreshes(rest.front()) && !passes.push(refresh)) return false;
        // Double-sided glass shows its own far side.
        const size_t before = passes.size();
        for (const DrawGroup& group : blended.groups) {
            RenderPass backs = blended;
            backs.groups = {&group, 1};
            backs.drawsBackFaces = true;
            if (group.key.isGlass && pass.keyOf(pass.draws[group.first]).doubleSided && !passes.push(backs))
                return false;
        }
        if ((passes.size() > before && !passes.push(refresh)) || !passes.push(blended)) return false;
    }
    return true;
}

} // namespace fwgl::physical
