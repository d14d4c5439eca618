#include "render/labels/layout.hpp"

#include "core/memory.hpp"
#include "render/labels/glyphs.hpp"
#include "scene/spaces/layout.hpp"

namespace fwgl::labels {
namespace {

/// Less garbage than this is not worth a collection.
constexpr uint32_t sparePlacements = 4096;
constexpr uint32_t spareRows = atlasSide;
constexpr uint32_t spareRemovals = 256;
/// Shaders get the numbers of placements as floats.
constexpr size_t maxPlacements = 1 << 24;

template <class Visit>
void forEachStyle(World& world, Visit visit) {
    for (Slot slot = 1; slot < world.drawStyles.endSlot(); ++slot) {
        if (world.drawStyles.isUsed(slot)) visit(world.drawStyles[slot]);
    }
}

bool compactPlacements(World& world, LabelStore& store) {
    size_t total = 0;
    forEachStyle(world, [&](const DrawStyle& style) { total += style.layout.count; });
    // Clones share their placements until they are compacted.
    if (total >= store.placementCount) return true;
    TrackedBuffer<Placement> kept;
    if (!kept.grow(total)) return false;
    store.placementCount = 0;
    forEachStyle(world, [&](DrawStyle& style) {
        const uint32_t first = std::exchange(style.layout.first, store.placementCount);
        for (uint32_t i = 0; i < style.layout.count; ++i) kept.set(store.placementCount++, store.placements[first + i]);
    });
    store.placements = std::move(kept);
    return true;
}

Result<bool> freeUnusedGlyphs(LabelStore& store) {
    Buffer<bool> isUsed;
    if (!isUsed.resize(store.quadCount)) return outOfMemory();
    float area = 0;
    for (uint32_t i = 0; i < store.placementCount; ++i) {
        const auto number = static_cast<size_t>(store.placements[i].quad);
        const GlyphQuad& quad = store.quads[number];
        if (!std::exchange(isUsed[number], true)) area += quad.size.x * quad.size.y * quad.planes;
    }
    if (area * 1.5F > static_cast<float>(store.atlas.rowCount * atlasSide)) return false;
    FWGL_TRY(repackAtlas(store, isUsed));
    return true;
}

} // namespace

Result<LabelStore*> storeOf(World& world) {
    if (!world.labels) {
        if (!ensureReserve()) return outOfMemory();
        world.labels = std::make_shared<LabelStore>();
    }
    return world.labels.get();
}

Slot nextPending(World& world, Slot after) {
    for (Slot slot = after + 1; world.hasPendingLabels && slot < world.drawStyles.endSlot(); ++slot) {
        if (world.drawStyles.isUsed(slot) && world.drawStyles[slot].layout.aspect == 0 &&
            !world.drawStyles[slot].text.empty())
            return slot;
    }
    world.hasPendingLabels = false;
    return 0;
}

Status setLayout(World& world, DrawStyle& label, std::span<const Placement> placements, float width) {
    FWGL_LET(store, storeOf(world));
    const size_t end = store->placementCount + placements.size();
    if (end > maxPlacements || !store->placements.grow(end)) return outOfMemory();
    const float scale = 1 / static_cast<float>(std::ranges::count(label.text, '\n') + 1);
    label.layout = {store->placementCount, static_cast<uint32_t>(placements.size()), width * scale};
    for (const Placement& each : placements)
        store->placements.set(store->placementCount++, {each.pen, scale, each.quad});
    markInstanceDirty(world, label.node);
    return {};
}

void forgetLayouts(World& world) {
    forEachStyle(world, [](DrawStyle& style) { style.layout = {}; });
    world.hasPendingLabels = true;
}

Result<bool> collectGarbage(World& world, bool freesGlyphs) {
    if (!world.labels) return false;
    LabelStore& store = *world.labels;
    const bool isDue = store.placementCount > (store.keptPlacements * 2) + sparePlacements ||
                       store.atlas.rowCount > store.keptRows + (store.keptRows / 2) + spareRows ||
                       world.drawStyles.removals() - store.removals > world.drawStyles.count() + spareRemovals;
    if (!isDue) return false;
    if (!compactPlacements(world, store)) return outOfMemory();
    FWGL_LET(hasFreed, freesGlyphs && store.atlas.rowCount > spareRows ? freeUnusedGlyphs(store) : Result<bool>(false));
    store.keptPlacements = store.placementCount;
    store.keptRows = store.atlas.rowCount;
    store.removals = world.drawStyles.removals();
    return hasFreed;
}

} // namespace fwgl::labels
