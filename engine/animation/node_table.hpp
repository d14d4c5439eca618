#pragma once

#include "core/sparse_map.hpp"
#include "scene/graph/graph.hpp"

namespace fwgl::animation {

/// Animation's data for some nodes, which are marked `hasAnimation`. `T` must have a `node` member.
template <class T>
class NodeTable : public SparseMap<T> {
public:
    Result<T*> attachTo(Graph& graph, Slot node) {
        FWGL_LET(item, this->findOrAdd(node));
        item->node = node;
        graph.nodes[node].hasAnimation = true;
        return item;
    }
};

} // namespace fwgl::animation
