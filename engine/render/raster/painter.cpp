#include "render/raster/painter.hpp"

namespace fwgl::raster {

void Painter::polygon(std::span<const Corner> corners, const std::array<const Corner*, 3>& whole,
                      const Fragment& flat) {
    // Times (x, y, 1) of a point of the picture, this is in proportion to the corners' weights there, perspective and
    // all.
    dmat3 toWeights;
    for (size_t i = 0; i < 3; ++i) {
        const dvec4& clip = whole[i]->clip;
        toWeights[static_cast<int>(i)] = {(clip.w + clip.x) * size_.x / 2, (clip.w - clip.y) * size_.y / 2, clip.w};
    }
    toWeights = glm::inverse(toWeights);
    const auto weightsOf = [](const dvec3& shares) { return vec3(shares / (shares.x + shares.y + shares.z)); };
    const bool isPlainShadow = !samples_->hasColors() && surface_->key().alpha == Alpha::opaque;

    const auto visit = [&](uint32_t x, uint32_t y, uint32_t covered, const Samples::Depths& depths) {
        const size_t pixel = (size_t{y} * samples_->width()) + x;
        if (isPlainShadow) {
            samples_->writeDepths(pixel, covered, depths);
            return;
        }
        const dvec3 shares = toWeights * dvec3(x + 0.5, y + 0.5, 1);
        const vec3 weights = weightsOf(shares);
        Fragment fragment = flat;
        for (size_t i = 0; i < 3; ++i) fragment.at.add(whole[i]->at, weights[static_cast<int>(i)]);
        for (size_t axis = 0; axis < 2 && surface_->needsSteps(); ++axis) {
            const vec3 change = weightsOf(shares + toWeights[static_cast<int>(axis)]) - weights;
            for (size_t i = 1; i < 3; ++i) {
                fragment.positionSteps[axis] +=
                    (whole[i]->at.position - whole[0]->at.position) * change[static_cast<int>(i)];
                fragment.normalSteps[axis] += (whole[i]->at.normal - whole[0]->at.normal) * change[static_cast<int>(i)];
                fragment.uvSteps[axis] += (whole[i]->at.uvs - whole[0]->at.uvs) * change[static_cast<int>(i)];
            }
        }
        paint(pixel, covered, depths, fragment);
    };
    const auto point = [&](size_t i) { return screenPoint(corners[i].clip, size_); };
    for (size_t i = 2; i < corners.size(); ++i) samples_->scan({point(0), point(i - 1), point(i)}, visit);
}

/// A rectangle. That of a wide line or a point reaches past the ends, and a wide line's is then rounded.
void Painter::line(const Corner& from, const Corner& to) {
    const Form form = surface_->key().form;
    const double radius =
        form == Form::hairlines ? 0.5 : surface_->key().pixels * surface_->frame().constants.pixelRatio / 2;
    const dvec3 start = screenPoint(from.clip, size_);
    const dvec3 end = screenPoint(to.clip, size_);
    const double length = glm::length(dvec2(end - start));
    const dvec3 along(length > 0 ? dvec2(end - start) / length : dvec2(1, 0), 0);
    const dvec3 side = dvec3(-along.y, along.x, 0) * radius;
    const dvec3 beyond = along * (form == Form::hairlines ? 0 : radius);

    const auto visit = [&](uint32_t x, uint32_t y, uint32_t covered, const Samples::Depths& depths) {
        const dvec2 offset = dvec2(x + 0.5, y + 0.5) - dvec2(start);
        const double ahead = glm::dot(offset, dvec2(along));
        const double nearest = std::clamp(ahead, 0.0, length);
        if (form == Form::wideLines && ahead != nearest && glm::length(offset - (dvec2(along) * nearest)) > radius)
            return;
        const double part =
            length > 0 ? nearest / length * from.clip.w / glm::mix(to.clip.w, from.clip.w, nearest / length) : 0;
        paint((size_t{y} * samples_->width()) + x, covered, depths, {between(from, to, part).at});
    };
    const std::array corners = {start - beyond - side, start - beyond + side, end + beyond - side, end + beyond + side};
    for (size_t i = 0; i < 2; ++i) samples_->scan({corners[i], corners[i + 1], corners[i + 2]}, visit);
}

void Painter::paint(size_t pixel, uint32_t covered, const Samples::Depths& depths, const Fragment& fragment) {
    if (!samples_->hasColors()) {
        if (surface_->stopsLight(fragment)) samples_->writeDepths(pixel, covered, depths);
        return;
    }
    const std::optional<vec4> color = surface_->shade(fragment);
    if (!color) return;
    samples_->writeColor(pixel, covered, *color);
    if (surface_->key().alpha != Alpha::blended) samples_->writeDepths(pixel, covered, depths);
}

} // namespace fwgl::raster
