#include "render/software/rasterizer.hpp"

namespace fwgl::software {

void Rasterizer::polygon(std::span<const ClipVertex> corners, const std::array<const ClipVertex*, 3>& triangle,
                         const Fragment& flat) {
    // Maps a screen position (x, y, 1) to unnormalised, perspective-correct barycentric coordinates.
    dmat3 toBarycentric;
    for (size_t i = 0; i < 3; ++i) {
        const dvec4& clip = triangle[i]->clip;
        toBarycentric[static_cast<int>(i)] = {(clip.w + clip.x) * size_.x / 2, (clip.w - clip.y) * size_.y / 2, clip.w};
    }
    toBarycentric = glm::inverse(toBarycentric);
    const auto normalizeWeights = [](const dvec3& unnormalized) {
        return vec3(unnormalized / (unnormalized.x + unnormalized.y + unnormalized.z));
    };
    const bool isPlainShadow =
        mask_.empty() && !framebuffer_->hasColors() && surface_->key().alpha == AlphaClass::opaque;

    const auto visit = [&](uint32_t x, uint32_t y, uint32_t covered, const Framebuffer::Depths& depths) {
        const size_t pixel = (size_t{y} * framebuffer_->width()) + x;
        if (isPlainShadow) {
            framebuffer_->writeDepths(pixel, covered, depths);
            return;
        }
        const dvec3 unnormalized = toBarycentric * dvec3(x + 0.5, y + 0.5, 1);
        const vec3 weights = normalizeWeights(unnormalized);
        Fragment fragment = flat;
        for (size_t i = 0; i < 3; ++i) fragment.at.add(triangle[i]->at, weights[static_cast<int>(i)]);
        for (size_t axis = 0; axis < 2 && surface_->needsDerivatives(); ++axis) {
            const vec3 change = normalizeWeights(unnormalized + toBarycentric[static_cast<int>(axis)]) - weights;
            for (size_t i = 1; i < 3; ++i) {
                const float weight = change[static_cast<int>(i)];
                fragment.positionDerivatives[axis] += (triangle[i]->at.position - triangle[0]->at.position) * weight;
                fragment.normalDerivatives[axis] += (triangle[i]->at.normal - triangle[0]->at.normal) * weight;
                fragment.uvDerivatives[axis] += (triangle[i]->at.uvs - triangle[0]->at.uvs) * weight;
            }
        }
        shadePixel(pixel, covered, depths, fragment);
    };
    const auto point = [&](size_t i) { return toScreen(corners[i].clip, size_); };
    const dvec3 normal = glm::abs(glm::cross(point(1) - point(0), point(2) - point(0)));
    depthSlope_ = normal.z > 0 ? (normal.x + normal.y) / normal.z : 0;
    for (size_t i = 2; i < corners.size(); ++i) framebuffer_->rasterize({point(0), point(i - 1), point(i)}, visit);
}

/// Draws a quad. For a wide line or a point it extends past the ends, and a wide line's caps are rounded.
void Rasterizer::line(const ClipVertex& from, const ClipVertex& to) {
    const DrawMode form = surface_->key().drawMode;
    const double radius =
        form == DrawMode::hairlines ? 0.5 : widthOf(surface_->key(), from) * surface_->frame().constants.pixelRatio / 2;
    const dvec3 start = toScreen(from.clip, size_);
    const dvec3 end = toScreen(to.clip, size_);
    const double length = glm::length(dvec2(end - start));
    const dvec3 along(length > 0 ? dvec2(end - start) / length : dvec2(1, 0), 0);
    depthSlope_ = std::abs(end.z - start.z) / std::max(length, 1.0);
    const dvec3 side = dvec3(-along.y, along.x, 0) * radius;
    const dvec3 beyond = along * (form == DrawMode::hairlines ? 0 : radius);

    const auto visit = [&](uint32_t x, uint32_t y, uint32_t covered, const Framebuffer::Depths& depths) {
        const dvec2 offset = dvec2(x + 0.5, y + 0.5) - dvec2(start);
        const double ahead = glm::dot(offset, dvec2(along));
        const double nearest = std::clamp(ahead, 0.0, length);
        if (form == DrawMode::wideLines && ahead != nearest && glm::length(offset - (dvec2(along) * nearest)) > radius)
            return;
        if (surface_->key().isDashed && surface_->dashes.isGap(vec2(x + 0.5, size_.y - y - 0.5))) return;
        if (surface_->key().isDisc) {
            // The samples that are kept stand for the part of the pixel that is inside.
            const double coverage = std::clamp(radius - glm::length(offset) + 0.5, 0.0, 1.0);
            const bool isSmooth = surface_->frame().antialias && surface_->key().alpha != AlphaClass::blended;
            covered &= (1U << (isSmooth ? std::lround(coverage * 4) : std::lround(coverage) * 4)) - 1;
            if (covered == 0) return;
        }
        covered &= ~drawnByNeighbors(dvec2(x, y), radius);
        const double t =
            length > 0 ? nearest / length * from.clip.w / glm::mix(to.clip.w, from.clip.w, nearest / length) : 0;
        shadePixel((size_t{y} * framebuffer_->width()) + x, covered, depths, {interpolate(from, to, t).at});
    };
    const std::array corners = {start - beyond - side, start - beyond + side, end + beyond - side, end + beyond + side};
    for (size_t i = 0; i < 2; ++i) framebuffer_->rasterize({corners[i], corners[i + 1], corners[i + 2]}, visit);
}

void Rasterizer::setNeighbors(std::span<const std::array<dvec4, 2>> lines) {
    neighborCount_ = 0;
    for (const auto& [joint, far] : lines)
        neighbors_[neighborCount_++] = {dvec2(toScreen(joint, size_)), dvec2(toScreen(far, size_))};
}

uint32_t Rasterizer::drawnByNeighbors(const dvec2& pixel, double radius) const {
    uint32_t samples = 0;
    for (const auto& [start, end] : std::span(neighbors_).first(neighborCount_)) {
        const double length = glm::length(end - start);
        const dvec2 along = length > 0 ? (end - start) / length : dvec2(1, 0);
        // Past its nearer end, and to its side.
        const auto distancesOf = [&, from = start](const dvec2& point) {
            const double ahead = glm::dot(point - from, along);
            return dvec2(std::max(-ahead, ahead - length), std::abs(glm::dot(point - from, dvec2(-along.y, along.x))));
        };
        if (const dvec2 center = distancesOf(pixel + 0.5); center.x > 0 && glm::length(center) > radius) continue;
        for (uint32_t i = 0; i < framebuffer_->sampleCount(); ++i) {
            const dvec2 away = distancesOf(pixel + framebuffer_->samplePosition(i));
            if (std::max(away.x, away.y) <= radius + 0.01) samples |= 1U << i;
        }
    }
    return samples;
}

void Rasterizer::shadePixel(size_t pixel, uint32_t covered, const Framebuffer::Depths& depths,
                            const Fragment& fragment) {
    if (!mask_.empty()) {
        if (surface_->isOutlined(fragment)) mask_[pixel] |= static_cast<uint8_t>(covered);
        return;
    }
    if (!framebuffer_->hasColors()) {
        if (surface_->castsShadow(fragment)) framebuffer_->writeDepths(pixel, covered, depths);
        return;
    }
    const std::optional<Shaded> shaded = surface_->shade(fragment);
    if (!shaded) return;
    const bool blends = surface_->key().alpha == AlphaClass::blended;
    if (blends && !surface_->isGlass()) {
        const auto tolerance = static_cast<float>((0.02 * depthSlope_) + 2e-7);
        blended_.add(pixel, {shaded->color, shaded->radiance, depths, tolerance, covered});
        return;
    }
    blended_.flush();
    framebuffer_->writeColor(pixel, covered, shaded->color, blends);
    if (framebuffer_->hasRadiance()) framebuffer_->writeRadiance(pixel, covered, shaded->radiance, blends);
    if (!blends) framebuffer_->writeDepths(pixel, covered, depths);
}

} // namespace fwgl::software
