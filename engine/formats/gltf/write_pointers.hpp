// Models' clips of materials, lights and cameras, as KHR_animation_pointer says them. pointers.hpp is the reverse.
#pragma once

#include "formats/gltf/node_tree.hpp"

namespace fwgl::gltf {

/// Tells apart the nodes whose materials are equal at rest, but are not changed by the same clips.
class MaterialGroups {
public:
    explicit MaterialGroups(const Document& document);
    /// Empty if no clip changes it.
    [[nodiscard]] std::string of(size_t record) const;

private:
    const Document* document_;
    std::map<const MaterialRecord*, size_t> materials_;
    /// By record: that of the node whose clips change its colour.
    std::map<size_t, size_t> colorOwners_;
};

struct PointerChannel {
    Keys keys;
    size_t width = 1;
};

/// The clip's `named` channels, by the pointers to what they change. One that glTF has no name for is a warning.
Result<std::map<std::string, PointerChannel>>
pointersOf(Output& output, const Document& document, const NodeTree& nodes, const NodeDetails& model, const Clip& clip);

} // namespace fwgl::gltf
