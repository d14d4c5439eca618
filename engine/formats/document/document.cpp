#include "formats/document/document.hpp"

#include <glm/gtc/quaternion.hpp>

#include "scene/components/shapes.hpp"
#include "scene/transform/rotation.hpp"

namespace fwgl {

void Settings::add(std::string_view name, const dvec4& value) { push_back({std::string(name), value}); }

std::optional<dvec4> Settings::find(std::string_view name) const {
    const auto found = std::ranges::find(*this, name, &Setting::name);
    return found == end() ? std::nullopt : found->value;
}

double Settings::number(std::string_view name, double otherwise) const {
    return find(name).value_or(dvec4(otherwise)).x;
}

void MeshRecord::pointAt(const MeshData& data) {
    topology = data.topology;
    forEachArray(*this, data, [](auto& view, const auto& list) { view = list; });
}

std::shared_ptr<MeshRecord> recordOf(MeshData data) {
    auto record = std::make_shared<MeshRecord>();
    record->owned = std::move(data);
    record->pointAt(record->owned);
    return record;
}

NodeDetails& NodeRecord::addDetails() {
    if (!details) details = std::make_shared<NodeDetails>();
    return *details;
}

void NodeRecord::addTrs(const dvec3& position, const dvec4& rotation, const dvec3& scale) {
    if (position != dvec3(0)) settings.add("position", position);
    if (scale != dvec3(1)) settings.add("scale", scale);
    if (dvec3(rotation) != dvec3(0)) settings.add("quaternion", rotation);
}

void NodeRecord::setMatrix(const dmat4& matrix) {
    std::erase_if(settings, [](const Setting& setting) {
        return indexOfWord("position rotation quaternion scale", setting.name) >= 0;
    });
    const Decomposition parts = decompose(dmat3(matrix));
    const dquat rotation = glm::quat_cast(parts.rotation);
    addTrs(dvec3(matrix[3]), numbersOf(rotation), parts.scale);
    if (details) details->shear.clear();
    if (parts.isSheared) addDetails().shear = {parts.shear[0], parts.shear[1], parts.shear[2]};
}

Document Document::ofModel() {
    Document document;
    document.addNode("model", "", 0);
    return document;
}

uint32_t Document::addNode(std::string_view kind, std::string_view name, uint32_t parent) {
    nodes.push_back({.kind = std::string(kind), .name = std::string(name), .parent = parent});
    return static_cast<uint32_t>(nodes.size() - 1);
}

uint32_t Document::addMesh(std::shared_ptr<MeshRecord> mesh, std::string_view name, uint32_t parent) {
    const uint32_t node = addNode(kindName(kindFor(mesh->topology)), name, parent);
    nodes[node].mesh = std::move(mesh);
    return node;
}

} // namespace fwgl
