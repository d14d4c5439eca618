#pragma once

#include "core/hash.hpp"
#include "scene/graph/graph.hpp"

namespace fwgl {

/// Maps each node of a cloned subtree to its copy.
class NodeCopies {
public:
    static Result<NodeCopies> make(const Graph& graph, Slot original, Slot copy) {
        NodeCopies copies;
        for (Traversal from(graph, original), to(graph, copy); from; from.step(), to.step()) {
            if (!copies.pairs_.push({from.node(), to.node()}) ||
                !copies.index_.add(hashValue(from.node()), static_cast<uint32_t>(copies.pairs_.size())))
                return outOfMemory();
        }
        return copies;
    }

    /// 0 for a node outside what was cloned.
    [[nodiscard]] Slot of(Slot original) const {
        const uint32_t number =
            index_.find(hashValue(original), [&](uint32_t n) { return pairs_[n - 1].original == original; });
        return number ? pairs_[number - 1].copy : 0;
    }

private:
    struct Pair {
        Slot original = 0;
        Slot copy = 0;
    };
    Buffer<Pair> pairs_;
    HashIndex index_;
};

} // namespace fwgl
