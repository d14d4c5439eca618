// A parsed FBX file, the memory that it may still ask for, and conversions from ufbx's types.
#pragma once

#include <map>
#include <memory>

#include <ufbx.h>

#include "core/buffer.hpp"
#include "core/math.hpp"
#include "core/warnings.hpp"

namespace fwgl::fbx {

class File {
public:
    /// The bytes are not needed afterward.
    Status parse(std::span<const std::byte> bytes);

    void supplyImage(std::string_view path, Buffer<std::byte> bytes);
    /// Empty if it was not supplied.
    [[nodiscard]] std::span<const std::byte> suppliedImage(std::string_view path) const;

    /// Instances, morph targets and takes multiply, so a small file could ask for any amount of memory and time.
    Status charge(double bytes);
    /// For a call to ufbx. It is limited to what is left of the budget.
    [[nodiscard]] ufbx_allocator_opts allocator() const;

    /// Blender 2.8 and later write physical materials and lights, in the fields that are meant for classic ones.
    [[nodiscard]] bool isFromPhysicalBlender() const;
    void addWarnings(Warnings& warnings) const;

    const ufbx_scene* operator->() const { return scene_.get(); }
    [[nodiscard]] const ufbx_scene* scene() const { return scene_.get(); }

private:
    std::unique_ptr<ufbx_scene, decltype(&ufbx_free_scene)> scene_{nullptr, ufbx_free_scene};
    std::map<std::string, Buffer<std::byte>, std::less<>> images_;
    double budget_ = 0;
};

Status explain(const ufbx_error& error);

inline std::string_view textOf(ufbx_string text) { return {text.data, text.length}; }
inline std::string idOf(ufbx_string name) { return std::string(textOf(name).substr(0, limits::nameBytes)); }

/// Gives the number in range that is nearest to it, or to 0 if it is NaN.
inline double clamped(double number, double low = -largestNumber, double high = largestNumber) {
    return std::clamp(std::isnan(number) ? 0 : number, low, high);
}
inline dvec3 clamped(const dvec3& v, double low = -largestNumber, double high = largestNumber) {
    return {clamped(v.x, low, high), clamped(v.y, low, high), clamped(v.z, low, high)};
}

inline dvec3 vectorOf(const ufbx_vec3& v) { return {v.x, v.y, v.z}; }
inline dquat quaternionOf(const ufbx_quat& q) { return dquat::wxyz(q.w, q.x, q.y, q.z); }
dmat4 matrixOf(const ufbx_matrix& matrix);

} // namespace fwgl::fbx
