// What a part of a model has from the model's own file, and whether reading that file again would still give it.
#pragma once

#include "formats/xml_writer/writing.hpp"

namespace fwgl {

/// The node itself if it is a model with a file, or else the model that it is a part of, or 0.
Slot modelAround(const World& world, Slot node);

/// Whether the model's file still names the right nodes, so that the scene need not say the declaration again.
Result<bool> isStillInherited(Writing& writing, Slot model, Slot node, const Declaration& declaration);

/// Mends what the file has of cameras' textures. It comes before writeAssets.
Status writeCameraTextures(Writing& writing, Slot scene);

} // namespace fwgl
