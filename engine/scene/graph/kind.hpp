#pragma once

#include <cstdint>
#include <string_view>

#include "core/text.hpp"

namespace fwgl {

/// Everything that has properties. The kinds from `cube` to `label` have geometry; the last two are not nodes.
enum class Kind : uint8_t {
    group,
    scene,
    model,
    joint,
    camera,
    light,
    cube,
    plane,
    sphere,
    cylinder,
    cone,
    torus,
    capsule,
    mesh,
    lines,
    points,
    sprite,
    label,
    material,
    texture,
};

/// The kinds in order, as scene files and the TypeScript face name them.
constexpr std::string_view kindNames =
    "group scene model joint camera light cube plane sphere cylinder cone torus capsule mesh lines points sprite label material texture";

inline std::string_view kindName(Kind kind) { return wordAt(kindNames, static_cast<size_t>(kind)); }

constexpr bool isNode(Kind kind) { return kind < Kind::material; }
constexpr bool hasShape(Kind kind) { return kind >= Kind::cube && kind <= Kind::label; }
/// The user supplies their vertices.
constexpr bool hasCustomVertices(Kind kind) { return kind >= Kind::mesh && kind <= Kind::points; }
constexpr bool hasDrawStyle(Kind kind) { return kind >= Kind::lines && kind <= Kind::label; }
constexpr bool isBillboard(Kind kind) { return kind == Kind::sprite || kind == Kind::label; }
constexpr bool isPrimitive(Kind kind) { return kind >= Kind::cube && kind <= Kind::capsule; }

} // namespace fwgl
