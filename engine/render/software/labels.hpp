// Labels as the software renderer draws them. shaders/labels/label.glsl does the same.
#pragma once

#include "render/software/fragment.hpp"
#include "scene/world.hpp"

namespace fwgl::software {

/// Fills `mesh` with the quads of a label's halos and then of its glyphs, in the unit square around its anchor.
[[nodiscard]] bool buildLabelMesh(const World& world, Slot node, MeshData& mesh);

/// The colour of a fragment of that mesh, not premultiplied. `ink` is the label's own colour.
vec4 glyphColorAt(const LabelStore& store, const Fragment& fragment, const vec3& ink);

} // namespace fwgl::software
