// Each shape of a blend channel is a morph target, its in-betweens too.
#pragma once

#include "animation/rig.hpp"
#include "formats/fbx/file.hpp"
#include "geometry/mesh.hpp"

namespace fwgl::fbx {

/// A part of a mesh, and the control point that each of its vertices came from.
struct MeshPart {
    MeshData data;
    Buffer<uint32_t> points;
    uint32_t materialSlot = 0;
};

/// Those that have shapes, in the order of the morph targets.
std::vector<const ufbx_blend_channel*> blendChannelsOf(const ufbx_mesh& mesh);

Status addMorphTargets(File& file, const ufbx_mesh& mesh, std::span<MeshPart> parts);

/// Gives it the names and the default weights of the targets.
Status describeMorphTargets(File& file, std::span<const ufbx_blend_channel* const> channels, Deformation& deformation);

/// Appends the weight of each of the channel's shapes, for the channel's own `weight`.
Status appendShapeWeights(const ufbx_blend_channel& channel, double weight, Buffer<float>& weights);

} // namespace fwgl::fbx
