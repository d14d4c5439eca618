#pragma once

#include "formats/document/load_result.hpp"
#include "formats/xml/dom.hpp"

namespace fwgl {

/// Reads a scene in either dialect from UTF-8, which it alters. On failure the world is as it was.
/// A scene that names models is read twice: first to learn of them, and then with a built model for each request.
Result<LoadResult> readScene(World& world, std::span<char> text, std::span<const Slot> built = {});

/// Reads a V-ART action file. `text` is UTF-8, and is modified.
Result<component::Element> readActionFile(std::span<char> text);

// The rest is internal to the reader.

/// Each dialect fills in the scene at `loaded.root`.
Status readFwglScene(World& world, const xml::Element& root, AssetScope& scope, LoadResult& loaded);
Status readVartScene(World& world, const xml::Element& root, AssetScope& scope, LoadResult& loaded);

/// Converts an XML element to the form that a component holds.
Result<component::Element> readComponentElement(const xml::Element& source, int depth = 0);
/// Applies the element's `without`. Call this right after the node has inherited its model's components.
Status removeListedComponents(World& world, const xml::Element& element, Slot node, Warnings& warnings);

/// Gives a node the mesh that its element's lists describe. Returns the origin that it was recentred on, or 0.
Result<dvec3> readMeshLists(World& world, const xml::Element& element, Slot node);
/// Leaves `numbers` empty if there is no such attribute.
Status readList(const xml::Element& element, std::string_view name, Buffer<double>& numbers);

} // namespace fwgl
