// The accessors of a node's Annotations.
#pragma once

#include "core/json_check.hpp"
#include "core/memory.hpp"
#include "scene/properties/property_fields.hpp"

namespace fwgl::fields {

template <auto Member>
Value getAnnotation(World& world, Slot node) {
    static const Annotations none;
    const Annotations* own = world.annotations.find(node);
    return FieldOf<Annotations, Member>::toValue((own ? *own : none).*Member);
}

template <auto Member>
Status putAnnotation(World& world, Slot node, const Value& value) {
    FWGL_LET(own, hasRoomFor(value.text.size()) ? world.annotations.findOrAdd(node) : outOfMemory());
    own->*Member = FieldOf<Annotations, Member>::fromValue(value);
    return {};
}

inline Status putData(World& world, Slot node, const Value& value) {
    if (value.text.empty() || isJsonObject(value.text)) return putAnnotation<&Annotations::data>(world, node, value);
    return invalid({R"(data must be a JSON object such as {"sku": 12}, nested at most )", limits::jsonDepth,
                    " deep, not ", quoted(value.text), "."});
}

template <auto Member>
constexpr Accessors annotation{getAnnotation<Member>, putAnnotation<Member>};

// The schema's `accessors` name these.
constexpr Accessors pickable = annotation<&Annotations::pickable>;
constexpr Accessors cursor = annotation<&Annotations::cursor>;
constexpr Accessors alt = annotation<&Annotations::alt>;
constexpr Accessors nodeData{getAnnotation<&Annotations::data>, putData};

} // namespace fwgl::fields
