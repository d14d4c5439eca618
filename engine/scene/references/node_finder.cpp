#include "scene/references/node_finder.hpp"

#include "core/hash.hpp"
#include "scene/graph/nodes.hpp"

namespace fwgl {
namespace {

/// Building the index costs about as much as this many traversals.
constexpr size_t traversalsPerIndex = 8;

uint64_t keyOf(std::string_view id, uint32_t position) {
    return (uint64_t{static_cast<uint32_t>(hashText(id))} << 32) | position;
}

/// 0 unless it is all digits.
uint32_t numberIn(std::string_view text) {
    uint32_t number = 0;
    for (const char c : text) {
        if (!isDigit(c) || number > Handle::lastSlot) return 0;
        number = (number * 10) + static_cast<uint32_t>(c - '0');
    }
    return number;
}

} // namespace

Result<NodeFinder> NodeFinder::ofParts(const World& world, Slot model, Slot firstPart) {
    NodeFinder finder(world, model);
    finder.countsRoot_ = false;
    if (!finder.buildIndex(firstPart)) return outOfMemory();
    return finder;
}

uint32_t NodeFinder::positionOf(Slot node) const {
    return positions_.find(hashValue(node), [&](uint32_t number) { return entries_[number - 1].node == node; }) - 1;
}

bool NodeFinder::buildIndex(Slot firstChild) {
    const Graph& graph = world_->graph;
    const auto add = [&](Slot node) {
        const auto position = static_cast<uint32_t>(entries_.size());
        const std::string_view id = nameOf(*world_, node);
        return entries_.push({node, position + 1}) && positions_.add(hashValue(node), position + 1) &&
               (id.empty() || byId_.push(keyOf(id, position)));
    };
    bool fits = add(root_);
    for (Slot child = firstChild; child; child = graph.nodes[child].next) {
        for (Traversal walk(graph, child); walk && fits; walk.step()) fits = add(walk.node());
    }
    if (!fits) {
        *this = {*world_, root_};
        return false;
    }
    for (size_t i = entries_.size(); i-- > 1;) {
        uint32_t& end = entries_[positionOf(graph.nodes[entries_[i].node].parent)].end;
        end = std::max(end, entries_[i].end);
    }
    // A heap sort is a fraction of std::sort's code.
    std::ranges::make_heap(byId_);
    std::ranges::sort_heap(byId_);
    return true;
}

template <class Visit>
Slot NodeFinder::search(Slot top, std::string_view id, Visit visit) {
    const Graph& graph = world_->graph;
    const auto matches = [&](Slot node) {
        // The index may list nodes that have been deleted since, which have no parent.
        const bool counts = node != root_ ? graph.nodes[node].parent && !graph.nodes[node].isDerived
                                          : countsRoot_ && world_->kindOf(node) != Kind::scene;
        return counts && (id.empty() || nameOf(*world_, node) == id) && visit(node);
    };
    // If there is no memory for the index, it keeps traversing.
    if (entries_.empty() && visited_ > graph.count() * traversalsPerIndex)
        std::ignore = buildIndex(graph.nodes[root_].firstChild);
    if (entries_.empty()) {
        for (Traversal walk(graph, top); walk; walk.step(), ++visited_) {
            if (matches(walk.node())) return walk.node();
        }
        return 0;
    }
    const uint32_t first = positionOf(top);
    const uint32_t end = entries_[first].end;
    for (uint32_t at = first; id.empty() && at < end; ++at) {
        if (matches(entries_[at].node)) return entries_[at].node;
    }
    const uint64_t* last = std::ranges::lower_bound(byId_, keyOf(id, end));
    for (const uint64_t* key = std::ranges::lower_bound(byId_, keyOf(id, first)); !id.empty() && key != last; ++key) {
        if (const Slot node = entries_[static_cast<uint32_t>(*key)].node; matches(node)) return node;
    }
    return 0;
}

bool NodeFinder::isOfKind(const ReferenceType& type, Slot node) const {
    return !type.kind || world_->kindOf(node) == *type.kind;
}

bool NodeFinder::isPreferred(const ReferenceType& type, Slot node) const {
    const auto isWanted = [&](const Component& each) { return each.is(type.component); };
    return type.component.empty() || std::ranges::any_of(world_->components.of(node), isWanted);
}

Slot NodeFinder::findById(const ReferenceType& type, Slot owner, std::string_view id, bool onlyPreferred) {
    const auto fits = [&](Slot node) {
        return isOfKind(type, node) && (type.component.empty() || node != owner) &&
               (!onlyPreferred || isPreferred(type, node));
    };
    for (Slot top = type.scope >= ReferenceScope::scene ? root_ : owner;; top = world_->graph.nodes[top].parent) {
        if (type.scope != ReferenceScope::above) {
            if (const Slot found = search(top, id, fits)) return found;
        } else if (nameOf(*world_, top) == id && fits(top)) {
            return top;
        }
        if (top == root_ || type.scope == ReferenceScope::inside) return 0;
    }
}

Slot NodeFinder::find(const ReferenceType& type, Slot owner, std::string_view text) {
    if (text.empty()) return 0;
    if (const Slot node = findById(type, owner, text, true)) return node;
    if (const Slot node = type.component.empty() ? 0 : findById(type, owner, text, false)) return node;
    const size_t hashSign = text.rfind('#');
    uint32_t left = hashSign == std::string_view::npos ? 0 : numberIn(text.substr(hashSign + 1));
    if (left == 0) return 0;
    return search(root_, text.substr(0, hashSign), [&](Slot node) { return isOfKind(type, node) && --left == 0; });
}

Status NodeFinder::findEvery(const ReferenceType& type, std::string_view id, Buffer<Slot>& nodes) {
    const Slot unlisted = search(root_, id, [&](Slot node) { return isOfKind(type, node) && !nodes.push(node); });
    return unlisted ? outOfMemory() : Status();
}

uint32_t NodeFinder::countOf(std::string_view id) {
    uint32_t count = 0;
    if (!id.empty()) search(root_, id, [&](Slot) { return ++count == 2; });
    return count;
}

bool NodeFinder::hasOutside(std::string_view id, Slot top) {
    return search(root_, id, [&](Slot node) { return !world_->graph.isWithin(node, top); }) != 0;
}

std::string NodeFinder::format(const ReferenceType& type, Slot owner, Slot node) {
    const std::string_view own = nameOf(*world_, node);
    const std::string_view id = type.canHold(own) ? own : "";
    if (type.scope == ReferenceScope::every ? countOf(id) == 1 : find(type, owner, id) == node) return std::string(id);
    uint32_t number = 0;
    search(root_, id, [&](Slot each) {
        number += isOfKind(type, each) ? 1U : 0U;
        return each == node;
    });
    std::string text = concat({id, "#", number});
    // A literal id takes precedence over a number, so zeros are added until no node has this text as its id.
    while (countOf(text) > 0) text.insert(id.size() + 1, "0");
    return text;
}

Slot findReferenced(const World& world, const ReferenceType& type, Slot owner, std::string_view text) {
    return NodeFinder(world, world.graph.rootOf(owner)).find(type, owner, text);
}

} // namespace fwgl
