// A node reference is a type of attribute: text that names a node, and then stays bound to that node. references.hpp
// has the operations.
#pragma once

#include <optional>
#include <string>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"
#include "scene/graph/kind.hpp"

namespace fwgl {

/// Where an id is looked up, relative to the reference's owner: the node that has the attribute.
enum class ReferenceScope : uint8_t {
    inside,  ///< The first in the owner's subtree, the owner included.
    above,   ///< The nearest ancestor, the owner included.
    nearest, ///< The first in the owner's subtree, or else in its parent's, and so on.
    scene,   ///< The first in the scene.
    every,   ///< All in the scene, including those added later.
};

/// How an attribute's value holds its references.
enum class ListSyntax : uint8_t {
    single,
    words,      ///< Separated by spaces or commas.
    semicolons, ///< So that ids may have spaces.
    parameters, ///< In `name: value; name: #id`, what follows a `#`.
};

struct ReferenceType {
    std::string_view element;
    std::string_view attribute;
    ReferenceScope scope = ReferenceScope::inside;
    ListSyntax syntax = ListSyntax::single;
    std::optional<Kind> kind;
    /// If set, the owner itself never matches, and nodes with this component are preferred.
    std::string_view component;

    /// The references in a value, as views of it.
    [[nodiscard]] Result<Buffer<std::string_view>> itemsIn(std::string_view value) const;
    /// Whether the id would be read back as one item.
    [[nodiscard]] bool canHold(std::string_view id) const;
};

/// Null unless the attribute holds references. Names match in any letter case.
const ReferenceType* findReferenceType(std::string_view element, std::string_view attribute);

struct Reference {
    const ReferenceType* type = nullptr;
    uint32_t element = 0; ///< Which of its component's elements has it, in document order.
    uint32_t item = 0;    ///< Its index in the attribute's list, as authored.
    std::string text;     ///< What names the node while none is bound.
    Handle node;
    Handle tree;     ///< The root of the tree in which it was bound. If the owner leaves that, it may be rebound.
    Handle namesake; ///< Another node that `text` matched when `node` was deleted. It must not be bound instead.
    bool isProvisional = false; ///< A better node of the same id may still be found.
    bool isPinned = false;      ///< It was set to a node rather than an id. That node may be in any tree.
    bool isToPart = false;      ///< A model's own file bound it, to one of that model's parts.
};

} // namespace fwgl
