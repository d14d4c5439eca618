// Makes nodes of a packed model.
#pragma once

#include "formats/loaded.hpp"

namespace fwgl {

/// A `model` node with no parent, with the model's objects under it.
Result<Loaded> buildModel(World& world, std::span<const std::byte> packed, std::string_view source, bool forVart);

/// Fills a node that a scene reader left waiting. A `model` takes copies of all of the objects of `built`,
/// and V-ART's `meshobject` becomes the one object that has its name.
Status fillFromModel(World& world, Slot waiting, Slot built);

} // namespace fwgl
