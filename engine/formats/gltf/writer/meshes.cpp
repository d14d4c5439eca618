#include "formats/gltf/writer/materials.hpp"

namespace fwgl::gltf {
namespace {

/// An accessor of what `pick` gives for each of `items`.
template <class T>
size_t addEach(GlbBuilder& output, std::span<const T> items, const AccessorFormat& kind, auto pick) {
    std::vector<decltype(pick(items[0]))> picked;
    picked.reserve(items.size());
    for (const T& item : items) picked.push_back(pick(item));
    return output.addAccessor(std::as_bytes(std::span(picked)), kind);
}

constexpr AccessorFormat floats(size_t width, bool hasBounds = false) {
    return {width, ComponentType::float32, BufferTarget::vertices, hasBounds};
}

vec2 flipV(const vec2& uv) { return {uv.x, 1 - uv.y}; }

std::array<uint16_t, 4> linearColorOf(const Vertex& vertex) {
    std::array<uint16_t, 4> color{};
    for (size_t k = 0; k < 4; ++k) {
        const double channel = vertex.color[k] / 255.0;
        color[k] = static_cast<uint16_t>(std::lround((k < 3 ? toLinear(channel) : channel) * UINT16_MAX));
    }
    return color;
}

} // namespace

MeshWriter::Geometry MeshWriter::writeGeometry(const MeshRecord& mesh) {
    GlbBuilder& output = *output_;
    Geometry geometry;
    json::Object& attributes = geometry.attributes;
    const auto any = [&](auto test) { return std::ranges::any_of(mesh.vertices, test); };
    const bool isSurface = mesh.topology == Topology::triangles;
    geometry.hasUvs = any([](const Vertex& vertex) { return vertex.uv != vec2(0); });
    geometry.hasColors = any([](const Vertex& vertex) { return vertex.color != Vertex().color; });
    geometry.hasTranslucentVertices = any([](const Vertex& vertex) { return vertex.color[3] != UINT8_MAX; });

    attributes.add("POSITION",
                   addEach(output, mesh.vertices, floats(3, true), [](const Vertex& v) { return v.position; }));
    if (isSurface)
        attributes.add("NORMAL", addEach(output, mesh.vertices, floats(3),
                                         [](const Vertex& v) { return vec3(normalizeOr(v.normal, {0, 1, 0})); }));
    if (isSurface && !mesh.tangents.empty())
        attributes.add("TANGENT", output.addAccessor(std::as_bytes(mesh.tangents), floats(4)));
    if (!mesh.secondUvs.empty()) attributes.add("TEXCOORD_1", addEach(output, mesh.secondUvs, floats(2), flipV));
    for (const int set : {0, 1}) {
        const auto influences = set == 0 ? mesh.influences : mesh.secondInfluences;
        if (influences.empty()) break;
        attributes.add(concat({"JOINTS_", set}),
                       addEach(output, influences, {4, ComponentType::uint16, BufferTarget::vertices},
                               [](const Influence& i) { return i.joints; }));
        attributes.add(concat({"WEIGHTS_", set}),
                       addEach(output, influences, floats(4), [](const Influence& i) { return i.weights; }));
    }
    for (size_t at = 0; at < mesh.morphs.size(); at += mesh.vertices.size()) {
        const auto morphs = mesh.morphs.subspan(at, mesh.vertices.size());
        json::Object target;
        target.add("POSITION",
                   addEach(output, morphs, floats(3, true), [](const MorphDelta& d) { return d.position; }));
        if (isSurface && std::ranges::any_of(morphs, [](const MorphDelta& d) { return d.normal != vec3(0); }))
            target.add("NORMAL", addEach(output, morphs, floats(3), [](const MorphDelta& d) { return d.normal; }));
        geometry.targets.add(target.json());
    }
    // The highest value of a type is not allowed as an index.
    geometry.indices =
        mesh.vertices.size() < UINT16_MAX
            ? addEach(
                  output, mesh.indices, {1, ComponentType::uint16, BufferTarget::indices},
                  [](uint32_t i) { return static_cast<uint16_t>(i); })
            : output.addAccessor(std::as_bytes(mesh.indices), {1, ComponentType::uint32, BufferTarget::indices});
    return geometry;
}

size_t MeshWriter::writeColors(const MeshRecord& mesh, Geometry& geometry, bool dropsAlpha) {
    const auto [entry, isNew] = geometry.colors.try_emplace(dropsAlpha);
    if (!isNew) return entry->second;
    const AccessorFormat kind{4, ComponentType::uint16, BufferTarget::vertices, false, true};
    return entry->second = addEach(*output_, mesh.vertices, kind, [&](Vertex vertex) {
               if (dropsAlpha) vertex.color[3] = UINT8_MAX;
               return linearColorOf(vertex);
           });
}

size_t MeshWriter::writeUvs(const MeshRecord& mesh, Geometry& geometry, const TextureRecord* baked) {
    const auto [entry, isNew] = geometry.uvs.try_emplace(baked);
    if (!isNew) return entry->second;
    const auto rows = uvMatrix(baked ? mappingOf(*baked) : TextureSettings());
    return entry->second = addEach(*output_, mesh.vertices, floats(2), [&](const Vertex& vertex) {
               return flipV({glm::dot(rows[0], dvec3(vertex.uv, 1)), glm::dot(rows[1], dvec3(vertex.uv, 1))});
           });
}

Result<WrittenMesh> MeshWriter::write(const NodeRecord& node, std::span<const std::string> morphNames,
                                      std::string_view group) {
    const MeshRecord& mesh = *node.mesh;
    if (!geometries_.contains(&mesh)) geometries_[&mesh] = writeGeometry(mesh);
    Geometry& geometry = geometries_[&mesh];
    FWGL_LET(usage, materials_->write(node, geometry.hasTranslucentVertices, group));

    json::Object attributes = geometry.attributes;
    if (geometry.hasColors) attributes.add("COLOR_0", writeColors(mesh, geometry, usage.dropsVertexAlpha));
    if (usage.usesUvs || geometry.hasUvs || !mesh.secondUvs.empty())
        attributes.add("TEXCOORD_0", writeUvs(mesh, geometry, usage.baked));
    if (usage.usesSecondUvs && mesh.secondUvs.empty()) attributes.add("TEXCOORD_1", writeUvs(mesh, geometry, nullptr));
    static constexpr std::array modes = {4, 1, 0};
    json::Object primitive;
    primitive.add("attributes", attributes).add("indices", geometry.indices).add("material", usage.material);
    primitive.add("mode", modes[static_cast<size_t>(mesh.topology)]).add("targets", geometry.targets);
    primitive.add("extensions", usage.primitiveExtensions);
    json::Array names;
    if (morphNames.size() == geometry.targets.size()) {
        for (const std::string& name : morphNames) names.add(json::text(name));
    }
    json::Object written;
    written.add("primitives", "[" + primitive.json() + "]").add("extras", json::Object().add("targetNames", names));
    if (node.details)
        written.add("extensions", output_->metadata.refer({}, node.details->metadata, MetadataSubject::mesh));
    return WrittenMesh{output_->addOnce("meshes", written), usage.material};
}

} // namespace fwgl::gltf
