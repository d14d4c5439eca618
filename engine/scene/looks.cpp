// Turns the shapes of restyled rows into looks and batches.
#include "core/hash.hpp"
#include "scene/row_math.hpp"
#include "scene/update.hpp"

namespace fwgl {
namespace {

BatchKey batchKeyOf(const World& world, const Shape& shape, bool mirrored) {
    BatchKey key{.mesh = world.meshes.slots().handleOf(shape.mesh), .mirrored = mirrored};
    bool translucent = world.meshes[shape.mesh].hasTranslucentVertices;
    if (shape.texture) {
        const Texture& texture = world.assets.textures[shape.texture];
        key.textured = true;
        key.image = texture.image;
        key.sampling = static_cast<const Sampling&>(texture);
        if (texture.image) key.alpha = world.assets.images[texture.image].alpha;
    } else {
        translucent |= shape.color.a < 1;
    }
    if (shape.material) {
        const Material& material = world.assets.materials[shape.material];
        key.doubleSided = material.doubleSided;
        translucent |= material.opacity < 1;
        // Only the textured shader can cut out.
        const bool isMasked = material.alphaMode == AlphaMode::mask && key.textured;
        if (isMasked || material.alphaMode == AlphaMode::opaque) {
            key.alpha = isMasked ? Alpha::cutOut : Alpha::opaque;
            return key;
        }
        // What is to be blended but has nothing see-through is quicker, and sorts better, as opaque.
        translucent |= material.alphaMode == AlphaMode::blend && key.alpha != Alpha::opaque;
    }
    if (translucent) key.alpha = Alpha::blended;
    return key;
}

/// Sets `batch`, which comes in as a guess.
bool findBatch(const World& world, Space& space, const BatchKey& key, uint32_t& batch) {
    if (batch < space.batches.size() && space.batches[batch].key == key) return true;
    const size_t hash = hashValue(key);
    // The index counts from 1.
    uint32_t number = space.batchIndex.find(hash, [&](uint32_t n) { return space.batches[n - 1].key == key; });
    if (!number) {
        number = static_cast<uint32_t>(space.batches.size()) + 1;
        if (!space.batches.reserve(number) || !space.batchIndex.add(hash, number)) return false;
        const Box& bounds = world.meshes[key.mesh.slot].bounds;
        space.batches.pushReserved({key, bounds.center(), bounds.halfSize()});
    }
    batch = number - 1;
    return true;
}

/// Batches are not counted by their users. They are forgotten together, once the dead may outnumber the rows.
void restyleAllIfNeeded(const World& world, Space& space) {
    const bool cluttered = space.batches.size() > (size_t{space.endRow} * 2) + blockRows;
    if (!cluttered && space.batchRevision == world.assets.batchRevision()) return;
    space.batchRevision = world.assets.batchRevision();
    space.batches.clear();
    space.batchIndex.clear();
    space.regrouped = nextStamp();
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        space.restyled.setWord(at, space.restyled.word(at) | space.blocks[at].used);
    }
}

bool restyleRow(const World& world, Space& space, uint32_t row, uint32_t& guess) {
    Block& block = space.blocks[row / blockRows];
    const uint64_t bit = bitOf(row);
    const bool wasDrawable = (block.drawable & bit) != 0;
    const Shape& shape = world.graph.shapes[space.rows[row].node];
    if (!shape.mesh) {
        block.drawable &= ~bit;
        block.blended &= ~bit;
        if (wasDrawable) space.regrouped = nextStamp();
        return true;
    }

    const BatchKey key = batchKeyOf(world, shape, (block.mirrored & bit) != 0);
    if (!findBatch(world, space, key, guess)) return false;
    if (!wasDrawable || space.batchOf[row] != guess) space.regrouped = nextStamp();
    space.batchOf[row] = guess;
    block.drawable |= bit;
    block.blended = key.alpha == Alpha::blended ? block.blended | bit : block.blended & ~bit;
    space.looks[row] = {shape.size, static_cast<float>(shape.material),
                        shape.texture ? vec4(static_cast<float>(shape.texture)) : vec4(shape.color)};
    return true;
}

void summarize(Space& space, uint32_t at) {
    Block& block = space.blocks[at];
    if (!block.drawable) return;
    block.batch = space.batchOf[(at * blockRows) + std::countr_zero(block.drawable)];
    vec3 reach(0);
    forEachBit(block.drawable, at * blockRows, [&](uint32_t row) {
        if (space.batchOf[row] != block.batch) block.batch = Block::mixed;
        const Batch& batch = space.batches[space.batchOf[row]];
        reach = glm::max(reach, (glm::abs(batch.center) + batch.halfSize) * space.looks[row].size);
    });
    block.reach = reach;
}

} // namespace

Status updateLooks(World& world, Space& space) {
    restyleAllIfNeeded(world, space);
    uint32_t guess = 0;
    for (uint32_t at = space.restyled.nextWord(0); at != BitSet::none; at = space.restyled.nextWord(at + 1)) {
        bool fits = true;
        forEachBit(space.restyled.word(at), at * blockRows,
                   [&](uint32_t row) { fits = fits && restyleRow(world, space, row, guess); });
        if (!fits) return outOfMemory();
        space.restyled.setWord(at, 0);
        space.looks.touch(at);
        summarize(space, at);
        // A block with moved rows gets its box after the sweep.
        if (!space.moved.word(at)) updateBox(space, at);
    }
    return {};
}

} // namespace fwgl
