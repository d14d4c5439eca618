// Fills each space's table of poses, from which one draw skins and morphs any number of characters. In texels:
//
//     for each row of the space   its palette (0 for none), its morphs, their count, and its mesh's vertices
//     a palette                   three for each joint: from the mesh's coordinates to the space's
//     a list of morphs            one for each weight that is not 0: its section of the DeformTable, and the weight
#pragma once

#include "animation/deformer.hpp"

namespace fwgl::animation {

/// The scene's matrices must be up to date. A character that has not changed costs next to nothing.
Status fillPoseTables(World& world, Deformers& deformers, Slot scene);

} // namespace fwgl::animation
