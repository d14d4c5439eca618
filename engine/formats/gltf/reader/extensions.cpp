#include "formats/gltf/reader/extensions.hpp"

namespace fwgl::gltf {
namespace {

constexpr std::string_view known =
    "KHR_texture_transform KHR_lights_punctual KHR_materials_unlit KHR_materials_emissive_strength "
    "KHR_materials_pbrSpecularGlossiness KHR_mesh_quantization KHR_draco_mesh_compression EXT_mesh_gpu_instancing "
    "EXT_texture_webp EXT_meshopt_compression KHR_animation_pointer";

} // namespace

Status checkRequiredExtensions(const cgltf_data& data) {
    for (const std::string_view name : std::span(data.extensions_required, data.extensions_required_count)) {
        if (indexOfWord(known, name) >= 0) continue;
        return fail(ErrorCode::unsupportedFormat,
                    {"It requires the glTF extension ", quoted(name), ", which FWGL does not have. Export it ",
                     name == "KHR_texture_basisu" ? "with PNG, JPEG or WebP textures." : "without that."});
    }
    return {};
}

void warnOfUnusedExtensions(const cgltf_data& data, Warnings& warnings) {
    for (const std::string_view name : std::span(data.extensions_used, data.extensions_used_count)) {
        const bool shows = name.starts_with("KHR_materials_") || name == "KHR_node_visibility";
        if (shows && indexOfWord(known, name) < 0)
            warnings.add(ErrorCode::unsupportedFormat, {"It is shown without the glTF extension ", quoted(name), "."});
    }
}

} // namespace fwgl::gltf
