#include "scene/spaces/update.hpp"

#include "scene/spaces/layout.hpp"

namespace fwgl {
namespace {

/// Each space adds draw calls, so their number is capped.
constexpr size_t maxSpaces = 32;

} // namespace

Status advance(World& world, Slot scene, double seconds) {
    if (!isUsable(seconds) || seconds < 0)
        return invalid({"update takes the seconds since the last update, from 0 to 1e30, not ", seconds, "."});
    if (world.animation) FWGL_TRY(world.animation->advance(scene, seconds));
    FWGL_TRY(updateSpaces(world, scene));
    world.scene(scene).time += seconds;
    return {};
}

Status updateSpaces(World& world, Slot scene) {
    const std::vector<Slot>& spaces = world.scene(scene).spaces;
    for (size_t i = 0; i < spaces.size(); ++i) {
        Space& space = world.spaces[spaces[i]];
        compactIfSparse(world.graph, space);
        FWGL_TRY(updateInstances(world, space));
        const Slot candidate = updateMatrices(world, space);
        // An anchor only saves time, so a failure to make one is no error. Success changes the list: start again.
        if (candidate && spaces.size() < maxSpaces && makeAnchor(world, candidate, scene)) i = SIZE_MAX;
    }
    return world.animation ? world.animation->deform(scene) : Status();
}

} // namespace fwgl
