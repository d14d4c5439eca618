// A reference to a node is a type of attribute: text that names a node, and from then on stands for that very node.
// references.hpp has the operations.
#pragma once

#include <optional>
#include <string>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"
#include "scene/kind.hpp"

namespace fwgl {

/// Which of the nodes with an id is meant, as seen from the node that has the attribute, its owner.
enum class Scope : uint8_t {
    inside,  ///< The first in the owner, itself included.
    above,   ///< The nearest that the owner is in, itself included.
    nearest, ///< The first in the owner, or else in its parent, and so on.
    scene,   ///< The first in the scene.
    every,   ///< All in the scene, whenever they come.
};

/// How an attribute's value holds its references.
enum class ListSyntax : uint8_t {
    single,
    words,      ///< Between spaces or commas.
    semicolons, ///< So that ids may have spaces.
    parameters, ///< In `name: value; name: #id`, what follows a `#`.
};

struct ReferenceType {
    std::string_view element;
    std::string_view attribute;
    Scope scope = Scope::inside;
    ListSyntax syntax = ListSyntax::single;
    std::optional<Kind> kind;
    /// If there is one, the node is another than the owner, and those with this component are preferred.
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
    uint32_t element = 0; ///< Which of its declaration's elements has it, in document order.
    uint32_t item = 0;    ///< Which item of the typed value it stands for.
    std::string text;     ///< What names the node while none is bound.
    Handle node;
    Handle tree;     ///< The root of the tree in which it was bound. An owner that has left that may find another node.
    Handle namesake; ///< What `text` came to when the node was deleted, which must not take that node's place.
    bool isProvisional = false; ///< A better node of the same id may still be found.
    bool isPinned = false;      ///< It was given the node itself, which may be in any tree.
    bool isToPart = false;      ///< A model's own file bound it, to one of that model's parts.
};

} // namespace fwgl
