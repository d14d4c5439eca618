#include "render/software/backdrop.hpp"

namespace fwgl::software {

Status Backdrop::refresh(const Framebuffer& picture) {
    levels_.clear();
    size_t count = 0;
    for (glm::ivec2 size(picture.width(), picture.height()); size != glm::ivec2(0); size /= 2) {
        const glm::ivec2 sides = glm::max(size, 1);
        if (!levels_.push({sides, count})) return outOfMemory();
        count += static_cast<size_t>(sides.x) * static_cast<size_t>(sides.y);
    }
    if (!texels_.resizeUninitialized(count)) return outOfMemory();
    size_t next = 0;
    for (; next < size_t{picture.width()} * picture.height(); ++next) texels_[next] = picture.radianceAt(next);
    for (size_t i = 1; i < levels_.size(); ++i) {
        const glm::ivec2 size = levels_[i].size;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x)
                texels_[next++] = bilinear(levels_[i - 1], (vec2(x, y) + 0.5F) / vec2(size));
        }
    }
    return {};
}

vec4 Backdrop::bilinear(const Level& level, const vec2& uv) const {
    // NaN becomes 0.
    const vec2 point = glm::min(vec2(level.size - 1), glm::max(vec2(0), (uv * vec2(level.size)) - 0.5F));
    const glm::ivec2 low(point);
    const glm::ivec2 high = glm::min(low + 1, level.size - 1);
    const vec2 t = point - vec2(low);
    const auto row = [&](int y) {
        const vec4* texels = &texels_[level.start + (static_cast<size_t>(y) * static_cast<size_t>(level.size.x))];
        return glm::mix(texels[low.x], texels[high.x], t.x);
    };
    return glm::mix(row(low.y), row(high.y), t.y);
}

/// A cubic B-spline from four bilinear samples. Sigg and Hadwiger 2005, "Fast Third-Order Texture Filtering".
vec4 Backdrop::bicubic(size_t level, const vec2& uv) const {
    const Level& from = levels_[std::min(level, levels_.size() - 1)];
    const vec2 size(from.size);
    const vec2 corner = glm::floor((uv * size) - 0.5F);
    const vec2 t = (uv * size) - 0.5F - corner;
    const vec2 w1 = (4.0F + (t * t * ((3.0F * t) - 6.0F))) / 6.0F;
    const vec2 w3 = t * t * t / 6.0F;
    const vec2 lowWeight = ((1.0F - t) * (1.0F - t) * (1.0F - t) / 6.0F) + w1;
    const vec2 low = (corner - 0.5F + (w1 / lowWeight)) / size;
    const vec2 high = (corner + 1.5F + (w3 / (1.0F - lowWeight))) / size;
    const auto row = [&](float v) {
        return glm::mix(bilinear(from, {high.x, v}), bilinear(from, {low.x, v}), lowWeight.x);
    };
    return glm::mix(row(high.y), row(low.y), lowWeight.y);
}

vec4 Backdrop::sample(const vec2& uv, float lod) const {
    if (!(lod > 0)) return bilinear(levels_[0], uv);
    const auto level = static_cast<size_t>(lod);
    const vec4 sharper = level > 0 ? bicubic(level, uv) : bilinear(levels_[0], uv);
    return glm::mix(sharper, bicubic(level + 1, uv), lod - static_cast<float>(level));
}

} // namespace fwgl::software
