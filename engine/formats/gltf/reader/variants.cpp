// Reads KHR_materials_variants.
#include "formats/gltf/reader/reader.hpp"
#include "formats/tangents.hpp"

namespace fwgl::gltf {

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
        const MaterialBinding& binding =
            material ? bindings[static_cast<size_t>(material - file->materials)] : bindings.back();
        record.addDetails().mappings.push_back(
            {static_cast<uint32_t>(variant), binding.material, binding.texture, binding.color.value_or(white)});
    };
    add(0, primitive.material);
    for (const cgltf_material_mapping& mapping : std::span(primitive.mappings, primitive.mappings_count)) {
        if (mapping.variant >= file->variants_count)
            return invalidGltf({"It has a material for variant ", mapping.variant, ", which the file does not list."});
        add(mapping.variant + 1, mapping.material);
    }
    // A variant may have a normal map where the default has none.
    for (const VariantMapping& mapping : std::span(record.details->mappings).subspan(1)) {
        if (!record.mesh->tangents.empty() || !needsTangents(*mapping.material)) continue;
        FWGL_TRY(file.charge(static_cast<double>(record.mesh->indices.size_bytes())));
        return generateTangents(*record.mesh, *mapping.material);
    }
    return {};
}

} // namespace fwgl::gltf
