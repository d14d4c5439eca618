// The animation elements and their attributes, which the readers and the XSD both follow.
#pragma once

#include <array>
#include <string_view>

namespace fwgl::animation {

/// One element. Its lists are space-separated.
struct Grammar {
    std::string_view name;
    std::string_view attributes;
    std::string_view children;
};

/// Those from `action` on are V-ART's.
inline constexpr auto grammars = std::to_array<Grammar>({
    {"clip", "name duration", "track event"},
    {"track", "target property times values interpolation"},
    {"event", "name time"},
    {"play", "clip action time speed loop paused fade weight layer mask except priority", "action"},
    {"morph", "name weight"},
    {"reach", "target point tip from"},
    {"controller", "parameters triggers", "layer state transition"},
    {"layer", "name mask except weight", "state transition"},
    {"state", "name clip blend by speed loop"},
    {"transition", "from to when after fade"},
    {"action", "action_name speed cycle model", "joint_movement"},
    {"joint_movement", "joint_name duration interpolation", "interpolation dof_movement"},
    {"interpolation", "type", "overshoot offset"},
    {"overshoot", "value"},
    {"offset", "value"},
    {"dof_movement", "dofID initialTime finalTime finalPosition keyframe", "noise error"},
    {"noise", "amplitude length"},
    {"error", "overshoot offset peak_time"},
});

} // namespace fwgl::animation
