// The meshes of arrows, grids and frustums.
#pragma once

#include "procedural/mesh_writer.hpp"
#include "render/view/camera_matrices.hpp"

namespace fwgl::procedural {

/// Red, green and blue, of shades that show on white and on black.
dvec4 colorOfAxis(int axis);

/// An arrow that is too short for its head is thinner than `radius`.
Status addArrow(MeshWriter& mesh, const dvec3& from, const dvec3& to, double radius);

Result<MeshData> makeGrid(const Procedural& grid);
/// The lines along the axes, which `makeGrid` leaves out if the grid has `axes`.
Result<MeshData> makeGridAxes(const Procedural& grid);

/// `fromEye` takes the camera's eye space to the mesh's.
Result<MeshData> makeFrustum(const CameraMatrices& camera, const dmat4& fromEye, std::optional<double> cutOff);

} // namespace fwgl::procedural
