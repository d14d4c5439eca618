#pragma once

#include "core/warnings.hpp"
#include "formats/xml/writer/url_resolver.hpp"
#include "scene/world.hpp"

namespace fwgl {

/// Writes the scene in FWGL's own dialect. A scene that was read from it gives its source text with minimal edits. The
/// warnings name what the dialect cannot hold.
Result<Buffer<char>> writeScene(World& world, Slot scene, const UrlResolver& urls, Warnings& warnings);

} // namespace fwgl
