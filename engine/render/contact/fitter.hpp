// Fits a view's contact shadow to its scene, and works out when it is out of date.
#pragma once

#include "render/contact/contact_shadow.hpp"
#include "render/contact/ground.hpp"
#include "render/pipeline/contact_shadows.hpp"
#include "render/view/pass_builder.hpp"

namespace fwgl {

class ContactShadowFitter {
public:
    Status fit(World& world, Slot scene, const CameraMatrices& camera, Frame& frame);

private:
    Result<size_t> hashObjects(const World& world, std::span<const PassSpace> spaces);
    Status refit(World& world, Slot scene, std::span<const PassSpace> spaces, bool keepsLow);
    Status listDraws(World& world, Slot scene, const Ground& ground, const Box& volume);
    [[nodiscard]] Stamp materialsChanged(const Assets& assets) const;

    ContactShadow shadow_;
    GroundFinder finder_;
    PassBuilder builder_;
    Pass undersides_;
    Pass tops_;
    Box area_{dvec3(0), dvec3(0)}; ///< The rectangle of ground that the texture covers.

    std::vector<Buffer<size_t>> blockHashes_; ///< By space.
    std::vector<const Space*> hashedSpaces_;
    Stamp hashed_ = 0;
    size_t hash_ = 0;
    size_t objectCount_ = 0;
    Handle scene_;
    double time_ = 0;
    Stamp timeChanged_ = 0;
    /// The scene's time when something last moved, until the ground has been fitted to it at rest.
    std::optional<double> movedAt_;
};

/// What the part registers.
const ContactShadows& contactShadowHooks();

} // namespace fwgl
