// Sorting by depth alone puts a floor in front of half of what stands on it. So the large polygons divide space, as in
// a BSP tree, and only the small ones that lie together between them are sorted by their middles.
#include "render/svg/figure.hpp"

namespace fwgl::svg {
namespace {

/// A polygon divides space if it covers this much of the picture.
constexpr double leastShare = 1.0 / 1500;
/// These bound the time and the file, whatever the scene. Once one is reached, what is left is only sorted.
constexpr size_t mostTests = 30'000'000;
constexpr size_t mostCutsPerPatch = 2;
constexpr size_t mostFreeCuts = 5000;

enum Side : uint8_t { front, within, back };

class Sorter {
public:
    Sorter(Figure& figure, const Frame& frame)
        : figure_(&figure), leastArea_(leastShare * frame.width * frame.height) {}

    Result<Buffer<uint32_t>> run() {
        for (uint32_t i = 0; i < figure_->patches.size(); ++i) keep(waiting_.push(i));
        keep(groups_.push({0, false}));
        while (!groups_.empty() && fits_) {
            const Group group = groups_.back();
            groups_.truncate(groups_.size() - 1);
            const std::span members = std::span(waiting_).subspan(group.first);
            const auto largest =
                std::ranges::max_element(members, {}, [&](uint32_t n) { return figure_->patches[n].area; });
            const bool divides = !group.isFlat && members.size() > 1 && figure_->patches[*largest].area >= leastArea_ &&
                                 tests_ < mostTests && figure_->patches.size() < mostPatches_;
            if (divides) divide(group.first, *largest);
            else finish(group, members);
        }
        if (!fits_) return outOfMemory();
        return std::move(order_);
    }

private:
    /// The patches from `first` to the end of `waiting_`, when its turn comes.
    struct Group {
        size_t first = 0;
        bool isFlat = false;
    };

    void keep(bool fits) { fits_ = fits_ && fits; }

    [[nodiscard]] double depthOf(uint32_t number) const {
        const Patch& patch = figure_->patches[number];
        double sum = 0;
        for (const dvec3& point : figure_->pointsOf(patch)) sum += point.z;
        return sum / patch.count;
    }

    /// In one plane, lines and labels go over polygons, and later ones over earlier.
    void finish(const Group& group, std::span<uint32_t> members) {
        std::ranges::sort(members, {}, [&](uint32_t n) {
            return std::pair(group.isFlat ? -static_cast<double>(std::min(figure_->patches[n].count, 3U)) : depthOf(n),
                             n);
        });
        keep(order_.append(members));
        waiting_.truncate(group.first);
    }

    void divide(size_t first, uint32_t divider) {
        const dvec4 plane = figure_->patches[divider].plane;
        std::array<Buffer<uint32_t>, 3> sides;
        for (const uint32_t number : std::span(waiting_).subspan(first)) {
            std::array<bool, 3> reaches{};
            for (const dvec3& point : figure_->pointsOf(figure_->patches[number])) reaches[sideOf(plane, point)] = true;
            if (number == divider || (!reaches[front] && !reaches[back])) keep(sides[within].push(number));
            else if (!reaches[front] || !reaches[back]) keep(sides[reaches[front] ? front : back].push(number));
            else
                for (const Side side : {front, back}) keep(sides[side].push(cut(number, plane, side)));
        }
        tests_ += waiting_.size() - first;
        waiting_.truncate(first);
        for (const Side side : {front, within, back}) {
            if (!sides[side].empty())
                keep(groups_.push({waiting_.size(), side == within}) && waiting_.append(sides[side]));
        }
    }

    static Side sideOf(const dvec4& plane, const dvec3& point) {
        const double distance = glm::dot(plane, dvec4(point, 1));
        if (std::abs(distance) <= glm::length(point) * 2e-5) return within;
        return distance > 0 ? front : back;
    }

    /// Adds the part of a patch that is on one side.
    uint32_t cut(uint32_t number, const dvec4& plane, Side side) {
        const Patch whole = figure_->patches[number];
        Patch part = whole;
        part.first = static_cast<uint32_t>(figure_->points.size());
        for (uint32_t i = 0; i < whole.count; ++i) {
            const dvec3 from = figure_->points[whole.first + i];
            const dvec3 to = figure_->points[whole.first + ((i + 1) % whole.count)];
            const int start = sideOf(plane, from);
            if (start == side || start == within) keep(figure_->points.push(from));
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
    double leastArea_;
    size_t mostPatches_ = (figure_->patches.size() * (1 + mostCutsPerPatch)) + mostFreeCuts;
    size_t tests_ = 0;
    Buffer<uint32_t> waiting_;
    Buffer<Group> groups_;
    Buffer<uint32_t> order_;
    bool fits_ = true;
};

} // namespace

Result<Buffer<uint32_t>> paintingOrder(Figure& figure, const Frame& frame) { return Sorter(figure, frame).run(); }

} // namespace fwgl::svg
