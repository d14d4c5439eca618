#include "formats/xml/writer/variants.hpp"

#include "formats/document/variants.hpp"

namespace fwgl {
namespace {

bool hasOwnVariants(World& world, Slot node) {
    const ModelExtras* extras = extrasOf(world, node);
    return extras != nullptr && !extras->variants.empty();
}

bool hasVariant(World& world, Slot model, std::string_view name) {
    return name.empty() || std::ranges::count(variantsOf(world, model), name) > 0;
}

bool isSameTexture(const Assets& assets, Slot a, Slot b) {
    if (!a || !b) return a == b;
    const TextureSettings& settings = assets.textures[a];
    return assets.textures[a].origin == assets.textures[b].origin && settings == assets.textures[b];
}

bool isSameMaterial(const Assets& assets, Slot a, Slot b) {
    if (!a || !b) return a == b;
    const MaterialProperties& properties = assets.materials[a];
    return properties == assets.materials[b] &&
           std::ranges::equal(assets.materials[a].maps, assets.materials[b].maps,
                              [&](Slot first, Slot second) { return isSameTexture(assets, first, second); });
}

/// An <override> can only change what a part shows.
bool hasHiddenEdits(World& world, const ModelExtras& edited, const ModelExtras& original,
                    std::span<const WrittenPart> parts) {
    const Assets& assets = world.assets;
    const auto isShown = [&](Slot Shape::* asset, Slot slot) {
        return std::ranges::any_of(parts, [&](const WrittenPart& part) {
            return part.node != 0 && world.graph.shapes[part.node].*asset == slot;
        });
    };
    const auto isSaved = [&](const Appearance& own, const Appearance& inFile) {
        return (isSameMaterial(assets, own.material, inFile.material) || isShown(&Shape::material, own.material)) &&
               (isSameTexture(assets, own.texture, inFile.texture) || isShown(&Shape::texture, own.texture));
    };
    return !std::ranges::all_of(edited.appearances, [&](const auto& entry) {
        return std::ranges::equal(entry.second, original.appearancesOf(entry.first), isSaved);
    });
}

/// An attribute that changes nothing stays as it was typed, unless it would now choose another variant.
void writeVariant(WriteContext& context, markup::Element& element, Slot model, bool isNeeded) {
    const std::string_view chosen = chosenVariant(*context.world, model);
    const auto existing = element.value("variant");
    if (isNeeded) context.file.set(element, "variant", chosen);
    else if (existing && *existing != chosen && hasVariant(*context.world, model, *existing)) element.remove("variant");
}

} // namespace

std::string variantKeyOf(World& world, std::span<const WrittenPart> parts) {
    std::string key;
    for (size_t part = 0; part < parts.size(); ++part) {
        const Slot node = parts[part].node;
        if (hasOwnVariants(world, node))
            key += concat({part, " ", world.model(node).extras->numberOf(world.model(node).variant), " "});
    }
    return key;
}

Result<std::vector<uint32_t>> matchVariants(World& world, std::span<const Slot> originals,
                                            std::span<const WrittenPart> parts) {
    std::vector<uint32_t> changed;
    for (uint32_t part = 0; part < parts.size(); ++part) {
        const Slot node = parts[part].node;
        if (part > 0 && !hasOwnVariants(world, node)) continue;
        const std::string_view wanted = chosenVariant(world, node);
        if (wanted == chosenVariant(world, originals[part]) || !hasVariant(world, originals[part], wanted)) continue;
        FWGL_TRY(chooseVariant(world, originals[part], wanted));
        changed.push_back(part);
    }
    return changed;
}

void writeVariants(WriteContext& context, markup::Element& model, std::span<const Slot> originals,
                   std::span<const WrittenPart> parts, std::span<const uint32_t> changed) {
    World& world = *context.world;
    for (uint32_t part = 0; part < parts.size(); ++part) {
        const Slot node = parts[part].node;
        if (!node || world.kindOf(node) != Kind::model) continue;
        writeVariant(context, part > 0 ? *parts[part].element : model, node, std::ranges::binary_search(changed, part));
        if (hasOwnVariants(world, node) && hasOwnVariants(world, originals[part]) &&
            hasHiddenEdits(world, *extrasOf(world, node), *extrasOf(world, originals[part]), parts)) {
            context.warnings->add(ErrorCode::notSaved,
                                  {"XML holds changes only to the variant that a model shows, so those to the other ",
                                   "variants of ", quoted(world.model(node).source), " are left out."});
        }
    }
}

void warnOfLostExtras(WriteContext& context, Slot model) {
    const ModelExtras* extras = extrasOf(*context.world, model);
    if (!extras) return;
    const auto warn = [&](const char* what) {
        context.warnings->add(ErrorCode::notSaved, {"A model with no file of its own is written without its ", what,
                                                    ". A .fwgl archive or a GLB would have them."});
    };
    if (!extras->variants.empty()) warn("other variants");
    if (!extras->ownMetadata.empty() || !extras->metadata.empty()) warn("XMP packets");
}

} // namespace fwgl
