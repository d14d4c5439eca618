// glTF names a sampler's filters and wraps by OpenGL's numbers.
#pragma once

namespace fwgl::gltf::code {

constexpr int nearest = 9728;
constexpr int linear = 9729;
constexpr int nearestMipmapLinear = 9986;
constexpr int linearMipmapLinear = 9987;

constexpr int repeat = 10497;
constexpr int clampToEdge = 33071;
constexpr int mirroredRepeat = 33648;

} // namespace fwgl::gltf::code
