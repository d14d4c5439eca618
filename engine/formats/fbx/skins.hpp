#pragma once

#include "animation/rig.hpp"
#include "formats/bone_weights.hpp"
#include "formats/fbx/file.hpp"

namespace fwgl::fbx {

struct MeshSkin {
    uint32_t skin = 0;             ///< As in Deformation.
    Buffer<VertexWeights> weights; ///< For each control point.
};

/// Meshes share one skin wherever their bind poses agree, so that a character has one set of bone matrices. Its joints
/// are in the order in which meshes first name them, which a stored <skin> relies on.
class SkinReader {
public:
    SkinReader(File& file, Warnings& warnings) : file_(&file), warnings_(&warnings) {}

    /// Vertices that have no weights follow `owner`.
    Result<MeshSkin> read(const ufbx_mesh& mesh, const ufbx_node& owner);

    /// The matrix from a skinned mesh's node to where the first joint puts the mesh at rest, if they differ. The mesh
    /// then has a node of its own.
    [[nodiscard]] Result<std::optional<dmat4>> restOffsetOf(const ufbx_node& node) const;

    /// `records` has the record of each of the file's nodes.
    Status finish(std::span<const uint32_t> records, Rig& rig);

private:
    struct Joint {
        const ufbx_node* bone = nullptr;
        dmat4 geometryToBone{1};
    };

    /// Returns each cluster's joint, or nothing if the mesh needs a skin of its own.
    std::vector<uint16_t> share(const ufbx_skin_deformer& skin);
    void warnOfMethod(const ufbx_mesh& mesh, const ufbx_node& owner);

    File* file_;
    Warnings* warnings_;
    std::vector<std::vector<Joint>> skins_; ///< The first is the shared one.
    std::map<const ufbx_node*, size_t> sharedJoints_;
    const ufbx_skin_cluster* firstCluster_ = nullptr;
    float dropped_ = 0;
};

/// Null if the mesh has no bones.
const ufbx_skin_deformer* skinOf(const ufbx_mesh& mesh);

} // namespace fwgl::fbx
