#include "formats/gltf/reader/translations.hpp"

#include "formats/gltf/json_view.hpp"

namespace fwgl::gltf {
namespace {

/// Up to here, a float is exact to 0.0001.
constexpr float preciseDistance = 1024;

bool isFar(const cgltf_node& node) {
    const std::span translation(node.has_matrix ? &node.matrix[12] : &node.translation[0], 3);
    return std::ranges::any_of(translation, [](float number) { return std::abs(number) > preciseDistance; });
}

void refine(json::View node, bool hasMatrix, Settings& settings) {
    const std::vector<json::View> numbers = node[hasMatrix ? "matrix" : "translation"].children();
    const size_t first = hasMatrix ? 12 : 0;
    for (Setting& setting : settings) {
        if (setting.name != "position" || !setting.value || numbers.size() < first + 3) continue;
        dvec4& position = *setting.value;
        for (int i = 0; i < 3; ++i)
            position[i] = numbers[first + static_cast<size_t>(i)].number().value_or(position[i]);
    }
}

} // namespace

void refineTranslations(const cgltf_data& file, std::span<const NodeRecords> imported, Document& document) {
    const std::span nodes(file.nodes, file.nodes_count);
    if (std::ranges::none_of(nodes, isFar)) return;
    const std::vector<json::View> texts = json::View(trim({file.json, file.json_size}))["nodes"].children();
    for (size_t i = 0; i < std::min(nodes.size(), texts.size()); ++i) {
        if (imported[i].node && isFar(nodes[i]))
            refine(texts[i], nodes[i].has_matrix != 0, document.nodes[imported[i].node].settings);
    }
}

} // namespace fwgl::gltf
