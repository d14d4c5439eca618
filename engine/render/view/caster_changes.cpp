#include "render/view/caster_changes.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "render/view/culling.hpp"

namespace fwgl {
namespace {

/// With more changed blocks than this, comparing their rows would take longer than it saves.
constexpr std::ptrdiff_t maxComparedBlocks = 32;

size_t hashOfCaster(const Space& space, uint32_t row) {
    const Batch& batch = space.batches[space.batchOf[row]];
    const BatchKey& key = batch.key;
    if (!key.castsShadow) return 0;
    // A pose is not compared, so a deformed row counts as changed whenever its block has.
    const Stamp posed = key.deformed ? space.blocks[row / blockRows].changed : batch.meshChanged;
    return hashValue(std::array{hashValue(key), hashValue(space.matrices[row]), hashValue(space.instances[row]),
                                hashValue(posed)}) |
           1U;
}

/// Adds the part of NDC that a box covers.
void addFootprint(const dmat4& toClip, const RowBox& rowBox, Box& footprint) {
    const Box box{rowBox.center - rowBox.halfSize, rowBox.center + rowBox.halfSize};
    Box covered;
    glm::dvec4 insideSides(-1); // How far the best corner is inside each of the frustum's four sides.
    for (int i = 0; i < 8; ++i) {
        const dvec4 clip = toClip * dvec4(box.corner(i), 1);
        insideSides = glm::max(insideSides, dvec4(clip.x, -clip.x, clip.y, -clip.y) + clip.w);
        // A box that reaches behind the light may cover any of the map.
        for (const double end : {-1.0, 1.0}) covered.add(clip.w > 0 ? dvec3(clip) / clip.w : dvec3(end));
    }
    if (std::min({insideSides.x, insideSides.y, insideSides.z, insideSides.w}) < 0) return;
    footprint.add(covered.min);
    footprint.add(covered.max);
}

} // namespace

bool CasterChanges::update(std::span<const PassSpace> spaces) {
    if (!ensureReserve()) return false;
    count_ = 0;
    isEverything_ = snapshots_.size() != spaces.size();
    snapshots_.resize(spaces.size());
    for (size_t i = 0; i < spaces.size(); ++i) {
        Snapshot& snapshot = snapshots_[i];
        const Space& space = *spaces[i].space;
        if (snapshot.space != &space || snapshot.anchor != space.anchor ||
            snapshot.isKnown.size() > space.blockCount()) {
            snapshot = {&space, space.anchor};
            isEverything_ = true;
        }
        if (std::exchange(snapshot.toWorld, spaces[i].toWorld) != spaces[i].toWorld) isEverything_ = true;
        if (!updateSpace(i, space)) {
            snapshots_.clear();
            return false;
        }
    }
    updated_ = nextStamp();
    return true;
}

bool CasterChanges::updateSpace(size_t index, const Space& space) {
    Snapshot& snapshot = snapshots_[index];
    const std::span blocks = std::span(space.blocks).first(space.blockCount());
    if (!snapshot.isKnown.resize(blocks.size())) return false;
    const auto hasChanged = [&](const Block& block) { return block.changed > updated_; };
    const bool compares = std::ranges::count_if(blocks, hasChanged) <= maxComparedBlocks;
    for (uint32_t at = 0; at < blocks.size(); ++at) {
        if (!hasChanged(blocks[at])) continue;
        if (!std::exchange(snapshot.isKnown[at], compares) || !compares) isEverything_ = true;
        if (!compares) continue;
        if (!snapshot.casters.resize(std::max<size_t>(snapshot.casters.size(), size_t{at + 1} * blockRows)))
            return false;
        updateBlock(index, space, at);
    }
    return true;
}

void CasterChanges::updateBlock(size_t index, const Space& space, uint32_t at) {
    for (uint32_t row = at * blockRows; row < (at + 1) * blockRows; ++row) {
        const size_t hash = (space.blocks[at].drawable & bitOf(row)) != 0 ? hashOfCaster(space, row) : 0;
        Caster& caster = snapshots_[index].casters[row];
        if (hash == caster.hash) continue;
        // A custom vertex shader may have put it anywhere, so it gets a box that covers every map.
        const bool isBounded = hash != 0 && (space.blocks[at].unbounded & bitOf(row)) == 0;
        add(index, caster);
        caster = {isBounded ? boxOfRow(space, row) : RowBox{vec3(0), vec3(largestNumber)}, hash};
        add(index, caster);
    }
}

void CasterChanges::add(size_t space, const Caster& caster) {
    if (caster.hash == 0) return;
    if (count_ < changes_.size()) changes_[count_++] = {space, caster.box};
    else isEverything_ = true;
}

Rect CasterChanges::damageIn(const Pass& map, uint32_t side) const {
    if (isEverything_) return {0, 0, side, side};
    Box footprint;
    for (const Change& change : std::span(changes_).first(count_))
        addFootprint(multiply(map.projection, map.spaces[change.space].toEye), change.box, footprint);
    if (footprint.empty()) return {};
    // The margin of a texel is for rounding.
    const auto toTexels = [&](const dvec3& ndc, double margin) {
        const dvec2 texels = glm::floor(((dvec2(ndc) + 1.0) / 2.0 * static_cast<double>(side)) + margin);
        return glm::uvec2(glm::min(dvec2(side), glm::max(dvec2(0), texels)));
    };
    const glm::uvec2 low = toTexels(footprint.min, -1);
    const glm::uvec2 size = toTexels(footprint.max, 2) - low;
    return {low.x, low.y, size.y > 0 ? size.x : 0, size.y};
}

} // namespace fwgl
