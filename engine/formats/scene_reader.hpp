#pragma once

#include "formats/loaded.hpp"
#include "formats/xml.hpp"

namespace fwgl {

/// The newest version of FWGL's own dialect. A file without a version is version 1, for ever.
constexpr int sceneVersion = 1;

/// Reads a scene in either dialect from UTF-8, which it alters. On failure the world is as it was.
Result<Loaded> readScene(World& world, std::span<char> text);

/// Each dialect fills in the scene at `loaded.root`.
Status readFwglScene(World& world, const xml::Element& root, AssetScope& scope, Loaded& loaded);
Status readVartScene(World& world, const xml::Element& root, AssetScope& scope, Loaded& loaded);

} // namespace fwgl
