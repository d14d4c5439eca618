#include "render/pipeline/draw_groups.hpp"

#include "render/pipeline/physical_materials.hpp"
#include "render/view/custom_shaders.hpp"

namespace fwgl {
namespace {

constexpr size_t maxSharedVertices = 4096;
/// Fewer draws than this are quicker one by one.
constexpr uint32_t minMultiDraws = 4;

bool canJoin(const World& world, const Pass& pass, const Draw& a, const Draw& b) {
    const BatchKey& first = pass.keyOf(a);
    BatchKey second = pass.keyOf(b);
    const Handle mesh = std::exchange(second.mesh, first.mesh);
    return !b.refreshesBackdrop && a.order == b.order && a.run == b.run && a.space == b.space && first == second &&
           sharesBuffers(world.meshes[first.mesh.slot].data, first.drawMode) &&
           sharesBuffers(world.meshes[mesh.slot].data, first.drawMode);
}

/// Sets what may differ among a group's draws.
void summarize(const World& world, const Pass& pass, DrawGroup& group) {
    SurfaceKey& key = group.key;
    key.isMultiDraw = group.end - group.first >= minMultiDraws;
    for (uint32_t i = group.first; i < group.end; ++i) {
        const Draw& draw = pass.draws[i];
        const Batch& batch = pass.spaces[draw.space].space->batches[draw.batch];
        if (i == group.first) group.material = batch.material;
        key.hasManyMaterials = key.hasManyMaterials || batch.hasManyMaterials || batch.material != group.material;
        key.hasVertexColors = key.hasVertexColors || world.meshes[batch.key.mesh.slot].hasVertexColors;
        key.isTextureTinted = key.isTextureTinted || batch.hasTintedTextures;
        key.models |= batch.models;
    }
    const bool isPbr = key.has(ShadingModel::pbr);
    key.isMatte = !isPbr && !key.hasManyMaterials && group.material != 0 &&
                  world.assets.materialRows[group.material].specular == vec3(0);
}

/// Sets what a group's draws have in common. `key.isDepthOnly` must be set.
void describe(const World& world, const BatchKey& batch, SurfaceKey& key) {
    const MeshData& mesh = world.meshes[batch.mesh.slot].data;
    const bool isSolid = batch.drawMode == DrawMode::solid;
    key.drawMode = batch.drawMode;
    if (!isSolid) key.models = 1U << static_cast<uint32_t>(ShadingModel::unlit);
    key.isCustom = customShaderOf(world.assets, batch) != nullptr;
    key.isTextured = batch.textured;
    key.isSkinned = batch.deformed && !mesh.influences.empty();
    key.hasEightWeights = key.isSkinned && !mesh.secondInfluences.empty();
    key.isMorphed = batch.deformed && !mesh.morphs.empty();
    key.isBlended = batch.alpha == AlphaClass::blended;
    key.isMasked = batch.isMasked;
    key.isFaded = batch.isFaded;
    key.clipPlaneCount = batch.clipPlaneCount;
    key.isDisc = batch.isDisc;
    key.isDashed = batch.isDashed;
    key.receivesShadow = batch.receivesShadow;
    key.flipsVertexNormals = batch.doubleSided && batch.family == ShaderFamily::gouraud;
    if (batch.material && (key.isCustom || !key.isDepthOnly))
        addFeatures(world.assets, world.assets.materials[batch.material], mesh, key);
    key.hasSecondUvs = !mesh.secondUvs.empty() && batch.drawMode != DrawMode::wideLines;
}

TextureAlpha alphaOf(const Assets& assets, Slot image) {
    if (!image || !assets.images[image].isCompressed) return TextureAlpha::premultiplied;
    return assets.images[image].alpha == AlphaClass::opaque ? TextureAlpha::ignored : TextureAlpha::straight;
}

} // namespace

bool hasOnlyBasicAttributes(const MeshData& mesh) {
    return mesh.secondUvs.empty() && mesh.tangents.empty() && mesh.influences.empty() && mesh.morphs.empty();
}

bool drawsEdges(const MeshData& mesh, DrawMode mode) {
    return mode == DrawMode::wideLines || (mode == DrawMode::hairlines && mesh.topology == Topology::triangles);
}

bool sharesBuffers(const MeshData& mesh, DrawMode mode) {
    return !drawsEdges(mesh, mode) && hasOnlyBasicAttributes(mesh) && !mesh.isDynamic() &&
           std::max(mesh.vertices.size(), mesh.indices.size() / 6) <= maxSharedVertices;
}

bool DrawGroups::update(const World& world, const Pass& pass, bool isDepthOnly, bool keepsAll) {
    if (pass_ == &pass && updated_ > std::max(pass.listed, world.assets.latest())) return true;
    pass_ = nullptr;
    groups_.clear();
    opaqueCount_ = 0;
    for (uint32_t first = 0, end = 0; first < pass.draws.size(); first = end) {
        ++end;
        while (end < pass.draws.size() && canJoin(world, pass, pass.draws[first], pass.draws[end])) ++end;
        const BatchKey& batch = pass.keyOf(pass.draws[first]);
        if (isDepthOnly && !keepsAll && !batch.castsShadow) continue;
        if (batch.drawMode == DrawMode::label && !world.labels) continue;
        if (!add(world, pass, {.first = first, .end = end, .key = {.isDepthOnly = isDepthOnly}})) return false;
        if (batch.alpha != AlphaClass::blended && !isGlass(world.assets, batch) && !batch.onTop)
            opaqueCount_ = groups_.size();
    }
    pass_ = &pass;
    updated_ = nextStamp();
    return true;
}

bool DrawGroups::add(const World& world, const Pass& pass, DrawGroup group) {
    const Assets& assets = world.assets;
    const BatchKey& batch = pass.keyOf(pass.draws[group.first]);
    SurfaceKey& key = group.key;
    summarize(world, pass, group);
    describe(world, batch, key);
    if (key.isDepthOnly && !key.isCustom && batch.alpha == AlphaClass::opaque) {
        key = {.clipPlaneCount = key.clipPlaneCount,
               .isDepthOnly = true,
               .isMultiDraw = key.isMultiDraw,
               .isSkinned = key.isSkinned,
               .isMorphed = key.isMorphed,
               .hasEightWeights = key.hasEightWeights};
        return groups_.push(group);
    }

    key.isOneFace = batch.material != 0 && Material::hasAny(assets.materials[batch.material].faces());
    const bool isTextured = key.isTextured;
    for (uint32_t face = 0; face < (key.isOneFace ? faceCount : 1); ++face) {
        const Slot own = key.isOneFace ? assets.materials[batch.material].faces()[face] : 0;
        group.texture = own ? BaseTexture{assets.imageOf(own), assets.textures[own], own, face}
                            : BaseTexture{batch.image, batch.sampling, 0, face};
        key.isTextured = isTextured || own != 0;
        key.isTextureEncoded = key.has(ShadingModel::pbr) && staysEncoded(assets, group.texture.image);
        key.textureAlpha = alphaOf(assets, group.texture.image);
        if (!groups_.push(group)) return false;
    }
    return true;
}

} // namespace fwgl
