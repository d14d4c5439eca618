// The meshes of the procedural shapes. A shape with too few points to be seen gets a mesh with no indices.
#pragma once

#include "procedural/contour.hpp"
#include "procedural/mesh_writer.hpp"
#include "scene/components/procedural.hpp"

namespace fwgl::procedural {

Result<MeshData> makeTube(const Procedural& tube);
Result<MeshData> makeExtrusion(const Procedural& extrusion);
Result<MeshData> makeLathe(const Procedural& lathe);

/// Revolves a contour about Y, by `degrees` centred on +Z, and then turns it by `basis` and moves it to `origin`.
void revolve(MeshWriter& mesh, std::span<const ContourPoint> contour, uint32_t segments, double degrees,
             const dmat3& basis = dmat3(1), const dvec3& origin = dvec3(0));

} // namespace fwgl::procedural
