#include "effects/wave/patches.hpp"

#include <bit>

#include <glm/common.hpp>

namespace fwgl::wave {
namespace {

/// A level's vertices slide between these parts of its range. The margin at the end is for the GPU's rounding.
constexpr double slideStart = 0.68;
constexpr double slideEnd = 0.98;
/// Along each side of a grid of one level.
constexpr double mostUniformCells = 1024;

/// The doublings that take `from` to at least `to`.
int doublings(double from, double to) { return std::max(static_cast<int>(std::ceil(std::log2(to / from))), 0); }

} // namespace

dvec2 Patches::restOf(dvec2 vertex) const {
    dvec2 rest = vertex * cellSize;
    rest.y += back_ - std::clamp(rest.y / profileDensity, 0.0, band_) * (profileDensity - 1);
    return glm::clamp(rest, -half_, half_);
}

double Patches::distanceTo(dvec2 rest) const { return glm::distance(viewpoint_.eye, dvec3(rest.x, 0, rest.y)); }

dvec2 Patches::restOf(const Patch& patch, int i, int j) const {
    auto level = static_cast<int>(patch.level);
    dvec2 vertex = dvec2(patch.i, patch.j) + dvec2(i, j) * std::ldexp(1.0, level);
    for (; level < top_; ++level) {
        const double step = std::ldexp(1.0, level);
        const dvec2 coarser = glm::floor(vertex / (2 * step)) * (2 * step);
        const double slide =
            (distanceTo(restOf(vertex)) / (detail * cellSize * step) - slideStart) / (slideEnd - slideStart);
        if (slide < 1) return restOf(vertex + (coarser - vertex) * std::max(slide, 0.0));
        vertex = coarser;
    }
    return restOf(vertex);
}

bool Patches::isSeen(dvec2 low, dvec2 high) const {
    const dvec3 middle = dvec3(low.x + high.x, 0, low.y + high.y) / 2.0 - viewpoint_.eye;
    const dvec3 extent = dvec3(high.x - low.x, 0, high.y - low.y) / 2.0 + reach_;
    return std::ranges::all_of(viewpoint_.sides, [&](const dvec3& side) {
        return glm::dot(side, middle) + glm::dot(glm::abs(side), extent) >= 0;
    });
}

Status Patches::choose(const Surface& surface, const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    half_ = surface.size / 2.0;
    reach_ = surface.reach();
    back_ = surface.net.back;
    band_ = surface.net.front - back_;
    // Four roots meet at the back of the profile, and each is at least this many cells wide.
    const double cells = std::max(half_.x, half_.y + std::abs(back_) + band_ * (profileDensity - 1)) / cellSize;
    const int finest = detail > 0 ? 0 : doublings(mostUniformCells, cells);
    side_ = detail > 0 ? static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(detail / 3, 4.0))))
                       : 4 << doublings(32 << finest, cells);
    const int rootLevel = std::max(doublings(side_, cells), finest);
    top_ = detail > 0 ? rootLevel : 0;

    list_.clear();
    waiting_.clear();
    const auto width = [&](float level) { return static_cast<float>(side_) * std::exp2(level); };
    const auto quarter = [&](float i, float j, float level) {
        const float w = width(level);
        return waiting_.append(
            std::array<Patch, 4>{{{i, j, level}, {i + w, j, level}, {i, j + w, level}, {i + w, j + w, level}}});
    };
    bool fits = quarter(-width(static_cast<float>(rootLevel)), -width(static_cast<float>(rootLevel)),
                        static_cast<float>(rootLevel));
    while (fits && !waiting_.empty()) {
        const Patch patch = waiting_.back();
        waiting_.truncate(waiting_.size() - 1);
        const double w = width(patch.level);
        const dvec2 low = restOf(dvec2(patch.i, patch.j));
        const dvec2 high = restOf(dvec2(patch.i, patch.j) + w);
        if (low.x == high.x || low.y == high.y || !isSeen(low, high)) continue;
        const dvec2 nearest = glm::clamp(dvec2(viewpoint.eye.x, viewpoint.eye.z), low, high);
        const bool splits = static_cast<int>(patch.level) > finest &&
                            (detail == 0 || distanceTo(nearest) < detail * cellSize * w / side_ / 2);
        fits = splits ? quarter(patch.i, patch.j, patch.level - 1) : list_.push(patch);
    }
    return fits ? Status() : outOfMemory();
}

Status Patches::trace(const Surface& surface, Buffer<SurfacePoint>& points) const {
    points.clear();
    if (!points.reserve(list_.size() * static_cast<size_t>(side_ + 1) * static_cast<size_t>(side_ + 1)))
        return outOfMemory();
    for (const Patch& patch : list_)
        for (int j = 0; j <= side_; ++j)
            for (int i = 0; i <= side_; ++i) points.pushReserved(surface.pointAt(restOf(patch, i, j)));
    return {};
}

} // namespace fwgl::wave
