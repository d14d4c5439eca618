#include "scene/graph/graph.hpp"

#include "core/hash.hpp"

namespace fwgl {

Result<Slot> Graph::add(Kind kind) {
    Slot slot = firstFree_;
    uint32_t generation = generation::first;
    if (slot) {
        firstFree_ = nodes[slot].next;
        generation = transforms[slot].generation & ~generation::vacant;
    } else {
        slot = std::max<Slot>(static_cast<Slot>(transforms.size()), 1);
        // The transforms grow last: their count says which slots exist.
        const size_t size = slot + 1;
        const bool fits = slot < Handle::lastSlot && spaceOf.resize(size) && nodes.resize(size) &&
                          authored.grow(size) && shapes.grow(size) && transforms.resize(size);
        if (!fits) return outOfMemory();
    }
    transforms[slot] = {.generation = generation};
    nodes[slot] = {.kind = kind};
    authored[slot] = {};
    shapes[slot] = {};
    ++count_;
    return slot;
}

void Graph::remove(Slot slot) {
    removeShear(slot);
    if (generation::vacate(transforms[slot].generation)) nodes[slot].next = std::exchange(firstFree_, slot);
    --count_;
}

uint32_t Graph::findShear(Slot slot) const {
    return shearIndex_.find(hashValue(slot), [&](uint32_t number) { return shears_[number - 1].node == slot; });
}

/// Swaps the last shear into the gap.
void Graph::removeShear(Slot slot) {
    if (!transforms[slot].has(Transform::isSheared)) return;
    transforms[slot].set(Transform::isSheared, false);
    const uint32_t number = findShear(slot);
    shearIndex_.remove(hashValue(slot), number);
    shears_[number - 1] = shears_.back();
    shearIndex_.renumber(hashValue(shears_.back().node), static_cast<uint32_t>(shears_.size()), number);
    shears_.truncate(shears_.size() - 1);
}

Status Graph::setShear(Slot slot, const dmat3* shear) {
    if (!shear) {
        removeShear(slot);
        return {};
    }
    // Copied first: `shear` may point into `shears_`, which growing would move.
    const Shear entry{slot, *shear};
    if (!transforms[slot].has(Transform::isSheared)) {
        const auto number = static_cast<uint32_t>(shears_.size() + 1);
        if (!shears_.reserve(number) || !shearIndex_.add(hashValue(slot), number)) return outOfMemory();
        shears_.pushReserved(entry);
        transforms[slot].set(Transform::isSheared, true);
    }
    shears_[findShear(slot) - 1] = entry;
    return {};
}

void Graph::append(Slot parent, Slot child) {
    ++revision;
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
    ++revision;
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
