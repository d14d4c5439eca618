// Writes clips that animate materials, lights and cameras, as KHR_animation_pointer.
#pragma once

#include "formats/gltf/writer/node_tree.hpp"

namespace fwgl::gltf {

/// Keeps materials from being merged if they are equal at rest, but are animated by different clips.
class MaterialGroups {
public:
    explicit MaterialGroups(const Document& document);
    /// Empty if no clip changes it.
    [[nodiscard]] std::string of(size_t record) const;

private:
    const Document* document_;
    std::map<const MaterialRecord*, size_t> materials_;
    /// By record: the record of the node whose clips animate its colour.
    std::map<size_t, size_t> colorOwners_;
};

struct PointerChannel {
    Keyframes keys;
    size_t width = 1;
};

/// The clip's `named` channels, by JSON pointer. A property that glTF lacks is a warning.
Result<std::map<std::string, PointerChannel>> pointersOf(GlbBuilder& output, const Document& document,
                                                         const NodeTree& nodes, const NodeDetails& model,
                                                         const Clip& clip);

} // namespace fwgl::gltf
