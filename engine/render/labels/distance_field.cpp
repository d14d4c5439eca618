// The outline is found to a fraction of a pixel, as short segments where the coverage crosses a half. Each texel's
// nearest segment is then passed on to its neighbours in two sweeps, as in Danielsson's "Euclidean Distance Mapping"
// (1980). Measuring to segments, and not to pixels, is what keeps an edge smooth when it is magnified.
#include "render/labels/distance_field.hpp"

#include "render/labels/label_store.hpp"

namespace fwgl::labels {
namespace {

using glm::ivec2;

constexpr float half = 127.5F;
/// Crossings are at most a pixel apart along either axis, so segments of this half-length meet.
constexpr float segmentReach = 0.55F;

struct Segment {
    vec2 center{0};
    vec2 outward{0};

    [[nodiscard]] float squaredDistanceTo(const vec2& point) const {
        const vec2 offset = point - center;
        const float across = glm::dot(offset, outward);
        const float along = std::max(std::abs((offset.x * outward.y) - (offset.y * outward.x)) - segmentReach, 0.0F);
        return (across * across) + (along * along);
    }
};

/// The Sobel operator, negated.
vec2 outwardAt(const Bitmap& coverage, const ivec2& pixel) {
    ivec2 sum(0);
    for (int i = -1; i <= 1; ++i) {
        sum += (i == 0 ? 2 : 1) * ivec2(coverage.at(pixel + ivec2(-1, i)) - coverage.at(pixel + ivec2(1, i)),
                                        coverage.at(pixel + ivec2(i, -1)) - coverage.at(pixel + ivec2(i, 1)));
    }
    return sum;
}

class FieldBuilder {
public:
    FieldBuilder(const Bitmap& coverage, const ivec2& first) : coverage_(&coverage), first_(first) {}

    Result<Bitmap> build(const ivec2& size, float reach) {
        if (!field_.resize(size) || !nearest_.resize(field_.pixels.size()) || !findSegments()) return outOfMemory();
        sweep(1);
        sweep(-1);
        for (ivec2 texel(0); texel.y < size.y; ++texel.y) {
            for (texel.x = 0; texel.x < size.x; ++texel.x) {
                const float value = fieldEdge * (1 - (signedDistanceAt(texel) / reach));
                field_.pixels[field_.indexOf(texel)] =
                    static_cast<uint8_t>(std::nearbyint(std::clamp(value, 0.0F, 1.0F) * 255));
            }
        }
        return std::move(field_);
    }

private:
    struct Nearest {
        uint32_t segment = UINT32_MAX;
        float squaredDistance = 1e12F;
    };

    /// Pixels' centres are at whole coordinates.
    [[nodiscard]] vec2 centerOf(const ivec2& texel) const { return vec2(first_ + (texel * 2)) + 0.5F; }

    bool findSegments() {
        for (ivec2 pixel(-1); pixel.y < coverage_->size.y; ++pixel.y) {
            for (pixel.x = -1; pixel.x < coverage_->size.x; ++pixel.x) {
                if (!addCrossing(pixel, {1, 0}) || !addCrossing(pixel, {0, 1})) return false;
            }
        }
        return true;
    }

    bool addCrossing(const ivec2& pixel, const ivec2& step) {
        const float a = static_cast<float>(coverage_->at(pixel)) - half;
        const float b = static_cast<float>(coverage_->at(pixel + step)) - half;
        if (a * b > 0) return true;
        // The step itself decides for a hairline, across which the gradient cancels out.
        const vec2 outward =
            outwardAt(*coverage_, pixel) + outwardAt(*coverage_, pixel + step) + (vec2(step) * (a - b) * 0.1F);
        const Segment segment{vec2(pixel) + (vec2(step) * (a / (a - b))),
                              outward / std::max(glm::length(outward), 1e-6F)};
        if (!segments_.push(segment)) return false;
        const ivec2 around = (pixel - first_) / 2;
        for (int i = 0; i < 9; ++i)
            offer(around + ivec2(i % 3, i / 3) - 1, static_cast<uint32_t>(segments_.size()) - 1);
        return true;
    }

    void offer(const ivec2& texel, uint32_t segment) {
        if (!field_.contains(texel) || segment == UINT32_MAX) return;
        Nearest& nearest = nearest_[field_.indexOf(texel)];
        if (nearest.segment == segment) return;
        const float squaredDistance = segments_[segment].squaredDistanceTo(centerOf(texel));
        if (squaredDistance < nearest.squaredDistance) nearest = {segment, squaredDistance};
    }

    /// Down the rows or up them, and both ways along each.
    void sweep(int direction) {
        const ivec2 size = field_.size;
        const auto pass = [&](const ivec2& from, const ivec2& step) {
            offer(from + step, nearest_[field_.indexOf(from)].segment);
        };
        for (int y = direction > 0 ? 0 : size.y - 1; y >= 0 && y < size.y; y += direction) {
            for (int x = 0; x < size.x; ++x) pass({x, y}, {1, 0});
            for (int x = size.x - 1; x >= 0; --x) {
                pass({x, y}, {-1, 0});
                for (int side = -1; side <= 1; ++side) pass({x, y}, {side, direction});
            }
        }
    }

    /// In pixels, and negative inside.
    [[nodiscard]] float signedDistanceAt(const ivec2& texel) const {
        const Nearest& nearest = nearest_[field_.indexOf(texel)];
        const float distance = std::sqrt(nearest.squaredDistance);
        const float covered = static_cast<float>(coverage_->meanAt(first_ + (texel * 2))) - half;
        bool isInside = covered > 0;
        if (distance < 0.5F && std::abs(covered) < half / 2) {
            const Segment& segment = segments_[nearest.segment];
            isInside = glm::dot(centerOf(texel) - segment.center, segment.outward) < 0;
        }
        return isInside ? -distance : distance;
    }

    const Bitmap* coverage_;
    ivec2 first_;
    Bitmap field_;
    Buffer<Segment> segments_;
    Buffer<Nearest> nearest_;
};

} // namespace

Result<Bitmap> distanceFieldOf(const Bitmap& coverage, const ivec2& first, const ivec2& size, float reach) {
    return FieldBuilder(coverage, first).build(size, reach);
}

} // namespace fwgl::labels
