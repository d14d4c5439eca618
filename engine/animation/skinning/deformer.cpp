#include "animation/skinning/deformer.hpp"

#include "core/memory.hpp"
#include "scene/spaces/layout.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl::animation {
namespace {

/// Drops invalid weights and normalises the rest. Model readers do so too, but an archive may hold anything.
std::array<Influence, 2> normalizedInfluences(const MeshData& mesh, size_t vertex) {
    std::array sets = {mesh.influences[vertex],
                       mesh.secondInfluences.empty() ? Influence() : mesh.secondInfluences[vertex]};
    float sum = 0;
    for (Influence& set : sets) {
        for (int k = 0; k < 4; ++k) {
            if (set.weights[k] > 0 && isUsable(set.weights[k])) continue;
            set.weights[k] = 0;
            set.joints[static_cast<size_t>(k)] = 0;
        }
        sum += glm::dot(set.weights, vec4(1));
    }
    if (sum <= 1e-30F) sets[0].weights.x = sum = 1;
    for (Influence& set : sets) set.weights /= sum;
    return sets;
}

bool addInfluences(const MeshData& mesh, vec4* texels, DeformableMesh& table) {
    Buffer<Box> boxes;
    for (size_t i = 0; i < mesh.influences.size(); ++i) {
        const std::array sets = normalizedInfluences(mesh, i);
        for (size_t section = 0; section < table.firstMorphSection; ++section) {
            const auto& [joints, weights] = sets[section];
            vec4* pair = texels + (((section * table.vertexCount) + i) * 2);
            pair[0] = vec4(joints[0], joints[1], joints[2], joints[3]);
            pair[1] = weights;
            if (!boxes.resize(std::max<size_t>(boxes.size(), std::ranges::max(joints) + 1))) return false;
            for (int k = 0; k < 4; ++k) {
                if (weights[k] > 0) boxes[joints[static_cast<size_t>(k)]].add(mesh.vertices[i].position);
            }
        }
    }
    return std::ranges::all_of(boxes, [&](const Box& box) {
        return table.jointBoxes.push(box.empty() ? DeformableMesh::JointBox()
                                                 : DeformableMesh::JointBox{{box.center(), 1}, {box.halfSize(), 0}});
    });
}

Result<std::shared_ptr<const DeformableMesh>> deformableOf(const Mesh& mesh) {
    if (!mesh.deformTable) {
        const MeshData& data = mesh.data;
        const auto table = std::make_shared<DeformableMesh>();
        const size_t count = table->vertexCount = static_cast<uint32_t>(data.vertices.size());
        table->firstMorphSection = data.secondInfluences.empty() ? 1 : 2;
        const size_t firstMorph = count * table->firstMorphSection;
        const size_t rows = ((firstMorph + data.morphs.size()) / 2) + 1;
        if (!table->texels.grow(rows) || !table->morphExtents.resize(data.morphs.size() / count)) return outOfMemory();
        const auto texel = [&](size_t i) -> vec4& { return table->texels[i / 4][static_cast<int>(i % 4)]; };
        if (!addInfluences(data, &texel(0), *table)) return outOfMemory();
        const auto usable = [](const vec3& v) { return vec4(isUsable(v) ? v : vec3(0), 0); };
        for (size_t i = 0; i < data.morphs.size(); ++i) {
            const vec4 offset = texel((firstMorph + i) * 2) = usable(data.morphs[i].position);
            texel(((firstMorph + i) * 2) + 1) = usable(data.morphs[i].normal);
            table->morphExtents[i / count] = glm::max(table->morphExtents[i / count], glm::abs(offset));
        }
        for (uint32_t block = 0; block < blocksFor(rows); ++block) table->texels.touch(block);
        mesh.deformTable = table;
    }
    return std::static_pointer_cast<const DeformableMesh>(mesh.deformTable);
}

Handle partAt(std::span<const Handle> parts, uint32_t part) { return part < parts.size() ? parts[part] : Handle(); }

Result<std::shared_ptr<Skeleton>> skeletonOf(const Skin& skin, std::span<const Handle> parts) {
    const auto skeleton = std::make_shared<Skeleton>();
    const auto binds = std::make_shared<Buffer<Affine>>();
    for (size_t i = 0; i < std::min(skin.joints.size(), skin.inverseBinds.size()); ++i) {
        const mat4 rows = glm::transpose(skin.inverseBinds[i]);
        const bool isValid = std::all_of(&rows[0].x, &rows[3].x, [](float number) { return isUsable(number); });
        if (!skeleton->joints.push(partAt(parts, skin.joints[i])) ||
            !binds->push(isValid ? Affine{{rows[0], rows[1], rows[2]}} : Affine()))
            return outOfMemory();
    }
    skeleton->inverseBinds = binds;
    return skeleton;
}

void markDeformed(World& world, Slot node) {
    world.graph.nodes[node].isDeformed = true;
    markInstanceDirty(world, node);
}

/// The matrix palette in the node's local space. Empty if the node's world matrix is singular.
Result<Buffer<dmat4>> paletteOf(const Graph& graph, const Deformer& deformer) {
    Buffer<dmat4> palette;
    const dmat4 fromWorld = affineInverse(worldMatrix(graph, deformer.node));
    if (!deformer.skeleton || !std::isfinite(glm::determinant(dmat3(fromWorld)))) return palette;
    const auto& [joints, inverseBinds] = *deformer.skeleton;
    if (!palette.reserve(joints.size())) return outOfMemory();
    for (size_t i = 0; i < joints.size(); ++i) {
        palette.pushReserved(
            isInSameTree(graph, joints[i], deformer.node)
                ? multiply(multiply(fromWorld, worldMatrix(graph, joints[i].slot)), matrixOf((*inverseBinds)[i]))
                : dmat4(1));
    }
    return palette;
}

void skinVertex(std::span<const dmat4> palette, const DeformableMesh& mesh, size_t index, Vertex& vertex,
                vec4* tangent) {
    dmat4 matrix(0);
    for (size_t section = 0; section < mesh.firstMorphSection; ++section) {
        const vec4* influence = mesh.texelPairAt(section, index);
        for (int k = 0; k < 4; ++k)
            matrix += palette[static_cast<size_t>(influence[0][k])] * static_cast<double>(influence[1][k]);
    }
    const dmat3 axes(matrix);
    const dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    vertex.position = transformPoint(matrix, vertex.position);
    vertex.normal = cofactors * dvec3(vertex.normal);
    if (tangent) *tangent = vec4(axes * dvec3(*tangent), tangent->w);
}

} // namespace

