#include "scene/components/node_styles.hpp"

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "core/numbers.hpp"
#include "scene/spaces/layout.hpp"

namespace fwgl {
namespace {

constexpr std::string_view defaultLayer = "default";

InheritedStyle combine(const InheritedStyle& outer, const InheritedStyle& inner) {
    return {outer.opacity * inner.opacity, inner.layers ? inner.layers : outer.layers,
            inner.clipper ? inner.clipper : outer.clipper,
            static_cast<uint8_t>(std::min<size_t>(outer.clipPlaneCount + inner.clipPlaneCount, maxClipPlanes)),
            outer.onTop || inner.onTop};
}

} // namespace

Result<Slot> LayerLists::acquire(std::string_view names) {
    if (names == defaultLayer) return Slot{0};
    Slot list = index_.find(hashText(names), [&](Slot slot) { return lists_[slot].names == names; });
    if (!list) {
        FWGL_LET(added, lists_.add());
        if (!index_.add(hashText(names), added)) {
            lists_.remove(added);
            return outOfMemory();
        }
        lists_[list = added].names = names;
    }
    retain(list);
    return list;
}

void LayerLists::retain(Slot list) {
    if (list) ++lists_[list].users;
}

void LayerLists::release(Slot list) {
    if (!list || --lists_[list].users > 0) return;
    index_.remove(hashText(lists_[list].names), list);
    lists_.remove(list);
}

std::string_view LayerLists::namesOf(Slot list) const { return list ? lists_[list].names : defaultLayer; }

bool LayerLists::overlap(Slot a, Slot b) const {
    for (std::string_view ours = namesOf(a); !ours.empty();) {
        const std::string_view name = takeWord(ours);
        for (std::string_view theirs = namesOf(b); !theirs.empty();) {
            if (takeWord(theirs) == name) return true;
        }
    }
    return false;
}

const NodeStyle& styleOf(const World& world, Slot node) {
    static const NodeStyle plain;
    const NodeStyle* style = world.styles.find(node);
    return style ? *style : plain;
}

Result<NodeStyle*> editStyle(World& world, Slot node, bool isInherited) {
    for (Traversal walk(world.graph, node); walk; walk.step()) {
        markInstanceDirty(world, walk.node());
        if (!isInherited || !world.graph.spaceOf[walk.node()]) walk.skipChildren();
    }
    return world.styles.findOrAdd(node);
}

Status copyStyle(World& world, Slot from, Slot to) {
    if (!world.styles.has(from)) return {};
    FWGL_LET(style, world.styles.findOrAdd(to));
    *style = styleOf(world, from);
    world.layerLists.retain(style->layers);
    return {};
}

void removeStyle(World& world, Slot node) {
    if (!world.styles.has(node)) return;
    world.layerLists.release(styleOf(world, node).layers);
    world.styles.remove(node);
}

Status setLayers(World& world, Slot node, std::string_view names) {
    std::string tidy;
    for (auto name = takeWord(names); !name.empty(); name = takeWord(names))
        tidy += concat({tidy.empty() ? "" : " ", name});
    FWGL_LET(style, editStyle(world, node, true));
    FWGL_LET(list, world.layerLists.acquire(tidy));
    world.layerLists.release(std::exchange(style->layers, list));
    return {};
}

Status setClipPlanes(World& world, Slot node, std::string_view text) {
    Buffer<double> numbers;
    FWGL_TRY(parseNumbers(text, false, numbers).within({"clipPlanes"}));
    const size_t count = numbers.size() / 6;
    if (numbers.size() % 6 != 0)
        return invalid({"clipPlanes takes a point and a normal for each plane, but has ", numbers.size(), " numbers."});
    if (count > maxClipPlanesOfNode)
        return fail(ErrorCode::limitExceeded,
                    {"A node has up to ", maxClipPlanesOfNode, " clipPlanes, not ", count, "."});
    if (!ensureReserve()) return outOfMemory();
    std::vector<ClipPlane> planes(count);
    std::string tidy;
    for (size_t i = 0; i < numbers.size(); ++i) {
        ClipPlane& plane = planes[i / 6];
        (i % 6 < 3 ? plane.point : plane.normal)[static_cast<int>(i % 3)] = numbers[i];
        if (i % 6 == 5 && plane.normal == dvec3(0))
            return invalid({"A clipping plane's normal must have a direction, so it cannot be (0, 0, 0)."});
        if (i > 0) tidy += i % 6 == 0 ? "; " : " ";
        tidy += formatNumber(numbers[i]);
    }
    // Rows hold only the number of planes, so dragging one through a large model updates none of them.
    FWGL_LET(style, editStyle(world, node, count != styleOf(world, node).clipPlanes.size()));
    style->clipPlanes = std::move(planes);
    style->clipText = std::move(tidy);
    world.assets.clipPlanesChanged = nextStamp();
    return {};
}

InheritedStyle inherit(const World& world, InheritedStyle above, Slot node) {
    const NodeStyle* style = world.styles.find(node);
    if (!style) return above;
    // A camera's layers are those that it sees.
    return combine(above, {static_cast<float>(style->opacity), world.kindOf(node) == Kind::camera ? 0 : style->layers,
                           style->clipPlanes.empty() ? 0 : node, static_cast<uint8_t>(style->clipPlanes.size()),
                           style->onTop});
}

InheritedStyle inheritedStyleOf(const World& world, Slot node) {
    InheritedStyle below;
    for (; node; node = world.graph.nodes[node].parent) below = combine(inherit(world, {}, node), below);
    return below;
}

} // namespace fwgl
