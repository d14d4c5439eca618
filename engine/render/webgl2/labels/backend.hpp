#pragma once

namespace fwgl::webgl2 {

/// Fills in the static members of LabelBackend.
void registerLabelBackend();

} // namespace fwgl::webgl2
