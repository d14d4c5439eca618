// Gives labels their glyphs. Nothing is counted or freed as labels change: garbage is collected when there may be as
// much of it as there is text in use.
#pragma once

#include "render/labels/label_store.hpp"
#include "scene/world.hpp"

namespace fwgl::labels {

/// The world's, which is made on first use.
Result<LabelStore*> storeOf(World& world);

/// The first label after this slot of World::drawStyles that has yet to be laid out, or 0 once none is left.
Slot nextPending(World& world, Slot after);

/// `width` is in line heights.
Status setLayout(World& world, DrawStyle& label, std::span<const Placement> placements, float width);

/// Makes every label pending, as when a font has changed.
void forgetLayouts(World& world);

/// True if quads have been freed, which happens only if it `freesGlyphs`.
Result<bool> collectGarbage(World& world, bool freesGlyphs);

} // namespace fwgl::labels
