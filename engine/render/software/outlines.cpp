#include "render/software/outlines.hpp"

#include "render/outline/outline_list.hpp"

namespace fwgl::software {
namespace {

/// The distance transform of shaders/outline/outline-stroke.glsl, within a rectangle of a mask.
class Stroker {
public:
    /// The mask has a bit for each covered sample.
    Stroker(const Framebuffer& picture, std::span<const uint8_t> mask, const Rect& rect, float width)
        : picture_(&picture), mask_(mask), rect_(rect), width_(width), reach_(static_cast<int>(std::ceil(width))) {}

    [[nodiscard]] bool searchRows() {
        if (!rows_.resize(size_t{rect_.width} * rect_.height)) return false;
        forEachPixel([&](int x, int y) {
            Nearest nearest{0, coverageAt(x, y)};
            for (int offset = 1; offset <= reach_ && nearest.coverage == 0; ++offset)
                nearest = {static_cast<float>(offset), std::max(coverageAt(x + offset, y), coverageAt(x - offset, y))};
            rows_[indexInRect(x, y)] = nearest;
        });
        return true;
    }

    void stroke(const vec4& color, std::span<glm::u8vec4> overlay) const {
        forEachPixel([&](int x, int y) {
            const float outside = std::min(2 - (2 * coverageAt(x, y)), 1.0F);
            float reach = 0;
            for (int offset = -reach_; offset <= reach_ && reach < 1 && outside > 0; ++offset) {
                const auto [distance, coverage] = rows_[indexInRect(x, y + offset)];
                if (coverage > 0) reach = std::max(reach, width_ + coverage - glm::length(vec2(distance, offset)));
            }
            const vec4 added = color * (std::min(reach, 1.0F) * outside);
            glm::u8vec4& stored = overlay[indexInPicture(x, y)];
            if (added.a > 0) stored = glm::round((added * 255.0F) + (vec4(stored) * (1 - added.a)));
        });
    }

private:
    struct Nearest {
        float distance = 0;
        float coverage = 0;
    };

    template <class Visit>
    void forEachPixel(Visit visit) const {
        for (uint32_t y = 0; y < rect_.height; ++y) {
            for (uint32_t x = 0; x < rect_.width; ++x) visit(static_cast<int>(x), static_cast<int>(y));
        }
    }
    [[nodiscard]] glm::uvec2 clamped(int x, int y) const {
        return glm::clamp(glm::ivec2(x, y), glm::ivec2(0), glm::ivec2(rect_.width, rect_.height) - 1);
    }
    [[nodiscard]] size_t indexInRect(int x, int y) const {
        const glm::uvec2 at = clamped(x, y);
        return (size_t{at.y} * rect_.width) + at.x;
    }
    [[nodiscard]] size_t indexInPicture(int x, int y) const {
        const glm::uvec2 at = clamped(x, y);
        return (size_t{rect_.y + at.y} * picture_->width()) + rect_.x + at.x;
    }
    [[nodiscard]] float coverageAt(int x, int y) const {
        return static_cast<float>(std::popcount(mask_[indexInPicture(x, y)])) /
               static_cast<float>(picture_->sampleCount());
    }

    const Framebuffer* picture_;
    std::span<const uint8_t> mask_;
    Rect rect_;
    float width_;
    int reach_;
    Buffer<Nearest> rows_;
};

} // namespace

Status OutlineOverlay::draw(const World& world, SurfaceShader& surface, Framebuffer& picture) {
    const Frame& frame = surface.frame();
    if (!frame.outlines) return {};
    const Pass& pass = frame.outlines->pass;
    const size_t pixels = size_t{frame.width} * frame.height;
    Buffer<uint8_t> mask;
    if (!mask.resize(pixels) || !colors_.resize(pixels)) return outOfMemory();
    // Nothing hides what is on top.
    Framebuffer empty;
    for (const OutlineStyle& style : frame.outlines->styles) {
        for (const Draw& draw : std::span(pass.draws).subspan(style.firstDraw, style.endDraw - style.firstDraw)) {
            const bool isOnTop = pass.keyOf(draw).onTop;
            if (isOnTop && empty.width() == 0)
                FWGL_TRY(empty.reset(frame.width, frame.height, frame.antialias, nullptr));
            Rasterizer rasterizer(surface, isOnTop ? empty : picture, mask);
            FWGL_TRY(PrimitiveAssembler(world, pass, surface, rasterizer).submit(draw));
        }
        const Rect rect = flippedIf(true, style.rect, frame);
        Stroker stroker(picture, mask, rect, style.width);
        if (!stroker.searchRows()) return outOfMemory();
        stroker.stroke(style.color, colors_);
        for (uint32_t y = rect.y; y < rect.y + rect.height; ++y)
            std::fill_n(mask.begin() + (size_t{y} * frame.width) + rect.x, rect.width, 0);
    }
    return {};
}

void OutlineOverlay::composite(Framebuffer& picture) const {
    for (size_t pixel = 0; pixel < colors_.size(); ++pixel) {
        if (colors_[pixel].a > 0) picture.writeColor(pixel, UINT32_MAX, vec4(colors_[pixel]) / 255.0F, true);
    }
}

} // namespace fwgl::software
