#include "effects/wave/lod_quadtree.hpp"

#include <bit>

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// A level's vertices morph between these fractions of its range. The margin at the end is for the GPU's rounding.
constexpr double morphStart = 0.68;
constexpr double morphEnd = 0.98;
/// Along each side of a uniform grid.
constexpr double maxUniformCells = 1024;

/// How many times `from` must be doubled to reach `to`.
int doublings(double from, double to) { return std::max(static_cast<int>(std::ceil(std::log2(to / from))), 0); }

} // namespace

dvec2 LodQuadtree::restPosition(dvec2 vertex) const {
    dvec2 rest = vertex * cellSize;
    rest.y += back_ - std::clamp(rest.y / profileDensity, 0.0, band_) * (profileDensity - 1);
    return glm::clamp(rest, -half_, half_);
}

double LodQuadtree::distanceTo(dvec2 rest) const { return glm::distance(viewpoint_.eye, dvec3(rest.x, 0, rest.y)); }

dvec2 LodQuadtree::morphedRestPosition(const LodPatch& patch, int i, int j) const {
    auto level = static_cast<int>(patch.level);
    dvec2 vertex = dvec2(patch.i, patch.j) + dvec2(i, j) * std::ldexp(1.0, level);
    for (; level < coarsestLevel_; ++level) {
        const double step = std::ldexp(1.0, level);
        const dvec2 coarser = glm::floor(vertex / (2 * step)) * (2 * step);
        const double morph =
            (distanceTo(restPosition(vertex)) / (detail * cellSize * step) - morphStart) / (morphEnd - morphStart);
        if (morph < 1) return restPosition(vertex + (coarser - vertex) * std::max(morph, 0.0));
        vertex = coarser;
    }
    return restPosition(vertex);
}

bool LodQuadtree::isInFrustum(dvec2 low, dvec2 high) const {
    const dvec3 middle = dvec3(low.x + high.x, 0, low.y + high.y) / 2.0 - viewpoint_.eye;
    const dvec3 extent = dvec3(high.x - low.x, 0, high.y - low.y) / 2.0 + maxDisplacement_;
    return std::ranges::all_of(viewpoint_.sides, [&](const dvec3& side) {
        return glm::dot(side, middle) + glm::dot(glm::abs(side), extent) >= 0;
    });
}

Status LodQuadtree::select(const WaterSurface& surface, const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    half_ = surface.size / 2.0;
    maxDisplacement_ = surface.maxDisplacement();
    back_ = surface.net.back;
    band_ = surface.net.front - back_;
    // Four roots meet at the back of the profile, and each is at least this many cells wide.
    const double cells = std::max(half_.x, half_.y + std::abs(back_) + band_ * (profileDensity - 1)) / cellSize;
    const int finest = detail > 0 ? 0 : doublings(maxUniformCells, cells);
    side_ = detail > 0 ? static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(detail / 3, 4.0))))
                       : 4 << doublings(32 << finest, cells);
    const int rootLevel = std::max(doublings(side_, cells), finest);
    coarsestLevel_ = detail > 0 ? rootLevel : 0;

    list_.clear();
    stack_.clear();
    const auto width = [&](float level) { return static_cast<float>(side_) * std::exp2(level); };
    const auto quarter = [&](float i, float j, float level) {
        const float w = width(level);
        return stack_.append(
            std::array<LodPatch, 4>{{{i, j, level}, {i + w, j, level}, {i, j + w, level}, {i + w, j + w, level}}});
    };
    const auto top = static_cast<float>(rootLevel);
    bool fits = quarter(-width(top), -width(top), top);
    while (fits && !stack_.empty()) {
        const LodPatch patch = stack_.back();
        stack_.truncate(stack_.size() - 1);
        const double w = width(patch.level);
        const dvec2 low = restPosition(dvec2(patch.i, patch.j));
        const dvec2 high = restPosition(dvec2(patch.i, patch.j) + w);
        if (low.x == high.x || low.y == high.y || !isInFrustum(low, high)) continue;
        const dvec2 nearest = glm::clamp(dvec2(viewpoint.eye.x, viewpoint.eye.z), low, high);
        const bool splits = static_cast<int>(patch.level) > finest &&
                            (detail == 0 || distanceTo(nearest) < detail * cellSize * w / side_ / 2);
        fits = splits ? quarter(patch.i, patch.j, patch.level - 1) : list_.push(patch);
    }
    return fits ? Status() : outOfMemory();
}

Status LodQuadtree::tessellate(const WaterSurface& surface, Buffer<SurfacePoint>& points) const {
    points.clear();
    if (!points.reserve(list_.size() * static_cast<size_t>(side_ + 1) * static_cast<size_t>(side_ + 1)))
        return outOfMemory();
    for (const LodPatch& patch : list_)
        for (int j = 0; j <= side_; ++j)
            for (int i = 0; i <= side_; ++i) points.pushReserved(surface.pointAt(morphedRestPosition(patch, i, j)));
    return {};
}

} // namespace fwgl::wave
