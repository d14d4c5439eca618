// The names in declarations, which their readers and the schema both follow.
#pragma once

#include "core/text.hpp"

namespace fwgl::animation {

/// A line for each element, with its attributes and then its children. Those from `action` on are V-ART's. As one text
/// it goes with the part of the download that uses it, which a table of pointers would not.
constexpr std::string_view grammarLines = R"(clip: name duration / track event
track: target property times values interpolation
event: name time
play: clip action time speed loop paused fade weight layer mask except priority / action
morph: name weight
reach: target point tip from
controller: parameters triggers / layer state transition
layer: name mask except weight / state transition
state: name clip blend by speed loop
transition: from to when after fade
action: action_name speed cycle model / joint_movement
joint_movement: joint_name duration interpolation / interpolation dof_movement
interpolation: type / overshoot offset
overshoot: value
offset: value
dof_movement: dofID initialTime finalTime finalPosition keyframe / noise error
noise: amplitude length
error: overshoot offset peak_time)";

struct Grammar {
    std::string_view name;
    std::string_view attributes;
    std::string_view children;

    /// Takes the first line.
    static Grammar take(std::string_view& lines) {
        std::string_view line = takeUpTo('\n', lines);
        const std::string_view name = takeUpTo(':', line);
        const std::string_view attributes = takeUpTo('/', line);
        return {name, attributes, line};
    }
};

} // namespace fwgl::animation
