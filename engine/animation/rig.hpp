// A model's skins, morph weights and clips. They refer to nodes by part number (0 for none), so all instances of the
// model share them. They are also archive records: see formats/document/document.hpp.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/buffer.hpp"
#include "core/math.hpp"

namespace fwgl {

namespace animation {
struct Curves;
} // namespace animation
struct RigAdditions;

struct Skin {
    std::string name;
    Buffer<uint32_t> joints;
    Buffer<mat4> inverseBinds; ///< One for each joint.

    void fields(auto& field) {
        field(1, name);
        field(2, joints);
        field(3, inverseBinds);
    }
};

/// A mesh that is skinned or morphed.
struct Deformation {
    uint32_t part = 0;
    uint32_t skin = 0; ///< 1-based, or 0 for none.
    Buffer<float> morphWeights;
    std::vector<std::string> morphNames;

    void fields(auto& field) {
        field(1, part);
        field(2, skin);
        field(3, morphWeights);
        field(4, morphNames);
    }
};

enum class Interpolation : uint8_t { linear, step, cubic };

/// A cubic key is three values: in-tangent, value, out-tangent.
constexpr size_t valuesPerKey(Interpolation interpolation) { return interpolation == Interpolation::cubic ? 3 : 1; }

struct Keyframes {
    Interpolation interpolation = Interpolation::linear;
    Buffer<float> times; ///< In seconds, strictly ascending.
    Buffer<float> values;

    /// An archive may hold anything, so check this before playing.
    [[nodiscard]] bool isValid() const {
        const auto usable = [](float number) { return isUsable(number); };
        const size_t count = times.size() * valuesPerKey(interpolation);
        return count > 0 && !values.empty() && values.size() % count == 0 && interpolation <= Interpolation::cubic &&
               std::ranges::all_of(times, usable) && std::ranges::all_of(values, usable) &&
               std::ranges::adjacent_find(times, std::greater_equal()) == times.end();
    }
    void fields(auto& field) {
        field(1, interpolation);
        field(2, times);
        field(3, values);
    }
};

enum class AnimatedProperty : uint8_t { position, quaternion, scale, morphWeights, named };

/// The components of one value. For morph weights, this is per morph target.
constexpr size_t widthOf(AnimatedProperty property) {
    if (property == AnimatedProperty::morphWeights) return 1;
    return property == AnimatedProperty::quaternion ? 4 : 3;
}

struct Channel {
    uint32_t part = 0;
    AnimatedProperty property = AnimatedProperty::position;
    std::shared_ptr<Keyframes> keys;
    std::string name; ///< Of a `named` property, as a <track> gives it.

    [[nodiscard]] bool isValid() const { return keys && property <= AnimatedProperty::named && keys->isValid(); }
    void fields(auto& field) {
        field(1, part);
        field(2, property);
        field(3, keys);
        field(4, name);
    }
};

struct ClipEvent {
    double time = 0;
    std::string name;

    void fields(auto& field) {
        field(1, time);
        field(2, name);
    }
};

struct Clip {
    std::string name;
    float duration = 0;
    std::vector<Channel> channels;
    std::vector<ClipEvent> events;
    mutable std::shared_ptr<const animation::Curves> curves; ///< Made when it is first played.

    void fields(auto& field) {
        field(1, name);
        field(2, duration);
        field(3, channels);
        field(4, events);
    }
};

struct Rig {
    std::vector<Skin> skins;
    std::vector<Deformation> deformations;
    std::vector<Clip> clips;
    std::shared_ptr<RigAdditions> additions; ///< Null for the rig of a model's file. It is not stored.

    void fields(auto& field) {
        field(1, skins);
        field(2, deformations);
        field(3, clips);
    }
};

} // namespace fwgl
