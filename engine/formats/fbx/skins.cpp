#include "formats/fbx/skins.hpp"

#include <numeric>

#include "formats/fbx/pivots.hpp"

namespace fwgl::fbx {
namespace {

constexpr size_t maxJoints = UINT16_MAX;

double distanceBetween(const dmat4& a, const dmat4& b) {
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += glm::distance(a[i], b[i]);
    return sum;
}

bool agree(const dmat4& a, const dmat4& b) { return distanceBetween(a, b) <= 1e-6 * distanceBetween(a, dmat4(0)); }

bool isUsableMatrix(const dmat4& m) {
    return isUsable(dvec3(m[0])) && isUsable(dvec3(m[1])) && isUsable(dvec3(m[2])) && isUsable(dvec3(m[3]));
}

std::span<const ufbx_skin_weight> weightsOf(const ufbx_skin_deformer& skin, size_t point) {
    if (point >= skin.vertices.count) return {};
    return std::span(skin.weights.data, skin.weights.count)
        .subspan(skin.vertices[point].weight_begin, skin.vertices[point].num_weights);
}

bool isWeighted(const ufbx_skin_deformer& skin, size_t point) {
    return std::ranges::any_of(weightsOf(skin, point), [](const ufbx_skin_weight& each) { return each.weight > 0; });
}

} // namespace

const ufbx_skin_deformer* skinOf(const ufbx_mesh& mesh) {
    for (const ufbx_skin_deformer* skin : mesh.skin_deformers) {
        if (skin->clusters.count > 0) return skin;
    }
    return nullptr;
}

std::vector<uint16_t> SkinReader::share(const ufbx_skin_deformer& skin) {
    std::vector<Joint>& shared = skins_[0];
    std::vector<uint16_t> joints;
    bool fits = shared.size() + skin.clusters.count <= maxJoints;
    if (!fits) return joints;
    for (const ufbx_skin_cluster* cluster : skin.clusters) {
        const dmat4 matrix = matrixOf(cluster->geometry_to_bone);
        const auto [entry, isNew] = sharedJoints_.emplace(cluster->bone_node, shared.size());
        if (isNew) shared.push_back({cluster->bone_node, matrix});
        fits &= cluster->num_weights == 0 || agree(matrix, shared[entry->second].geometryToBone);
        joints.push_back(static_cast<uint16_t>(entry->second));
    }
    if (!fits) joints.clear();
    return joints;
}

void SkinReader::warnOfMethod(const ufbx_mesh& mesh, const ufbx_node& owner) {
    const ufbx_skin_deformer& skin = *skinOf(mesh);
    const bool isBlended = skin.skinning_method == UFBX_SKINNING_METHOD_BLENDED_DQ_LINEAR &&
                           std::ranges::any_of(skin.dq_weights, [](double weight) { return weight > 0; });
    const std::string name = quoted(textOf(owner.name));
    if (isBlended || skin.skinning_method == UFBX_SKINNING_METHOD_DUAL_QUATERNION)
        warnings_->add(ErrorCode::unsupportedFormat,
                       {"The mesh ", name, " is skinned linearly, not by dual quaternions."});
    if (mesh.skin_deformers.count > 1)
        warnings_->add(ErrorCode::unsupportedFormat, {"The mesh ", name, " follows only the first of its skins."});
}

Result<MeshSkin> SkinReader::read(const ufbx_mesh& mesh, const ufbx_node& owner) {
    MeshSkin result;
    const ufbx_skin_deformer* skin = skinOf(mesh);
    if (!skin) return result;
    if (skin->clusters.count >= maxJoints)
        return fail(ErrorCode::limitExceeded, {"A skin has at most ", maxJoints - 1, " bones."});
    FWGL_TRY(file_->charge((static_cast<double>(mesh.num_vertices) * sizeof(VertexWeights)) +
                           (static_cast<double>(skin->clusters.count) * sizeof(Joint) * 2) +
                           static_cast<double>(skin->weights.count)));
    warnOfMethod(mesh, owner);
    if (!firstCluster_) firstCluster_ = skin->clusters[0];
    if (skins_.empty()) skins_.emplace_back();

    std::vector<uint16_t> joints = share(*skin);
    result.skin = 1;
    const bool isWhole =
        std::ranges::all_of(mesh.vertex_indices, [&](uint32_t point) { return isWeighted(*skin, point); });
    if (joints.empty() || !isWhole) {
        std::vector<Joint>& own = skins_.emplace_back();
        for (const ufbx_skin_cluster* cluster : skin->clusters)
            own.push_back({cluster->bone_node, matrixOf(cluster->geometry_to_bone)});
        if (!isWhole) own.push_back({&owner, matrixOf(owner.geometry_to_node)});
        joints.resize(own.size());
        std::iota(joints.begin(), joints.end(), uint16_t{0});
        result.skin = static_cast<uint32_t>(skins_.size());
    }

    Buffer<BoneWeight> weights;
    if (!result.weights.reserve(mesh.num_vertices)) return outOfMemory();
    for (size_t point = 0; point < mesh.num_vertices; ++point) {
        weights.clear();
        if (!weights.reserve(weightsOf(*skin, point).size() + 1)) return outOfMemory();
        for (const ufbx_skin_weight& each : weightsOf(*skin, point))
            weights.pushReserved({joints[each.cluster_index], static_cast<float>(clamped(each.weight))});
        if (!isWeighted(*skin, point)) weights.pushReserved({joints.back(), 1});
        result.weights.pushReserved(heaviestWeights(weights));
        dropped_ = std::max(dropped_, result.weights.back().dropped);
    }
    return result;
}

Result<std::optional<dmat4>> SkinReader::restOffsetOf(const ufbx_node& node) const {
    const ufbx_node& bone = *firstCluster_->bone_node;
    FWGL_TRY(file_->charge((static_cast<double>(node.node_depth) + bone.node_depth) * sizeof(dmat4)));
    const dmat4 atRest = multiply(roughWorldMatrixOf(bone), matrixOf(firstCluster_->mesh_node_to_bone));
    const dmat4 offset = multiply(affineInverse(roughWorldMatrixOf(node)), atRest);
    return isUsableMatrix(offset) && distanceBetween(offset, dmat4(1)) > 1e-3 ? std::optional(offset) : std::nullopt;
}

Status SkinReader::finish(std::span<const uint32_t> records, Rig& rig) {
    warnOfDroppedWeights(dropped_, *warnings_);
    for (const std::vector<Joint>& joints : skins_) {
        Skin& skin = rig.skins.emplace_back("skin");
        for (const auto& [bone, geometryToBone] : joints) {
            // A bone's node includes its geometric transform, which must not move the skin.
            const dmat4 matrix = multiply(affineInverse(matrixOf(bone->geometry_to_node)), geometryToBone);
            if (!skin.joints.push(records[bone->typed_id]) ||
                !skin.inverseBinds.push(isUsableMatrix(matrix) ? mat4(matrix) : mat4(1)))
                return outOfMemory();
        }
    }
    return {};
}

} // namespace fwgl::fbx
