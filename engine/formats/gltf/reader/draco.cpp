#include "formats/gltf/reader/draco.hpp"

#include "formats/gltf/reader/accessors.hpp"

namespace fwgl::gltf {
namespace {

Result<DracoMesh> describe(File& file, const cgltf_primitive& primitive) {
    const cgltf_draco_mesh_compression& draco = primitive.draco_mesh_compression;
    FWGL_LET(bytes, file.bytesOf(*draco.buffer_view));
    FWGL_TRY(file.charge(static_cast<double>(bytes.size()) * 64));
    DracoMesh mesh{bytes};
    const auto add = [&](const cgltf_accessor* accessor, int attribute) {
        if (!accessor) return;
        mesh.lists.push_back({static_cast<size_t>(accessor - file->accessors), attribute, accessor->component_type,
                              cgltf_num_components(accessor->type)});
    };
    add(primitive.indices, -1);
    // cgltf stores Draco's attribute ids as if they were accessor indices.
    for (const cgltf_attribute& attribute : std::span(draco.attributes, draco.attributes_count))
        add(findAttribute(primitive.attributes, primitive.attributes_count, attribute.name),
            static_cast<int>(attribute.data - file->accessors));
    return mesh;
}

} // namespace

Result<std::vector<DracoMesh>> findDracoMeshes(File& file) {
    std::vector<DracoMesh> found;
    for (const cgltf_mesh& mesh : std::span(file->meshes, file->meshes_count)) {
        for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count)) {
            if (!primitive.has_draco_mesh_compression) continue;
            FWGL_LET(described, describe(file, primitive));
            found.push_back(std::move(described));
        }
    }
    return found;
}

} // namespace fwgl::gltf
