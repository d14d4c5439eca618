// Model nodes: each holds the content of a file.
#pragma once

#include "formats/document/document.hpp"
#include "formats/document/load_result.hpp"

namespace fwgl {

/// An empty model with no parent, which holds the document as its prefab.
Result<LoadResult> openModel(World& world, Document document, bool forVart = false);
/// The same for a prefab that may have been preloaded, adding to `loaded`.
Result<LoadResult> openModel(World& world, std::shared_ptr<Prefab> prefab, LoadResult loaded, bool forVart);

/// Builds an opened model's content, once its images have been linked.
Status buildModel(World& world, Slot opened);
/// Builds an opened model as a new scene instead.
Result<Slot> buildScene(World& world, Slot opened);

/// A built model with the scene's content.
Result<Slot> modelOfScene(World& world, Slot scene);

/// A `model` takes copies of all of the objects of `built`, and V-ART's `meshobject` becomes the one that has its name.
Status fillFromModel(World& world, Slot waiting, Slot built);

struct PartPosition {
    Slot node = 0;
    double index = 0; ///< Among its siblings, from 0.
};

/// Reorders parts as the `index` attributes of their <override> elements say. The other children of each parent keep
/// their order, and fill the places that are left.
Status orderParts(World& world, std::span<PartPosition> positions);

} // namespace fwgl
