// The properties whose value is a texture, which materials and scenes have. As with the table of the others, the
// reader, the writer, the schema, archives and TypeScript all follow these.
#pragma once

#include "scene/world.hpp"

namespace fwgl {

/// In the order of Map or SceneMap. Other kinds have none.
std::string_view mapNames(Kind kind);

/// `owner` is a material's slot or a scene's.
std::span<const Slot> mapsOf(const World& world, Kind kind, Slot owner);
void setMap(World& world, Kind kind, Slot owner, size_t map, Slot texture);

constexpr bool isShaderMap(Kind kind, size_t map) {
    return kind == Kind::material && static_cast<Map>(map) == Map::shader;
}

} // namespace fwgl
