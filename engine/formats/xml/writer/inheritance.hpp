// What a part inherits from its model's file, and whether loading that file again would still give the same.
#pragma once

#include "formats/xml/writer/write_context.hpp"

namespace fwgl {

/// The node itself if it is a model with a file, or else the model that it is a part of, or 0.
Slot modelAround(const World& world, Slot node);

/// Whether the references in the model's file still resolve to the right nodes, so that the scene need not repeat the
/// component.
Result<bool> isStillInherited(WriteContext& context, Slot model, Slot node, const Component& component);

/// Updates the references to cameras' render targets. It must run before writeAssets.
Status writeCameraTextures(WriteContext& context, Slot scene);

} // namespace fwgl
