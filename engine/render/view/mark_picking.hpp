// Lines and points have no area for a ray to hit. They are picked by their distance from the pointer on the screen.
#pragma once

#include <optional>

#include "render/view/view.hpp"

namespace fwgl {

/// The point of a line segment, or the point, that is nearest to the pointer.
struct MarkHit {
    dvec3 point{0}; ///< In eye space.
    double gap = 0; ///< CSS pixels from the pointer to the mark's middle.
};

class MarkPicker {
public:
    /// `pointer` is in NDC.
    MarkPicker(const CameraMatrices& camera, const ViewSettings& viewSettings, const dvec2& pointer);

    /// The beam around the pointer's ray that is this many CSS pixels in radius.
    [[nodiscard]] Beam beamAround(const Ray& ray, double pixels) const;
    /// The ends are in eye space, and are the same for a point. None if it is not between the near and far planes.
    [[nodiscard]] std::optional<MarkHit> nearestOn(dvec3 from, dvec3 to) const;

private:
    [[nodiscard]] double divisorOf(const dvec3& point) const { return camera_->orthographic ? 1 : -point.z; }

    const CameraMatrices* camera_;
    dvec2 scale_;   ///< From eye space to CSS pixels, before the perspective divide.
    dvec2 pointer_; ///< In CSS pixels from the middle of the picture.
};

} // namespace fwgl
