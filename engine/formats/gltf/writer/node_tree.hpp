// The nodes of a GLB that is being written.
#pragma once

#include "formats/gltf/writer/animated_assets.hpp"
#include "formats/gltf/writer/writer.hpp"

namespace fwgl::gltf {

/// The glTF objects that one record became.
struct WrittenNode {
    /// Node indices: the node with its translation and rotation, the node with its scale, and the node with its mesh.
    size_t moved = 0;
    size_t scaled = 0;
    std::optional<size_t> mesh;
    /// The innermost node of its transform, which gets its children.
    std::optional<size_t> innermost;

    size_t material = 0;
    std::optional<size_t> camera;
    std::optional<size_t> light;
    double lightScale = 1; ///< glTF's intensity for each unit of the engine's.
};

class NodeTree {
public:
    explicit NodeTree(const Document& document) : written(document.nodes.size()), animated(document) {}

    /// Returns the new node's index.
    size_t add(std::optional<size_t> parent) {
        const size_t index = nodes_.size();
        const size_t top = parent ? nodes_[*parent].top : index;
        (parent ? nodes_[*parent].children : roots_).add(concat({index}));
        nodes_.push_back({.top = top});
        return index;
    }
    json::Object& operator[](size_t index) { return nodes_[index].members; }
    json::Object& extensionsOf(size_t index) { return nodes_[index].extensions; }

    /// A skin's joints must all be under one node.
    void keepTogether(size_t a, size_t b) { needsOneRoot_ |= nodes_[a].top != nodes_[b].top; }

    void writeTo(GlbBuilder& output) {
        for (Node& node : nodes_)
            output.add("nodes", node.members.add("children", node.children).add("extensions", node.extensions));
        json::Array root;
        if (needsOneRoot_) root.add(concat({output.add("nodes", json::Object().add("children", roots_))}));
        output.add(
            "scenes",
            json::Object().add("nodes", needsOneRoot_ ? root : roots_).add("extensions", output.metadata.ofScene));
    }

    /// By record.
    std::vector<WrittenNode> written;
    AnimatedAssets animated;

private:
    struct Node {
        json::Object members;
        json::Object extensions;
        json::Array children;
        size_t top = 0;
    };

    std::vector<Node> nodes_;
    json::Array roots_;
    bool needsOneRoot_ = false;
};

/// Writes the document's skins and clips, and gives its meshes' nodes their skins and weights.
Status writeRigs(GlbBuilder& output, const Document& document, NodeTree& nodes);

} // namespace fwgl::gltf
