#include "core/numbers.hpp"
#include "formats/document/mesh_origin.hpp"
#include "formats/xml/dialect.hpp"
#include "formats/xml/reader/scene_reader.hpp"
#include "scene/components/shapes.hpp"

namespace fwgl {
namespace {

using Numbers = std::span<const double>;

Status checkCount(std::string_view name, Numbers list, size_t count) {
    if (list.size() == count) return {};
    return invalid({name, " has ", list.size(), " numbers, but needs ", count, "."});
}

Status addTangents(MeshData& mesh, Numbers list) {
    if (list.empty()) return {};
    FWGL_TRY(checkCount("tangents", list, mesh.vertices.size() * 4));
    if (!mesh.tangents.reserve(mesh.vertices.size())) return outOfMemory();
    for (size_t i = 0; i < list.size(); i += 4)
        mesh.tangents.pushReserved(vec4(list[i], list[i + 1], list[i + 2], list[i + 3]));
    return {};
}

Status addInfluences(MeshData& mesh, Numbers joints, Numbers weights) {
    if (joints.empty() && weights.empty()) return {};
    const size_t count = mesh.vertices.size();
    const size_t width = joints.size() == count * 8 ? 8 : 4;
    FWGL_TRY(checkCount("joints", joints, count * width));
    FWGL_TRY(checkCount("weights", weights, count * width));
    if (!mesh.influences.resize(count) || !mesh.secondInfluences.resize(width == 8 ? count : 0)) return outOfMemory();
    for (size_t i = 0; i < joints.size(); ++i) {
        if (joints[i] < 0 || joints[i] > UINT16_MAX || joints[i] != std::floor(joints[i]))
            return invalid({"joints[", i, "] is ", joints[i], ", but must be a whole number from 0 to 65535."});
        Influence& set = (i % width < 4 ? mesh.influences : mesh.secondInfluences)[i / width];
        set.joints[i % 4] = static_cast<uint16_t>(joints[i]);
        set.weights[static_cast<int>(i % 4)] = static_cast<float>(weights[i]);
    }
    return {};
}

Status addMorphs(MeshData& mesh, Numbers positions, Numbers normals) {
    if (positions.size() % (mesh.vertices.size() * 3) != 0) {
        return invalid({"morphPositions has ", positions.size(), " numbers, but needs ", mesh.vertices.size() * 3,
                        " for each morph target."});
    }
    if (!normals.empty()) FWGL_TRY(checkCount("morphNormals", normals, positions.size()));
    if (!mesh.morphs.resize(positions.size() / 3)) return outOfMemory();
    for (size_t i = 0; i < positions.size(); i += 3) {
        mesh.morphs[i / 3].position = vec3(positions[i], positions[i + 1], positions[i + 2]);
        if (!normals.empty()) mesh.morphs[i / 3].normal = vec3(normals[i], normals[i + 1], normals[i + 2]);
    }
    return {};
}

Status useLists(World& world, Slot node, std::span<const Buffer<double>> lists, Numbers sizes) {
    using enum dialect::List;
    const auto list = [&](dialect::List name) { return Numbers(lists[static_cast<size_t>(name)]); };
    const MeshArrays arrays{list(positions), list(indices),   list(normals), list(uvs),
                            list(colors),    list(secondUvs), sizes};
    if (std::ranges::all_of(lists.subspan(static_cast<size_t>(tangents)), &Buffer<double>::empty))
        return setMeshArrays(world, node, arrays);
    FWGL_LET(mesh, meshFromArrays(arrays, topologyOf(world.kindOf(node)), isJoined(world, node)));
    FWGL_TRY(addTangents(mesh, list(tangents)));
    FWGL_TRY(addInfluences(mesh, list(joints), list(weights)));
    FWGL_TRY(addMorphs(mesh, list(morphPositions), list(morphNormals)));
    return setMesh(world, node, std::move(mesh));
}

} // namespace

Status readList(const xml::Element& element, std::string_view name, Buffer<double>& numbers) {
    const xml::Attribute* list = xml::attribute(element, name);
    if (!list) return {};
    return xml::at(element, *list, parseNumbers(list->Value(), name.ends_with("vs") || name == "indices", numbers));
}

Result<dvec3> readMeshLists(World& world, const xml::Element& element, Slot node) {
    std::array<Buffer<double>, static_cast<size_t>(dialect::List::morphNormals) + 1> lists;
    std::string_view names = dialect::geometryAttributes(world.kindOf(node));
    for (size_t i = 0; !names.empty(); ++i) FWGL_TRY(readList(element, takeWord(names), lists[i]));
    const auto [geometry, joints] = xml::attributes(element, "geometry", "joints");
    const bool mayMove = hasCustomVertices(world.kindOf(node)) && !geometry && !joints;
    Buffer<double>& positions = lists[0];
    const dvec3 origin = mayMove ? originOfPositions(positions) : dvec3(0);
    for (size_t i = 0; i < positions.size(); ++i) positions[i] -= origin[static_cast<int>(i % 3)];
    Buffer<double> sizes;
    if (world.kindOf(node) == Kind::points) FWGL_TRY(readList(element, "sizes", sizes));
    FWGL_TRY(xml::at(element, useLists(world, node, lists, sizes)));
    return origin;
}

} // namespace fwgl
