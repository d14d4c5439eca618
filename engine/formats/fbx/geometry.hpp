// Reads what a node draws: meshes, lines and NURBS.
#pragma once

#include "formats/fbx/materials.hpp"
#include "formats/fbx/skins.hpp"
#include "formats/recenter.hpp"

namespace fwgl::fbx {

/// What one of the engine's nodes draws.
struct Primitive {
    std::shared_ptr<MeshRecord> mesh;
    uint32_t materialSlot = 0;
    const ufbx_element* source = nullptr;
    dvec3 origin{0};   ///< See Recenterer.
    uint32_t skin = 0; ///< As in Deformation.
    const ufbx_material* material = nullptr;
    const MaterialBinding* binding = nullptr;
};

class GeometryReader {
public:
    GeometryReader(File& file, SkinReader& skins, Warnings& warnings)
        : file_(&file), skins_(&skins), warnings_(&warnings), materials_(file, warnings) {}

    /// Instances share their meshes, but each has its own materials.
    Result<std::vector<Primitive>> read(const ufbx_node& node);

private:
    using Primitives = std::vector<Primitive>;

    /// The same for nodes whose materials need the same attributes of a mesh.
    Result<std::string> layoutOf(const ufbx_node& node);
    Result<Primitives> convert(const ufbx_element& attribute, const ufbx_node& node);
    Result<Primitives> convertMesh(const ufbx_mesh& mesh, const ufbx_node& node);
    Result<Primitives> convertLine(const ufbx_line_curve& line, const ufbx_node& node);
    Result<Primitives> convertCurve(const ufbx_nurbs_curve& curve, const ufbx_node& node);
    Result<Primitives> convertSurface(const ufbx_nurbs_surface& surface, const ufbx_node& node);
    dvec3 originOf(ufbx_vec3_list points, const ufbx_node& node);
    Primitives leaveOut(const ufbx_node& node, std::string_view what);

    File* file_;
    SkinReader* skins_;
    Warnings* warnings_;
    MaterialReader materials_;
    Recenterer recenterer_;
    std::map<std::pair<const ufbx_element*, std::string>, Primitives> converted_;
};

} // namespace fwgl::fbx
