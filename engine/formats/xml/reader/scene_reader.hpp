#pragma once

#include "formats/document/load_result.hpp"
#include "formats/xml/dom.hpp"

namespace fwgl {

/// Reads a scene in either dialect from UTF-8, which it alters. On failure the world is as it was.
/// A scene that names models is read twice: first to learn of them, and then with a built model for each request.
Result<LoadResult> readScene(World& world, std::span<char> text, std::span<const Slot> built = {});

/// Each dialect fills in the scene at `loaded.root`.
Status readFwglScene(World& world, const xml::Element& root, AssetScope& scope, LoadResult& loaded);
Status readVartScene(World& world, const xml::Element& root, AssetScope& scope, LoadResult& loaded);

} // namespace fwgl
