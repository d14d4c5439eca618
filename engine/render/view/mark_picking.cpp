#include "render/view/mark_picking.hpp"

namespace fwgl {

MarkPicker::MarkPicker(const CameraMatrices& camera, const ViewSettings& viewSettings, const dvec2& pointer)
    : camera_(&camera), scale_(dvec2(viewSettings.width, viewSettings.height) / (2.0 * viewSettings.pixelRatio)),
      pointer_(pointer * scale_) {
    scale_ *= dvec2(camera.projection[0][0], camera.projection[1][1]);
}

Beam MarkPicker::beamAround(const Ray& ray, double pixels) const {
    const double size = pixels / std::min(scale_.x, scale_.y);
    return {ray, camera_->orthographic ? size : 0, camera_->orthographic ? 0 : size};
}

std::optional<MarkHit> MarkPicker::nearestOn(dvec3 from, dvec3 to) const {
    if (from.z < to.z) std::swap(from, to);
    if (-to.z < camera_->near || -from.z > camera_->far) return std::nullopt;
    const auto atDepth = [&](double depth) { return from + ((to - from) * ((depth + from.z) / (from.z - to.z))); };
    if (-from.z < camera_->near) from = atDepth(camera_->near);
    if (-to.z > camera_->far) to = atDepth(camera_->far);

    const dvec2 start = (dvec2(from) * scale_ / divisorOf(from)) - pointer_;
    const dvec2 along = (dvec2(to) * scale_ / divisorOf(to)) - pointer_ - start;
    const double squared = glm::dot(along, along);
    const double share = squared > 0 ? std::clamp(-glm::dot(start, along) / squared, 0.0, 1.0) : 0;
    // Perspective-correct interpolation, from a fraction on the screen to one in space.
    const double weight = share * divisorOf(from);
    const double inSpace = weight / (weight + ((1 - share) * divisorOf(to)));
    return MarkHit{from + ((to - from) * inSpace), glm::length(start + (along * share))};
}

} // namespace fwgl
