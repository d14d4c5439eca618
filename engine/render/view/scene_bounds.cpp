#include "render/view/scene_bounds.hpp"

namespace fwgl {
namespace {

/// A space with no more rows than this is bounded object by object, which is tighter than block by block.
constexpr uint32_t maxBoundedByRow = 512;
/// A scene that is this many times as wide as its visible part is not worth a share of the shadow maps.
constexpr double maxUnseenRatio = 4;

RowBox boxOfRows(const Space& space, uint32_t block, uint64_t rows) {
    vec3 low(largestNumber);
    vec3 high(-largestNumber);
    forEachBit(rows, block * blockRows, [&](uint32_t row) {
        const auto [center, halfSize] = boxOfRow(space, row);
        low = glm::min(low, center - halfSize);
        high = glm::max(high, center + halfSize);
    });
    return {(low + high) / 2.0F, (high - low) / 2.0F};
}

/// 0 for a point inside it.
double distanceTo(const RowBox& box, const dvec3& point) {
    return glm::length(glm::max(glm::abs(point - dvec3(box.center)) - dvec3(box.halfSize), 0.0));
}

Box transformedBox(const dmat4& matrix, const RowBox& box) {
    const dvec3 center = transformPoint(matrix, box.center);
    dvec3 extent(0);
    for (int i = 0; i < 3; ++i) extent += glm::abs(dvec3(matrix[i])) * static_cast<double>(box.halfSize[i]);
    return {center - extent, center + extent};
}

} // namespace

bool SceneBounds::update(const PassBuilder& camera) {
    pass_ = &camera.pass();
    if (updated_ > camera.changed()) return true;
    items_.clear();
    ends_.clear();
    for (size_t i = 0; i < pass_->spaces.size(); ++i) {
        const Space& space = *pass_->spaces[i].space;
        if (!items_.reserve(items_.size() + maxBoundedByRow + (size_t{2} * space.blockCount()))) return false;
        for (uint32_t at = 0; at < space.blockCount(); ++at) addBlock(space, at, camera.visibilityOf(i).rowsIn(at));
        if (!ends_.push(items_.size())) return false;
    }
    const Box visible = bounds(dmat4(1), true);
    isMostlyUnseen_ = visible.empty() || glm::length(bounds(dmat4(1), false).halfSize()) >
                                             maxUnseenRatio * glm::length(visible.halfSize());
    updated_ = nextStamp();
    return true;
}

void SceneBounds::addBlock(const Space& space, uint32_t at, uint64_t visible) {
    const Block& block = space.blocks[at];
    if (space.endRow <= maxBoundedByRow) {
        forEachBit(block.drawable, at * blockRows, [&](uint32_t row) {
            items_.pushReserved(
                {boxOfRow(space, row), (visible & bitOf(row)) != 0, (block.unbounded & bitOf(row)) != 0});
        });
        return;
    }
    if (!block.drawable) return;
    const bool isWhole = visible == block.drawable;
    items_.pushReserved({{block.center, block.halfSize}, isWhole, block.unbounded != 0});
    if (visible && !isWhole) items_.pushReserved({boxOfRows(space, at, visible), true, block.unbounded != 0});
}

std::span<const SceneBounds::Item> SceneBounds::itemsOf(size_t space) const {
    return std::span(items_).first(ends_[space]).subspan(space > 0 ? ends_[space - 1] : 0);
}

Box SceneBounds::bounds(const dmat4& fromWorld, bool isVisibleOnly) const {
    Box all;
    for (size_t i = 0; i < ends_.size(); ++i) {
        const dmat4 matrix = multiply(fromWorld, pass_->spaces[i].toWorld);
        for (const Item& item : itemsOf(i)) {
            if (isVisibleOnly && !item.isVisible) continue;
            const Box box = transformedBox(matrix, item.box);
            all = {glm::min(all.min, box.min), glm::max(all.max, box.max)};
        }
    }
    return all;
}

double SceneBounds::highestCaster(const dmat4& fromWorld, const Box& receivers) const {
    double highest = receivers.max.z;
    for (size_t i = 0; isMostlyUnseen_ && i < ends_.size(); ++i) {
        const dmat4 matrix = multiply(fromWorld, pass_->spaces[i].toWorld);
        for (const Item& item : itemsOf(i)) {
            const Box box = transformedBox(matrix, item.box);
            const dvec3 gap = glm::abs(box.center() - receivers.center()) - box.halfSize() - receivers.halfSize();
            if (gap.x <= 0 && gap.y <= 0) highest = std::max(highest, box.max.z);
        }
    }
    return highest;
}

double SceneBounds::nearestVisible() const {
    double nearest = largestNumber;
    for (size_t i = 0; i < ends_.size(); ++i) {
        const dmat4 toSpace = affineInverse(pass_->spaces[i].toEye);
        // The Frobenius norm is an upper bound on how much the matrix stretches a distance.
        const double stretch =
            glm::length(dvec3(glm::length(toSpace[0]), glm::length(toSpace[1]), glm::length(toSpace[2])));
        if (!isUsable(stretch)) return 0;
        for (const Item& item : itemsOf(i)) {
            if (item.isVisible)
                nearest = std::min(nearest, item.isUnbounded ? 0 : distanceTo(item.box, toSpace[3]) / stretch);
        }
    }
    return nearest;
}

} // namespace fwgl
