// The elements that belong to the game systems. The engine carries them as Declarations, and web/lib/systems reads
// them.
#pragma once

#include "scene/properties/properties.hpp"

namespace fwgl::components {

/// The elements that are children of a node.
constexpr std::string_view names = "physics body character hinge cloth navmesh agent obstacle world behaviour input "
                                   "actions machine vision sound emitter trail translations translate";
/// This element is both a group and a component: the attributes that a group lacks form its ComponentDeclaration.
constexpr std::string_view nodeName = "wave";

inline bool includes(std::string_view name) {
    return indexOfWord(names, name) >= 0 || equalsIgnoringCase(name, nodeName);
}

inline bool isGroupAttribute(std::string_view attribute) {
    return findProperty(Kind::group, attribute) != nullptr || indexOfWord("id matrix", attribute) >= 0;
}

} // namespace fwgl::components
