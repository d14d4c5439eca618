#pragma once

#include <array>

#include "core/math.hpp"

namespace fwgl::software {

/// What is interpolated across a triangle, in eye space. It must hold only floats, since `add` treats it as an array.
struct Varyings {
    vec3 position{0};
    vec3 normal{0};
    vec4 color{0};
    vec4 uvs{0}; ///< Both sets.
    vec4 tangent{0};
    vec3 localNormal{0};
    vec3 diffuseLight{0}; ///< These two are for Gouraud shading.
    vec3 specularLight{0};
    float thicknessScale = 0; ///< For glass: how long one of the object's own units is, along the normal.

    void add(const Varyings& other, float weight) {
        using Numbers = std::array<float, sizeof(Varyings) / sizeof(float)>;
        auto sum = std::bit_cast<Numbers>(*this);
        const auto more = std::bit_cast<Numbers>(other);
        for (size_t i = 0; i < sum.size(); ++i) sum[i] += more[i] * weight;
        *this = std::bit_cast<Varyings>(sum);
    }
};

/// One pixel of a surface.
struct Fragment {
    Varyings at;
    /// Screen-space derivatives, along x and along y.
    std::array<vec3, 2> positionDerivatives{};
    std::array<vec3, 2> normalDerivatives{};
    std::array<vec4, 2> uvDerivatives{};
    vec3 faceNormal{0}; ///< On the side that is seen.
    bool isFront = true;
};

/// What a fragment writes. Both are premultiplied.
struct Shaded {
    vec4 color{0};    ///< For the display.
    vec4 radiance{0}; ///< Linear light after exposure, in a frame that has glass.
};

} // namespace fwgl::software
