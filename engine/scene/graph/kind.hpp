// A Kind is anything that has properties, in the order of engine/schema. Those from `cube` to `label` have geometry,
// and the last two are not nodes.
#pragma once

#include "core/text.hpp"
#include "generated/kinds.hpp"

namespace fwgl {

inline std::string_view kindName(Kind kind) { return wordAt(kindNames, static_cast<size_t>(kind)); }

constexpr bool isNode(Kind kind) { return kind < Kind::material; }
constexpr bool hasShape(Kind kind) { return kind >= Kind::cube && kind <= Kind::label; }
/// The user supplies their vertices.
constexpr bool hasCustomVertices(Kind kind) { return kind >= Kind::mesh && kind <= Kind::points; }
constexpr bool hasDrawStyle(Kind kind) { return kind >= Kind::lines && kind <= Kind::label; }
constexpr bool isBillboard(Kind kind) { return kind == Kind::sprite || kind == Kind::label; }
constexpr bool isPrimitive(Kind kind) { return kind >= Kind::cube && kind <= Kind::capsule; }
/// engine/procedural generates their meshes.
constexpr bool isProcedural(Kind kind) { return kind >= Kind::tube && kind <= Kind::frustum; }

} // namespace fwgl