std::string Deformer::morphName(size_t index) const {
    const std::vector<std::string>& names = inModel->morphNames;
    return index < names.size() && !names[index].empty() ? names[index] : concat({index});
}

bool Deformer::isMorphCalled(size_t index, std::string_view name) const {
    const std::vector<std::string>& names = inModel->morphNames;
    return morphName(index) == name || (concat({index}) == name && std::ranges::find(names, name) == names.end());
}

Status Deformer::readDefaultWeights(Buffer<float>& defaults) const {
    defaults.clear();
    if (!defaults.append(inModel->morphWeights) || !defaults.resize(mesh->morphExtents.size())) return outOfMemory();
    std::ranges::replace_if(defaults, [](float weight) { return !isUsable(weight); }, 0.0F);
    return {};
}

Status bindDeformers(World& world, Deformers& deformers, const BoundRig& bound, NodeTable<SkinError>& errors) {
    const auto& [rig, parts] = bound;
    if (!hasRoomFor(rig->skins.size() * sizeof(std::shared_ptr<Skeleton>))) return outOfMemory();
    std::vector<std::shared_ptr<Skeleton>> skeletons(rig->skins.size());
    for (const Deformation& deformation : rig->deformations) {
        const Slot node = partAt(parts, deformation.part).slot;
        if (!world.graph.holds(partAt(parts, deformation.part))) continue;
        if (!hasCustomVertices(world.kindOf(node)) || !world.graph.shapes[node].mesh) continue;
        FWGL_LET(mesh, deformableOf(world.meshes[world.graph.shapes[node].mesh]));
        Deformer made{node, mesh, nullptr, {rig, &deformation}};
        if (const size_t skin = deformation.skin - 1U; skin < skeletons.size() && !mesh->jointBoxes.empty()) {
            FWGL_LET(skeleton, skeletons[skin] ? skeletons[skin] : skeletonOf(rig->skins[skin], parts));
            made.skeleton = skeletons[skin] = skeleton;
            made.skin = &rig->skins[skin];
        }
        if (made.skeleton && made.skeleton->joints.size() < mesh->jointBoxes.size()) {
            FWGL_LET(error, errors.attachTo(world.graph, node));
            *error = {node, mesh->jointBoxes.size(), made.skeleton->joints.size()};
            made.skeleton = nullptr;
            made.skin = nullptr;
        }
        if (!made.skeleton && mesh->morphExtents.empty()) continue;
        FWGL_TRY(made.readDefaultWeights(made.weights));
        FWGL_LET(deformer, deformers.attachTo(world.graph, node));
        *deformer = std::move(made);
        markDeformed(world, node);
    }
    return {};
}

Status copyDeformer(World& world, const Deformer& original, Deformer& copy) {
    copy.mesh = original.mesh;
    copy.skeleton = original.skeleton;
    copy.inModel = original.inModel;
    copy.skin = original.skin;
    if (!copy.weights.append(original.weights)) return outOfMemory();
    markDeformed(world, copy.node);
    return {};
}

bool isInSameTree(const Graph& graph, Handle joint, Slot mesh) {
    return graph.holds(joint) && graph.rootOf(joint.slot) == graph.rootOf(mesh);
}

Status poseMesh(const World& world, const Deformer& deformer, Mesh& posed) {
    const MeshData& original = world.meshes[world.graph.shapes[deformer.node].mesh].data;
    MeshData& data = posed.data;
    forEachArray(data, original, [](auto& list, const auto&) { list.clear(); });
    data.topology = original.topology;
    if (!data.vertices.append(original.vertices) || !data.indices.append(original.indices) ||
        !data.tangents.append(original.tangents) || !data.secondUvs.append(original.secondUvs))
        return outOfMemory();
    for (size_t morph = 0; morph < deformer.weights.size(); ++morph) {
        const float weight = deformer.weights[morph];
        for (size_t i = 0; weight != 0 && i < data.vertices.size(); ++i) {
            const vec4* displacement = deformer.mesh->texelPairAt(deformer.mesh->firstMorphSection + morph, i);
            data.vertices[i].position += vec3(displacement[0]) * weight;
            data.vertices[i].normal += vec3(displacement[1]) * weight;
        }
    }
    FWGL_LET(palette, paletteOf(world.graph, deformer));
    posed.bounds = {};
    for (size_t i = 0; i < data.vertices.size(); ++i) {
        Vertex& vertex = data.vertices[i];
        if (!palette.empty())
            skinVertex(palette, *deformer.mesh, i, vertex, data.tangents.empty() ? nullptr : &data.tangents[i]);
        if (!isUsable(vertex.position)) vertex.position = original.vertices[i].position;
        vertex.normal = normalizeOr(vertex.normal, dvec3(0));
        posed.bounds.add(vertex.position);
    }
    return posed.bvh.buildFlat(data, posed.bounds);
}

} // namespace fwgl::animation
