// Splits an object's triangles into flat-shaded meshes, one for each material, texture and slicer volume.
#pragma once

#include "formats/3mf/appearance.hpp"
#include "formats/3mf/slicer_settings.hpp"

namespace fwgl::threemf {

struct ObjectMesh {
    std::shared_ptr<MeshRecord> mesh;
    std::shared_ptr<MaterialRecord> material;
    std::shared_ptr<TextureRecord> texture;
    /// Set if all of its vertices have one colour, which a program can then change.
    std::optional<Rgba> color;
    bool hasProperties = false;
    const SlicerVolume* volume = nullptr;
};

/// @param origin What to subtract from the positions.
Result<std::vector<ObjectMesh>> meshesOf(const ModelPart& part, const Object& object, const dvec3& origin,
                                         std::span<const SlicerVolume> ranges, Appearances& appearances,
                                         Warnings& warnings);

} // namespace fwgl::threemf
