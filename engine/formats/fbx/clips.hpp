// Bakes takes into clips. A part's index in the rig is the index of its record.
#pragma once

#include "formats/fbx/geometry.hpp"
#include "formats/fbx/pivots.hpp"
#include "formats/fbx/track.hpp"

namespace fwgl::fbx {

/// The records that one node of the file became.
struct NodeRecords {
    uint32_t node = 0; ///< 0 if it is not in the scene.
    uint32_t firstHelper = 0;
    uint32_t compensation = 0; ///< See scaleCompensation.
    KeyTargets keys;

    [[nodiscard]] uint32_t at(size_t place) const { return firstHelper + static_cast<uint32_t>(place); }
};

/// What the file's objects became.
struct ImportMap {
    std::vector<NodeRecords> nodes; ///< By `typed_id`.
    /// The records that show each camera, light, material and blend shape mesh, by `element_id`.
    std::map<uint32_t, std::vector<uint32_t>> users;
    /// The meshes that have each blend channel, by its `element_id`.
    std::multimap<uint32_t, const ufbx_mesh*> morphedMeshes;
    std::map<uint32_t, const MaterialBinding*> bindings;
};

/// One take that has been baked, and the clip that it is becoming.
struct Baking {
    File* file = nullptr;
    const ImportMap* imported = nullptr;
    const Take* take = nullptr;
    ufbx_baked_anim* baked = nullptr;
    Clip clip;

    /// Null if the take does not animate it.
    [[nodiscard]] const ufbx_baked_prop* find(const ufbx_element& element, std::string_view name) const;
    Status add(uint32_t part, AnimatedProperty property, const Track& track);
};

Status addTransformChannels(Baking& baking);
/// Visibility, blend weights, and the properties of cameras, lights and materials.
Status addPropertyChannels(Baking& baking, Warnings& warnings);

Result<std::vector<Clip>> readClips(File& file, const Takes& takes, const ImportMap& imported, Warnings& warnings);

} // namespace fwgl::fbx
