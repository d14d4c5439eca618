#include "formats/gltf/reader/unsupported.hpp"

#include "formats/gltf/material_table.hpp"

namespace fwgl::gltf {
namespace {

/// Besides those of the material table.
constexpr std::string_view knownExtensions =
    "KHR_texture_transform KHR_lights_punctual KHR_materials_unlit KHR_materials_variants KHR_mesh_quantization "
    "KHR_draco_mesh_compression EXT_mesh_gpu_instancing EXT_texture_webp KHR_texture_basisu EXT_meshopt_compression "
    "KHR_meshopt_compression KHR_animation_pointer KHR_node_visibility KHR_xmp_json_ld KHR_xmp";

/// Extensions that hold data for other programs, or the same picture in another form.
constexpr std::string_view unseenExtensions =
    "KHR_node_selectability KHR_node_hoverability KHR_audio KHR_audio_emitter KHR_implicit_shapes EXT_mesh_features "
    "EXT_instance_features EXT_structural_metadata EXT_mesh_manifold EXT_texture_avif MSFT_texture_dds MSFT_lod "
    "MSFT_packing_occlusionRoughnessMetallic MSFT_packing_normalRoughnessMetallic FB_ngon_encoding AGI_stk_metadata";

bool isKnown(std::string_view name) {
    const auto isOf = [&](const MaterialProperty& property) { return name == property.extension; };
    return indexOfWord(knownExtensions, name) >= 0 || std::ranges::any_of(materialFactors(), isOf);
}

class Omissions {
public:
    explicit Omissions(Warnings& warnings) : warnings_(&warnings) {}

    void add(std::string_view what, const char* name) {
        if (!name || named_.size() > limits::warningsPerFile) return;
        const std::string text = concat({what, " ", quoted(name)});
        if (std::ranges::find(named_, text) != named_.end()) return;
        named_.push_back(text);
        warnings_->add(ErrorCode::unsupportedFormat, {"It is shown without the ", text, "."});
    }

    void checkExtension(const char* name) {
        if (name && !isKnown(name) && indexOfWord(unseenExtensions, name) < 0) add("glTF extension", name);
    }

    /// Some exporters leave an extension out of `extensionsUsed`.
    void checkExtensions(const cgltf_extension* extensions, size_t count) {
        for (const cgltf_extension& extension : std::span(extensions, count)) checkExtension(extension.name);
    }

    void checkPrimitive(const cgltf_primitive& primitive) {
        checkExtensions(primitive.extensions, primitive.extensions_count);
        for (const cgltf_morph_target& target : std::span(primitive.targets, primitive.targets_count)) {
            for (const cgltf_attribute& each : std::span(target.attributes, target.attributes_count)) {
                if (each.type == cgltf_attribute_type_texcoord || each.type == cgltf_attribute_type_color)
                    add("morph targets' attribute", each.name);
            }
        }
    }

    void checkNode(const cgltf_node& node) {
        checkExtensions(node.extensions, node.extensions_count);
        const auto& [attributes, count] = node.mesh_gpu_instancing;
        for (const cgltf_attribute& each : std::span(attributes, count)) {
            if (std::string_view(each.name).starts_with("_COLOR")) add("instances' attribute", each.name);
        }
    }

private:
    Warnings* warnings_;
    std::vector<std::string> named_;
};

} // namespace

Status checkRequiredExtensions(const cgltf_data& data) {
    for (const std::string_view name : std::span(data.extensions_required, data.extensions_required_count)) {
        if (isKnown(name)) continue;
        return fail(ErrorCode::unsupportedFormat, {"It requires the glTF extension ", quoted(name),
                                                   ", which FWGL does not have. Export it without that."});
    }
    return {};
}

void warnOfUnsupported(const cgltf_data& data, Warnings& warnings) {
    Omissions omissions(warnings);
    for (const char* name : std::span(data.extensions_used, data.extensions_used_count)) omissions.checkExtension(name);
    omissions.checkExtensions(data.data_extensions, data.data_extensions_count);
    for (const cgltf_material& material : std::span(data.materials, data.materials_count))
        omissions.checkExtensions(material.extensions, material.extensions_count);
    for (const cgltf_node& node : std::span(data.nodes, data.nodes_count)) omissions.checkNode(node);
    for (const cgltf_mesh& mesh : std::span(data.meshes, data.meshes_count)) {
        for (const cgltf_primitive& each : std::span(mesh.primitives, mesh.primitives_count))
            omissions.checkPrimitive(each);
    }
    for (const cgltf_light& light : std::span(data.lights, data.lights_count)) {
        if (light.type != cgltf_light_type_invalid) continue;
        warnings.add(ErrorCode::unsupportedFormat, {"Light ", &light - data.lights,
                                                    " is of no type that glTF has, so it is shown as a point light."});
    }
}

} // namespace fwgl::gltf
