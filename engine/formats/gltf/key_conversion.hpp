// Converts keyframes between glTF's properties and the engine's, where one is a function of several of the other.
#pragma once

#include <array>

#include "animation/rig.hpp"
#include "core/error.hpp"

namespace fwgl::gltf {

using KeyInputs = std::array<dvec4, 3>;

/// The first input times the second, plus the third.
inline dvec4 multiplyAdd(const KeyInputs& in) { return (in[0] * in[1]) + in[2]; }

struct KeyConversion {
    dvec4 (*convert)(const KeyInputs&) = multiplyAdd;
    size_t width = 1; ///< Of the result.
    /// Each input follows its keyframes, which must be valid, or else stays at its rest value.
    KeyInputs rest{dvec4(0), dvec4(1), dvec4(0)};
    std::array<const Keyframes*, 3> keys{};
    /// A bit for each input in which the function is not affine.
    uint32_t curved = 0;
    /// Absolute up to 1, and relative above that.
    double tolerance = 1e-4;

    static KeyConversion scaled(double factor, size_t width = 1) {
        return {.width = width, .rest = {dvec4(0), dvec4(factor), dvec4(0)}};
    }
    [[nodiscard]] bool isAnimated() const { return keys[0] != nullptr || keys[1] != nullptr || keys[2] != nullptr; }
};

/// The keys of one affine input keep their times and their interpolation. Others are resampled as linear keys, which
/// are subdivided until they are within the tolerance. At least one input must be animated.
Result<Keyframes> convertKeys(const KeyConversion& conversion);

/// The value, or the tangent, at this position among all of the values.
dvec4 valueAt(const Keyframes& keys, size_t index);
dvec4 valueAtTime(const Keyframes& keys, double time);

} // namespace fwgl::gltf
