// Sorting by depth alone puts a floor in front of half of what stands on it. So large polygons partition space, as in a
// BSP tree, and only the small ones in each leaf are sorted by centroid depth.
#include "render/svg/figure.hpp"

namespace fwgl::svg {
namespace {

/// A polygon becomes a splitting plane if it covers this fraction of the image.
constexpr double minAreaFraction = 1.0 / 1500;
/// These limit the time and the file size. Once one is reached, the remaining patches are only depth-sorted.
constexpr size_t maxTests = 30'000'000;
constexpr size_t maxSplitsPerPatch = 2;
constexpr size_t maxExtraSplits = 5000;

enum Side : uint8_t { front, coplanar, back };

class BspSorter {
public:
    BspSorter(Figure& figure, const Frame& frame)
        : figure_(&figure), minArea_(minAreaFraction * frame.width * frame.height) {}

    Result<Buffer<uint32_t>> run() {
        // The groups are a stack, so those on top are painted last.
        for (const bool isOnTop : {true, false}) {
            keep(groups_.push({waiting_.size(), false}));
            for (uint32_t i = 0; i < figure_->patches.size(); ++i) {
                if (figure_->patches[i].isOnTop == isOnTop) keep(waiting_.push(i));
            }
        }
        while (!groups_.empty() && fits_) {
            const Group group = groups_.back();
            groups_.truncate(groups_.size() - 1);
            const std::span members = std::span(waiting_).subspan(group.first);
            const auto largest =
                std::ranges::max_element(members, {}, [&](uint32_t n) { return figure_->patches[n].area; });
            const bool divides = !group.isCoplanar && members.size() > 1 &&
                                 figure_->patches[*largest].area >= minArea_ && tests_ < maxTests &&
                                 figure_->patches.size() < maxPatches_;
            if (divides) partition(group.first, *largest);
            else finish(group, members);
        }
        if (!fits_) return outOfMemory();
        return std::move(order_);
    }

private:
    /// The patches from `first` to the end of `waiting_`, when its turn comes.
    struct Group {
        size_t first = 0;
        bool isCoplanar = false;
    };

    void keep(bool fits) { fits_ = fits_ && fits; }

    [[nodiscard]] double depthOf(uint32_t number) const {
        const Patch& patch = figure_->patches[number];
        double sum = 0;
        for (const dvec3& point : figure_->pointsOf(patch)) sum += point.z;
        return sum / patch.count;
    }

    /// Among coplanar patches, lines and labels go over polygons, and later ones over earlier.
    void finish(const Group& group, std::span<uint32_t> members) {
        std::ranges::sort(members, {}, [&](uint32_t n) {
            return std::pair(
                group.isCoplanar ? -static_cast<double>(std::min(figure_->patches[n].count, 3U)) : depthOf(n), n);
        });
        keep(order_.append(members));
        waiting_.truncate(group.first);
    }

    void partition(size_t first, uint32_t splitter) {
        const dvec4 plane = figure_->patches[splitter].plane;
        std::array<Buffer<uint32_t>, 3> sides;
        for (const uint32_t number : std::span(waiting_).subspan(first)) {
            std::array<bool, 3> reaches{};
            for (const dvec3& point : figure_->pointsOf(figure_->patches[number])) reaches[sideOf(plane, point)] = true;
            if (number == splitter || (!reaches[front] && !reaches[back])) keep(sides[coplanar].push(number));
            else if (!reaches[front] || !reaches[back]) keep(sides[reaches[front] ? front : back].push(number));
            else
                for (const Side side : {front, back}) keep(sides[side].push(split(number, plane, side)));
        }
        tests_ += waiting_.size() - first;
        waiting_.truncate(first);
        for (const Side side : {front, coplanar, back}) {
            if (!sides[side].empty())
                keep(groups_.push({waiting_.size(), side == coplanar}) && waiting_.append(sides[side]));
        }
    }

    static Side sideOf(const dvec4& plane, const dvec3& point) {
        const double distance = glm::dot(plane, dvec4(point, 1));
        if (std::abs(distance) <= glm::length(point) * 2e-5) return coplanar;
        return distance > 0 ? front : back;
    }

    /// Adds the part of a patch that is on one side.
    uint32_t split(uint32_t number, const dvec4& plane, Side side) {
        const Patch whole = figure_->patches[number];
        Patch part = whole;
        part.first = static_cast<uint32_t>(figure_->points.size());
        for (uint32_t i = 0; i < whole.count; ++i) {
            const dvec3 from = figure_->points[whole.first + i];
            const dvec3 to = figure_->points[whole.first + ((i + 1) % whole.count)];
            const int start = sideOf(plane, from);
            if (start == side || start == coplanar) keep(figure_->points.push(from));
            // A line has no edge back to its start.
            if (std::abs(start - sideOf(plane, to)) != 2 || (whole.count == 2 && i == 1)) continue;
            keep(figure_->points.push(
                glm::mix(from, to, glm::dot(plane, dvec4(from, 1)) / glm::dot(dvec3(plane), from - to))));
        }
        part.count = static_cast<uint32_t>(figure_->points.size()) - part.first;
        keep(figure_->patches.push(part));
        return static_cast<uint32_t>(figure_->patches.size()) - 1;
    }

    Figure* figure_;
    double minArea_;
    size_t maxPatches_ = (figure_->patches.size() * (1 + maxSplitsPerPatch)) + maxExtraSplits;
    size_t tests_ = 0;
    Buffer<uint32_t> waiting_;
    Buffer<Group> groups_;
    Buffer<uint32_t> order_;
    bool fits_ = true;
};

} // namespace

Result<Buffer<uint32_t>> paintingOrder(Figure& figure, const Frame& frame) { return BspSorter(figure, frame).run(); }

} // namespace fwgl::svg
