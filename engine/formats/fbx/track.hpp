// Baked keys, between which values are interpolated linearly.
#pragma once

#include "animation/rig.hpp"
#include "formats/fbx/takes.hpp"

namespace fwgl::fbx {

struct Track {
    struct Key {
        double time = 0;
        dvec4 value{0};
    };
    std::vector<Key> keys; ///< There is at least one.
    bool isRotation = false;
    bool isAnimated = true;

    static Track still(const dvec3& value) { return {{{0, dvec4(value, 0)}}, false, false}; }
    static Track of(const ufbx_baked_vec3_list& baked);
    static Track of(const ufbx_baked_quat_list& baked);

    [[nodiscard]] dvec4 at(double time) const;

    Track& change(auto function) {
        for (Key& key : keys) key.value = function(key.value);
        return *this;
    }
};

/// `function` of both tracks' values. It need not be linear in `b`.
Result<Track> combine(File& file, const Track& a, const Track& b, dvec3 (*function)(const dvec3&, const dvec3&));

/// The take's start, those of the ascending `times` that are inside it, and its end. They differ as floats too.
std::vector<double> timesWithin(const Take& take, std::span<const double> times);

/// Counts from the take's start, and keeps the first `width` numbers of each value. There is always a key at each
/// end, since a GLB has no other way to give a clip's duration.
Result<std::shared_ptr<Keyframes>> keyframesOf(File& file, const Track& track, const Take& take, size_t width);

} // namespace fwgl::fbx
