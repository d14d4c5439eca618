// Material variants: named sets of materials for a model's parts. A model that has none of its own has those of the
// models in its file, as when that file is an archive or a scene.
#pragma once

#include "formats/document/model_extras.hpp"

namespace fwgl {

/// The views are valid while the model is.
std::vector<std::string_view> variantsOf(World& world, Slot model);

/// Empty for the default, and if the models in its file show different ones.
std::string_view chosenVariant(World& world, Slot model);

/// The empty name is the default. A part keeps any material, texture or colour that the last variant did not give it.
Status chooseVariant(World& world, Slot model, std::string_view name);

/// The images of any variant in the subtree whose files have yet to be fetched. They may be listed several times.
Result<Buffer<Slot>> unfetchedVariantImages(World& world, Slot top);

} // namespace fwgl
