// Reads KHR_materials_variants.
#include "formats/gltf/reader/reader.hpp"
#include "formats/tangents.hpp"

namespace fwgl::gltf {
namespace {

bool needsOtherUvs(const MaterialBinding& variant, const MaterialBinding& own) {
    const auto differs = [&](const std::shared_ptr<TextureRecord>& texture) {
        if (!texture) return false;
        const size_t set = texture->settings.number("uvSet") != 0 ? 1 : 0;
        return variant.uvSets[set] != own.uvSets[set];
    };
    return differs(variant.texture) || std::ranges::any_of(variant.material->maps, differs);
}

} // namespace

std::vector<std::string> readVariantNames(const cgltf_data& data) {
    std::vector<std::string> names;
    std::map<std::string, size_t> counts;
    for (const cgltf_material_variant& variant : std::span(data.variants, data.variants_count)) {
        std::string wanted = textOf(variant.name).substr(0, limits::nameBytes);
        if (wanted.empty()) wanted = concat({"variant", names.size() + 1});
        std::string name = wanted;
        while (counts.contains(name)) name = concat({wanted, " ", ++counts[wanted]});
        counts[name] = 1;
        names.push_back(name);
    }
    return names;
}

Status readVariantMappings(File& file, const cgltf_primitive& primitive, std::span<const MaterialBinding> bindings,
                           NodeRecord& record) {
    if (primitive.mappings_count == 0) return {};
    // The engine keeps an entry for every variant.
    FWGL_TRY(file.charge(static_cast<double>(sizeof(VariantMapping)) *
                         static_cast<double>(primitive.mappings_count + file->variants_count)));
    const auto add = [&](size_t variant, const cgltf_material* material) {
        const MaterialBinding& binding = bindingOf(file, material, bindings);
        record.addDetails().mappings.push_back(
            {static_cast<uint32_t>(variant), binding.material, binding.texture, binding.color.value_or(white)});
    };
    add(0, primitive.material);
    for (const cgltf_material_mapping& mapping : std::span(primitive.mappings, primitive.mappings_count)) {
        if (mapping.variant >= file->variants_count)
            return invalidGltf({"It has a material for variant ", mapping.variant, ", which the file does not list."});
        add(mapping.variant + 1, mapping.material);
    }
    return {};
}

Status prepareForVariants(File& file, const cgltf_primitive& primitive, std::span<const MaterialBinding> bindings,
                          MeshRecord& mesh, Warnings& warnings) {
    const MaterialBinding& own = bindingOf(file, primitive.material, bindings);
    const MaterialRecord* withTangents = nullptr;
    for (const cgltf_material_mapping& mapping : std::span(primitive.mappings, primitive.mappings_count)) {
        const MaterialBinding& variant = bindingOf(file, mapping.material, bindings);
        if (!withTangents && needsTangents(*variant.material)) withTangents = variant.material.get();
        if (!needsOtherUvs(variant, own)) continue;
        warnings.add(ErrorCode::unsupportedFormat,
                     {"Material ", &variant - bindings.data(), " is shown with the wrong UVs: a mesh's variants share ",
                      "TEXCOORD_", own.uvSets[0], " and TEXCOORD_", own.uvSets[1], "."});
    }
    if (!withTangents || !mesh.tangents.empty()) return {};
    FWGL_TRY(generateTangents(mesh, *withTangents));
    return file.charge(static_cast<double>(mesh.tangents.size_bytes()));
}

} // namespace fwgl::gltf
