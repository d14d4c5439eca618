// Updates the instance data and batches of dirty rows from their nodes' shapes.
#include "core/color_space.hpp"
#include "core/hash.hpp"
#include "scene/components/shapes.hpp"
#include "scene/spaces/row_math.hpp"
#include "scene/spaces/update.hpp"

namespace fwgl {
namespace {

ShaderFamily familyOf(ShadingModel model) {
    if (model == ShadingModel::pbr) return ShaderFamily::pbr;
    if (model == ShadingModel::flat || model == ShadingModel::toon) return ShaderFamily::stylised;
    return model == ShadingModel::gouraud ? ShaderFamily::gouraud : ShaderFamily::classic;
}

/// As a blended surface does, glass casts a shadow only if it stops at least half of the light.
bool letsLightThrough(const Material& material) {
    if (material.model == ShadingModel::shadow) return true;
    return material.isGlass() && material.transmission > 0.5 && !material.map(MaterialMap::transmission) &&
           (material.metallic < 0.5 || material.map(MaterialMap::metallicRoughness));
}

double lineWidthOf(const World& world, Slot node, const DrawStyle* style) {
    if (isProcedural(world.kindOf(node))) return world.procedurals[world.dataSlotOf(node)].lineWidth;
    return style ? style->lineWidth : 1;
}

void chooseDrawMode(const World& world, Slot node, const Material& material, BatchKey& key) {
    const Kind kind = world.kindOf(node);
    const Topology topology = world.meshes[key.mesh.slot].data.topology;
    const DrawStyle* style = hasDrawStyle(kind) ? &world.drawStyles[world.dataSlotOf(node)] : nullptr;
    key.doubleSided = true;
    if (style && isBillboard(kind)) {
        key.drawMode = kind == Kind::label ? DrawMode::label : DrawMode::sprite;
        key.pixels = style->inPixels ? static_cast<float>(pixelsPerUnit) : 0;
        if (kind == Kind::label) key.mesh = world.meshes.slots().handleOf(world.labelMesh);
    } else if (topology == Topology::points) {
        key.drawMode = DrawMode::points;
        key.isDisc = style != nullptr && style->dotShape == PointShape::disc;
        key.pixels = static_cast<float>(style ? style->dotSize : DrawStyle().dotSize);
    } else if (topology == Topology::lines || material.wireframe) {
        key.pixels =
            static_cast<float>(topology == Topology::lines ? lineWidthOf(world, node, style) : material.wireframeWidth);
        key.isDashed = style != nullptr && style->dashes.y + style->dashes.w > 0;
        key.drawMode = key.pixels == 1 && !key.isDashed ? DrawMode::hairlines : DrawMode::wideLines;
    } else {
        key.castsShadow = world.graph.nodes[node].castsShadow && !letsLightThrough(material);
        key.receivesShadow = world.graph.nodes[node].receivesShadow;
        key.doubleSided = material.doubleSided;
        key.family = familyOf(material.model);
    }
}

/// The alpha class under AlphaMode::automatic or blend. `alpha` is that of the object's texture.
AlphaClass alphaWith(const Assets& assets, const Material& material, AlphaClass alpha, bool isTranslucent) {
    for (const Slot face : material.faces()) {
        if (const Slot image = assets.imageOf(face)) alpha = std::max(alpha, assets.images[image].alpha);
    }
    // A blended material with nothing transparent is drawn as opaque, which is faster and needs no sorting.
    const bool mayHaveAlpha = alpha != AlphaClass::opaque || material.map(MaterialMap::shader) != 0;
    const bool blends =
        isTranslucent || material.tint.a < 1 || (material.alphaMode == AlphaMode::blend && mayHaveAlpha);
    return blends ? AlphaClass::blended : alpha;
}

/// `key.alpha` comes in as that of the object's texture.
void chooseAlpha(const Assets& assets, const Material& material, bool fades, bool isTranslucent, BatchKey& key) {
    fades = fades || material.model == ShadingModel::shadow;
    const bool isMask = material.alphaMode == AlphaMode::mask;
    if (isMask || material.alphaMode == AlphaMode::opaque) {
        const AlphaClass solid = isMask ? AlphaClass::cutOut : AlphaClass::opaque;
        key.alpha = fades ? AlphaClass::blended : solid;
        key.isFaded = fades;
    } else {
        key.alpha = alphaWith(assets, material, key.alpha, fades || isTranslucent);
    }
    key.isMasked = isMask || key.alpha == AlphaClass::cutOut;
}

/// `fades` says whether the object's own alpha is below 1.
BatchKey batchKeyOf(const World& world, Slot node, bool mirrored, bool fades) {
    const Shape& shape = world.graph.shapes[node];
    const Material* material = shape.material ? &world.assets.materials[shape.material] : nullptr;
    BatchKey key{.mesh = world.meshes.slots().handleOf(shape.mesh),
                 .deformed = world.graph.nodes[node].isDeformed,
                 .mirrored = mirrored};
    static const Material plain;
    chooseDrawMode(world, node, material ? *material : plain, key);
    const bool isTranslucent = world.meshes[shape.mesh].hasTranslucentVertices;
    if (shape.texture && key.drawMode != DrawMode::label) {
        const Texture& texture = world.assets.textures[shape.texture];
        key.textured = true;
        key.image = texture.image;
        key.sampling = static_cast<const SamplerState&>(texture);
        if (texture.image) key.alpha = world.assets.images[texture.image].alpha;
    }
    if (key.drawMode == DrawMode::label) {
        key.alpha = AlphaClass::blended;
    } else if (material) {
        key.material = material->hasMaps() || material->isPhysical() || material->model == ShadingModel::shadow
                           ? shape.material
                           : 0;
        chooseAlpha(world.assets, *material, fades || material->opacity < 1, isTranslucent, key);
    } else {
        if (isTranslucent || fades) key.alpha = AlphaClass::blended;
        key.isMasked = key.alpha == AlphaClass::cutOut;
    }
    return key;
}

bool isUnbounded(const World& world, const BatchKey& key) {
    const ShaderCode* code = key.material ? world.assets.shaderOf(key.material) : nullptr;
    return key.drawMode >= DrawMode::wideLines || (code && code->has(ShaderStage::vertex));
}

/// Finds or adds the batch for `key`. On entry `batch` is a guess, which is tried first.
bool findBatch(const World& world, Space& space, const BatchKey& key, uint32_t& batch) {
    if (batch < space.batches.size() && space.batches[batch].key == key) return true;
    const size_t hash = hashValue(key);
    // The index counts from 1.
    uint32_t number = space.batchIndex.find(hash, [&](uint32_t n) { return space.batches[n - 1].key == key; });
    if (!number) {
        number = static_cast<uint32_t>(space.batches.size()) + 1;
        if (!space.batches.reserve(number) || !space.batchIndex.add(hash, number)) return false;
        const Box& bounds = world.meshes[key.mesh.slot].bounds;
        space.batches.pushReserved(
            {key, bounds.center(), bounds.halfSize(), static_cast<uint32_t>(hashBytes(key.state()))});
    }
    batch = number - 1;
    return true;
}

/// Batches are not reference-counted. All are rebuilt when assets change, or when unused ones may outnumber the rows.
void rebatchIfNeeded(const World& world, Space& space) {
    const bool hasManyUnused = space.batches.size() > (size_t{space.endRow} * 2) + blockRows;
    if (!hasManyUnused && space.batchRevision == world.assets.batchRevision()) return;
    space.batchRevision = world.assets.batchRevision();
    space.batches.clear();
    space.batchIndex.clear();
    space.batchesChanged = nextStamp();
    for (uint32_t at = 0; at < space.blockCount(); ++at) {
        space.dirtyInstances.setWord(at, space.dirtyInstances.word(at) | space.blocks[at].used);
    }
}

/// Notes that the batch has a row with this material. True if that changes what its shader needs.
bool addMaterial(const Assets& assets, Batch& batch, Slot material) {
    const Batch before = batch;
    if (batch.models == 0) batch.material = material;
    batch.hasManyMaterials = batch.hasManyMaterials || material != batch.material;
    batch.models |= 1U << static_cast<uint32_t>(material ? assets.materials[material].model : ShadingModel::phong);
    return batch.models != before.models || batch.hasManyMaterials != before.hasManyMaterials;
}

/// A parent's row comes before its children's, and so is up to date.
InheritedStyle updateInherited(const World& world, Space& space, uint32_t row) {
    if (space.inherited.empty()) return {};
    const auto [node, parent] = space.rows[row];
    return space.inherited[row] =
               row == 0 ? inheritedStyleOf(world, node) : inherit(world, space.inherited[parent], node);
}

/// Whether a texture takes the place of the object's colour all over.
bool hidesColor(const Assets& assets, const BatchKey& key) {
    return key.textured || (key.material && std::ranges::count(assets.materials[key.material].faces(), 0) == 0);
}

/// A dynamic mesh changes under its batch.
void followMesh(const Mesh& mesh, Space& space, Batch& batch) {
    const MeshChanges& changes = mesh.data.changes;
    if (std::exchange(batch.meshChanged, changes.latest) == changes.latest) return;
    batch.center = mesh.bounds.center();
    batch.halfSize = mesh.bounds.halfSize();
    if (changes.layout > space.batchesChanged) space.batchesChanged = nextStamp();
}

bool updateRow(const World& world, Space& space, uint32_t row, uint32_t& guess) {
    Block& block = space.blocks[row / blockRows];
    const uint64_t bit = bitOf(row);
    const bool wasDrawable = (block.drawable & bit) != 0;
    const Slot node = space.rows[row].node;
    const Shape& shape = world.graph.shapes[node];
    const InheritedStyle inherited = updateInherited(world, space, row);
    block.unbounded &= ~bit;
    const DrawStyle* label = world.kindOf(node) == Kind::label ? &world.drawStyles[world.dataSlotOf(node)] : nullptr;
    if (!shape.mesh || world.meshes[shape.mesh].data.indices.empty() || (label && label->text.empty())) {
        block.drawable &= ~bit;
        block.blended &= ~bit;
        if (wasDrawable) space.batchesChanged = nextStamp();
        return true;
    }

    const NodeStyle* style = world.styles.find(node);
    vec4 tint = style ? vec4(style->tint) : vec4(1);
    tint.a *= inherited.opacity;
    BatchKey key = batchKeyOf(world, node, (block.mirrored & bit) != 0, shape.color.a * tint.a < 1);
    key.layers = inherited.layers;
    key.clipper = inherited.clipper;
    key.clipPlaneCount = inherited.clipPlaneCount;
    key.onTop = inherited.onTop;
    if (!findBatch(world, space, key, guess)) return false;
    if (addMaterial(world.assets, space.batches[guess], shape.material) || !wasDrawable || space.batchOf[row] != guess)
        space.batchesChanged = nextStamp();
    followMesh(world.meshes[shape.mesh], space, space.batches[guess]);
    space.batchOf[row] = guess;
    block.drawable |= bit;
    if (isUnbounded(world, key)) block.unbounded |= bit;
    const bool isGlass =
        key.material && key.family == ShaderFamily::pbr && world.assets.materials[key.material].isGlass();
    block.blended =
        key.alpha == AlphaClass::blended || isGlass || key.onTop ? block.blended | bit : block.blended & ~bit;
    space.instances[row] = {shape.size, static_cast<float>(shape.material), vec4(shape.color)};
    if (label && label->layout.aspect > 0) space.instances[row].size.z = label->layout.aspect;
    vec4& color = space.instances[row].color;
    if (key.family == ShaderFamily::pbr) color = {toLinear(vec3(color)), color.a};
    const bool isTinted = vec3(tint) != vec3(1);
    if (isTinted && key.family == ShaderFamily::pbr) tint = {toLinear(vec3(tint)), tint.a};
    color *= tint;
    if (!hidesColor(world.assets, key)) return true;
    color.x = static_cast<float>(shape.texture);
    space.instances[row].packTint(tint);
    if (isTinted && !std::exchange(space.batches[guess].hasTintedTextures, true)) space.batchesChanged = nextStamp();
    return true;
}

void summarizeBlock(Space& space, uint32_t at) {
    Block& block = space.blocks[at];
    if (!block.drawable) return;
    block.batch = space.batchOf[(at * blockRows) + std::countr_zero(block.drawable)];
    vec3 extent(0);
    forEachBit(block.drawable, at * blockRows, [&](uint32_t row) {
        if (space.batchOf[row] != block.batch) block.batch = Block::mixed;
        const Batch& batch = space.batches[space.batchOf[row]];
        extent = glm::max(extent, (glm::abs(batch.center) + batch.halfSize) * space.instances[row].size);
    });
    block.maxExtent = extent;
}

} // namespace

Status updateInstances(World& world, Space& space) {
    rebatchIfNeeded(world, space);
    if ((!world.styles.empty() || !space.inherited.empty()) && !space.inherited.resize(space.rows.size()))
        return outOfMemory();
    uint32_t guess = 0;
    for (uint32_t at = space.dirtyInstances.nextWord(0); at != BitSet::none;
         at = space.dirtyInstances.nextWord(at + 1)) {
        bool fits = true;
        forEachBit(space.dirtyInstances.word(at), at * blockRows,
                   [&](uint32_t row) { fits = fits && updateRow(world, space, row, guess); });
        if (!fits) return outOfMemory();
        space.dirtyInstances.setWord(at, 0);
        space.instances.touch(at);
        summarizeBlock(space, at);
        // A block with moved rows gets its box after the sweep.
        if (!space.dirtyTransforms.word(at)) updateBox(space, at);
    }
    return {};
}

} // namespace fwgl
