#include "formats/document/variants.hpp"

#include "scene/components/shapes.hpp"

namespace fwgl {
namespace {

/// Calls `visit` with the model if it has variants of its own, or else with the outermost such models in its file.
void forEachOwner(World& world, Slot model, auto visit) {
    if (world.kindOf(model) != Kind::model) return;
    for (Traversal walk(world.graph, model); walk; walk.step()) {
        const Slot node = walk.node();
        if (world.kindOf(node) != Kind::model) continue;
        const Model& each = world.model(node);
        const bool isOtherFile = node != model && each.prefab;
        const bool hasVariants = each.extras && !each.extras->variants.empty();
        if (hasVariants && !isOtherFile) visit(node, world.model(node));
        if (hasVariants || isOtherFile) walk.skipChildren();
    }
}

void switchParts(World& world, Slot model, const ModelExtras& extras, size_t from, size_t to) {
    Traversal walk(world.graph, model);
    for (walk.step(); walk; walk.step()) {
        const Slot node = walk.node();
        if (world.kindOf(node) == Kind::model) walk.skipChildren();
        const std::span appearances = extras.appearancesOf(world.graph.nodes[node].origin);
        if (appearances.empty() || !hasShape(world.kindOf(node))) continue;
        Shape shape = world.graph.shapes[node];
        if (shape.material == appearances[from].material) shape.material = appearances[to].material;
        if (shape.texture == appearances[from].texture) shape.texture = appearances[to].texture;
        if (shape.color == appearances[from].color) shape.color = appearances[to].color;
        setShape(world, node, shape);
    }
}

Status unknownVariant(std::string_view name, std::span<const std::string_view> names) {
    constexpr size_t longest = 1000;
    std::string list;
    for (const std::string_view each : names) {
        if (list.size() < longest) list += concat({list.empty() ? "" : ", ", quoted(each)});
    }
    return fail(ErrorCode::unknownName, {"The model has no variant ", quoted(name), ". It has ",
                                         list.empty() ? "none" : list, list.size() < longest ? "." : " and more."});
}

bool addUnfetched(const Assets& assets, Slot texture, Buffer<Slot>& images) {
    const Slot image = assets.imageOf(texture);
    return !image || assets.stateOf(image) != ImageState::loading || !assets.images[image].file.empty() ||
           images.push(image);
}

bool addUnfetched(const Assets& assets, const Appearance& appearance, Buffer<Slot>& images) {
    const auto add = [&](Slot texture) { return addUnfetched(assets, texture, images); };
    return add(appearance.texture) &&
           (!appearance.material || std::ranges::all_of(assets.materials[appearance.material].maps, add));
}

} // namespace

std::vector<std::string_view> variantsOf(World& world, Slot model) {
    std::vector<std::string_view> names;
    forEachOwner(world, model, [&](Slot /*node*/, const Model& owner) {
        const auto before = static_cast<ptrdiff_t>(names.size());
        for (const std::string& name : owner.extras->variants) {
            if (std::count(names.begin(), names.begin() + before, name) == 0) names.emplace_back(name);
        }
    });
    return names;
}

std::string_view chosenVariant(World& world, Slot model) {
    std::string_view chosen;
    forEachOwner(world, model, [&](Slot /*node*/, const Model& owner) {
        if (chosen.empty()) chosen = owner.variant;
    });
    bool agrees = true;
    forEachOwner(world, model, [&](Slot /*node*/, const Model& owner) {
        agrees = agrees && owner.extras->numberOf(chosen) == owner.extras->numberOf(owner.variant);
    });
    return agrees ? chosen : "";
}

Status chooseVariant(World& world, Slot model, std::string_view name) {
    const std::vector<std::string_view> names = variantsOf(world, model);
    const auto found = std::ranges::find(names, name);
    if (!name.empty() && found == names.end()) return unknownVariant(name, names);
    // The argument may be a view of a string that is about to change.
    name = name.empty() ? "" : *found;
    forEachOwner(world, model, [&](Slot node, Model& owner) {
        const size_t number = owner.extras->numberOf(name);
        switchParts(world, node, *owner.extras, owner.extras->numberOf(owner.variant), number);
        owner.variant = number > 0 ? name : "";
    });
    return {};
}

Result<Buffer<Slot>> unfetchedVariantImages(World& world, Slot top) {
    Buffer<Slot> images;
    const ModelExtras* last = nullptr;
    const auto add = [&](const Appearance& each) { return addUnfetched(world.assets, each, images); };
    for (Traversal walk(world.graph, top); walk; walk.step()) {
        const ModelExtras* extras = extrasOf(world, walk.node());
        if (!extras || std::exchange(last, extras) == extras) continue;
        for (const auto& [origin, byVariant] : extras->appearances) {
            if (!std::ranges::all_of(byVariant, add)) return outOfMemory();
        }
    }
    return images;
}

} // namespace fwgl
