// Shared by the calls that draw or pick through a camera. Each takes the viewport's width, height and pixel ratio in
// the scratch array.
#pragma once

#include "handles.hpp"
#include "render/view/view.hpp"

namespace fwgl::bindings {

extern Pool<View> views;

/// The camera's handle may be 0.
Result<ViewSettings> viewSettingsOf(double sceneHandle, double cameraHandle);
/// Scratch: the first five FrameStats, the limit on shadows if it is exceeded, and whether the part `materials` is
/// wanted.
Result<const Frame*> buildFrame(double viewHandle, const ViewSettings& viewSettings);
Result<const Frame*> buildFrame(double viewHandle, double sceneHandle, double cameraHandle);

} // namespace fwgl::bindings
