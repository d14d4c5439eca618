#pragma once

#include "formats/document/document.hpp"
#include "formats/fbx/file.hpp"

namespace fwgl::fbx {

/// The engine's cameras and lights face -Z. These turn that to where FBX's face: +X for a camera, and -Y for a light.
dquat facingOf(const ufbx_camera& camera);
dquat facingOf(const ufbx_light& light);
/// The same for a node that may have a look-at target, which need not show in its rotation. `up` is in the file's axes.
dquat aimAtTarget(const ufbx_node& node, const dquat& facing, const dvec3& up);

/// These follow the record's transform. `unit` is the length of one of the file's units in the model.
void addCamera(const ufbx_camera& camera, double unit, NodeRecord& record);
void addLight(const File& file, const ufbx_light& light, double unit, NodeRecord& record, Warnings& warnings);

/// The vertical field of view in degrees, where the view is `zoom` times as close as at rest.
double fovOf(const ufbx_camera& camera, double zoom = 1);
/// What the light's colour is multiplied by, to give the engine's.
double colorFactorOf(const File& file, const ufbx_light& light);

} // namespace fwgl::fbx
