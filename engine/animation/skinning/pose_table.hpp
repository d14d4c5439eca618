// Fills each space's pose table, with which one draw skins and morphs any number of characters. In texels:
//
//     for each row of the space   palette offset (0 for none), morph offset, morph count, vertex count
//     a matrix palette            three for each joint: from the mesh's coordinates to the space's
//     a list of morphs            one for each weight that is not 0: its section of the DeformTable, and the weight
#pragma once

#include "animation/skinning/deformer.hpp"

namespace fwgl::animation {

/// The scene's matrices must be up to date. Unchanged characters are skipped.
Status fillPoseTables(World& world, Deformers& deformers, Slot scene);

} // namespace fwgl::animation
