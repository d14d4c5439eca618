#include "scene/graph.hpp"

namespace fwgl {

Result<Slot> Graph::add(Kind kind) {
    Slot slot = firstFree_;
    uint32_t generation = generation::first;
    if (slot) {
        firstFree_ = nodes[slot].next;
        generation = poses[slot].generation & ~generation::vacant;
    } else {
        slot = std::max<Slot>(static_cast<Slot>(poses.size()), 1);
        // The poses come last: their count says which slots exist.
        const size_t size = slot + 1;
        const bool fits = slot < Handle::lastSlot && spaceOf.resize(size) && nodes.resize(size) &&
                          authored.resize(size) && shapes.resize(size) && poses.resize(size);
        if (!fits) return outOfMemory();
    }
    poses[slot] = {.generation = generation};
    nodes[slot] = {.kind = kind};
    authored[slot] = {};
    shapes[slot] = {};
    ++count_;
    return slot;
}

void Graph::remove(Slot slot) {
    if (poses[slot].has(Pose::isSheared)) shears.erase(slot);
    if (generation::vacate(poses[slot].generation)) nodes[slot].next = std::exchange(firstFree_, slot);
    --count_;
}

void Graph::append(Slot parent, Slot child) {
    Node& node = nodes[child];
    node.parent = parent;
    if (const Slot first = nodes[parent].firstChild) {
        node.previous = std::exchange(nodes[first].previous, child);
        nodes[node.previous].next = child;
    } else {
        nodes[parent].firstChild = node.previous = child;
    }
}

void Graph::unlink(Slot child) {
    Node& node = nodes[child];
    if (!node.parent) return;
    Slot& first = nodes[node.parent].firstChild;
    nodes[node.next ? node.next : first].previous = node.previous;
    (first == child ? first : nodes[node.previous].next) = node.next;
    node.parent = node.next = node.previous = 0;
}

Slot Graph::rootOf(Slot slot) const {
    while (nodes[slot].parent) slot = nodes[slot].parent;
    return slot;
}

bool Graph::isWithin(Slot slot, Slot top) const {
    // Building a deep chain asks this of a leaf at every step, and must not climb the chain each time.
    if (!nodes[top].firstChild) return slot == top;
    while (slot && slot != top) slot = nodes[slot].parent;
    return slot != 0;
}

} // namespace fwgl
