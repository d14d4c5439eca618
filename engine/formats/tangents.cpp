#include "formats/tangents.hpp"

#include <mikktspace.h>

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "scene/assets/material.hpp"

namespace fwgl {
namespace {

/// On a denser mesh, neighbouring triangles have nearly the same tangent, so smoothing it is not worth the time.
constexpr size_t maxTriangles = size_t{1} << 17;
/// MikkTSpace recurses over the corners that meet at a position, and compares each pair of them.
constexpr uint32_t maxValence = 2048;
constexpr uint64_t maxPairsPerCorner = 128;
/// It has quadratic fallbacks for when an allocation fails, so the room is checked first.
constexpr size_t bytesPerTriangle = 320;

struct Surface {
    const MeshRecord* mesh = nullptr;
    bool usesSecondUvs = false;
    /// The first corner of each triangle that is not degenerate. MikkTSpace takes quadratic time over the others.
    Buffer<uint32_t> faces;
    /// One for each corner of `faces`.
    Buffer<vec4> tangents;

    [[nodiscard]] vec2 uvOf(uint32_t vertex) const {
        return usesSecondUvs ? mesh->secondUvs[vertex] : mesh->vertices[vertex].uv;
    }
    [[nodiscard]] uint32_t vertexAt(int face, int corner) const {
        return mesh->indices[faces[static_cast<size_t>(face)] + static_cast<size_t>(corner)];
    }
};

/// The map whose UVs define the tangent space, or null.
const TextureRecord* tangentSpaceMapOf(const MaterialRecord& material) {
    using enum MaterialMap;
    for (const MaterialMap map : {normal, bump, clearcoatNormal, anisotropy}) {
        const auto index = static_cast<size_t>(map);
        if (index < material.maps.size() && material.maps[index]) return material.maps[index].get();
    }
    return nullptr;
}

bool turnsAxes(const TextureRecord& map) {
    const dvec4 tiling = map.settings.find("tiling").value_or(dvec4(1));
    return map.settings.number("rotation") != 0 || tiling.x < 0 || tiling.y < 0;
}

/// Whether a morph target turns over a tenth of the triangles by more than 30 degrees. Morphs do not move tangents.
bool morphsTurnTangents(const Surface& surface) {
    const MeshRecord& mesh = *surface.mesh;
    for (size_t target = 0; target < mesh.morphs.size(); target += mesh.vertices.size()) {
        size_t turned = 0;
        for (const uint32_t first : surface.faces) {
            vec3 before(0);
            vec3 change(0);
            for (uint32_t k = 0; k < 3; ++k) {
                const auto vertex = [&](uint32_t step) { return mesh.indices[first + ((k + step) % 3)]; };
                const float across = surface.uvOf(vertex(1)).y - surface.uvOf(vertex(2)).y;
                before += mesh.vertices[vertex(0)].position * across;
                change += mesh.morphs[target + vertex(0)].position * across;
            }
            const vec3 after = before + change;
            if (glm::dot(before, after) < 0.866F * glm::length(before) * glm::length(after)) ++turned;
        }
        if (turned * 10 > surface.faces.size()) return true;
    }
    return false;
}

/// Lists the faces. False if the mesh has no UVs, or has so many corners at one position that MikkTSpace would be slow.
Result<bool> listFaces(Surface& surface) {
    const MeshRecord& mesh = *surface.mesh;
    // Positions that share a cell only make the estimate higher.
    Buffer<uint32_t> valences;
    if (!valences.resize(std::bit_ceil(mesh.indices.size())) || !surface.faces.reserve(mesh.indices.size() / 3))
        return outOfMemory();
    uint64_t pairs = 0;
    bool hasUvs = false;
    for (uint32_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        // Adding 0 makes -0 hash as 0.
        const auto at = [&](uint32_t k) { return mesh.vertices[mesh.indices[first + k]].position + 0.0F; };
        const std::array corners = {at(0), at(1), at(2)};
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
        surface.faces.pushReserved(first);
        hasUvs = hasUvs || surface.uvOf(mesh.indices[first]) != surface.uvOf(mesh.indices[first + 1]);
        for (const vec3& corner : corners) {
            const uint32_t valence = ++valences[hashValue(corner) & (valences.size() - 1)];
            if (valence > maxValence) return false;
            pairs += valence;
        }
    }
    return hasUvs && pairs <= maxPairsPerCorner * mesh.indices.size();
}

Surface& surfaceOf(const SMikkTSpaceContext* context) { return *static_cast<Surface*>(context->m_pUserData); }

template <vec3 Vertex::* Attribute>
void getVector(const SMikkTSpaceContext* context, float* out, int face, int corner) {
    const Surface& surface = surfaceOf(context);
    std::memcpy(out, &(surface.mesh->vertices[surface.vertexAt(face, corner)].*Attribute), sizeof(vec3));
}

void getUv(const SMikkTSpaceContext* context, float* out, int face, int corner) {
    const Surface& surface = surfaceOf(context);
    const vec2 uv = surface.uvOf(surface.vertexAt(face, corner));
    std::memcpy(out, &uv, sizeof uv);
}

/// Our V axis points up the image, as a normal map's green does, so the sign needs no flip.
void setTangent(const SMikkTSpaceContext* context, const float* tangent, float sign, int face, int corner) {
    const vec3 direction(tangent[0], tangent[1], tangent[2]);
    const bool isUnit = std::abs(glm::dot(direction, direction) - 1) < 1e-4F;
    surfaceOf(context).tangents[(static_cast<size_t>(face) * 3) + static_cast<size_t>(corner)] =
        vec4(isUnit ? direction : vec3(1, 0, 0), sign);
}

Status runMikkTSpace(Surface& surface) {
    if (!surface.tangents.resizeUninitialized(surface.faces.size() * 3) ||
        !hasRoomFor(surface.faces.size() * bytesPerTriangle))
        return outOfMemory();
    SMikkTSpaceInterface callbacks{
        .m_getNumFaces =
            [](const SMikkTSpaceContext* context) { return static_cast<int>(surfaceOf(context).faces.size()); },
        .m_getNumVerticesOfFace = [](const SMikkTSpaceContext*, int) { return 3; },
        .m_getPosition = getVector<&Vertex::position>,
        .m_getNormal = getVector<&Vertex::normal>,
        .m_getTexCoord = getUv,
        .m_setTSpaceBasic = setTangent};
    const SMikkTSpaceContext context{&callbacks, &surface};
    return genTangSpaceDefault(&context) ? Status() : outOfMemory();
}

/// Gives `split` its indices and tangents. Returns the original of each of its vertices.
Result<Buffer<uint32_t>> splitVertices(const Surface& surface, MeshData& split) {
    const size_t count = surface.mesh->vertices.size();
    Buffer<uint32_t> originals;
    // Links the copies of a vertex. A copy is never vertex 0.
    Buffer<uint32_t> next;
    if (!split.indices.append(surface.mesh->indices) || !split.tangents.resize(count) || !originals.resize(count) ||
        !next.resize(count))
        return outOfMemory();
    for (uint32_t i = 0; i < count; ++i) originals[i] = i;
    for (size_t i = 0; i < surface.tangents.size(); ++i) {
        const vec4& tangent = surface.tangents[i];
        uint32_t& vertex = split.indices[surface.faces[i / 3] + (i % 3)];
        if (split.tangents[vertex].w == 0) split.tangents[vertex] = tangent;
        while (split.tangents[vertex] != tangent && next[vertex]) vertex = next[vertex];
        if (split.tangents[vertex] == tangent) continue;
        const uint32_t original = originals[vertex];
        const auto copy = static_cast<uint32_t>(originals.size());
        next[std::exchange(vertex, copy)] = copy;
        if (!originals.push(original) || !next.push(0) || !split.tangents.push(tangent)) return outOfMemory();
    }
    for (vec4& tangent : split.tangents) tangent = tangent.w == 0 ? vec4(1, 0, 0, 1) : tangent;
    return originals;
}

/// `from` has `count` items for each morph target, or is one such list, or is empty.
template <class T>
bool gather(std::span<const T> from, size_t count, std::span<const uint32_t> originals, Buffer<T>& to) {
    if (!to.reserve(from.size() / count * originals.size())) return false;
    for (size_t start = 0; start < from.size(); start += count) {
        for (const uint32_t original : originals) to.pushReserved(from[start + original]);
    }
    return true;
}

} // namespace

bool needsTangents(const MaterialRecord& material) {
    return tangentSpaceMapOf(material) != nullptr || material.settings.number("anisotropy") != 0;
}

Status generateTangents(MeshRecord& mesh, const MaterialRecord& material) {
    const TextureRecord* map = tangentSpaceMapOf(material);
    const bool isWanted = needsTangents(material) && (map == nullptr || !turnsAxes(*map));
    if (!isWanted || mesh.topology != Topology::triangles || !mesh.tangents.empty() ||
        mesh.indices.size() / 3 > maxTriangles)
        return {};
    Surface surface{&mesh, map != nullptr && map->settings.number("uvSet") != 0 && !mesh.secondUvs.empty()};
    FWGL_LET(isSuitable, listFaces(surface));
    if (!isSuitable || morphsTurnTangents(surface)) return {};
    FWGL_TRY(runMikkTSpace(surface));

    MeshData split;
    FWGL_LET(originals, splitVertices(surface, split));
    const size_t count = mesh.vertices.size();
    FWGL_TRY(limits::checkVertexCount(originals.size()));
    if (uint64_t{mesh.morphTargetCount()} * originals.size() > INT32_MAX ||
        !gather(mesh.vertices, count, originals, split.vertices) ||
        !gather(mesh.secondUvs, count, originals, split.secondUvs) ||
        !gather(mesh.influences, count, originals, split.influences) ||
        !gather(mesh.secondInfluences, count, originals, split.secondInfluences) ||
        !gather(mesh.morphs, count, originals, split.morphs))
        return outOfMemory();
    mesh.owned = std::move(split);
    mesh.pointAt(mesh.owned);
    return {};
}

Status generateTangents(Document& document) {
    for (const NodeRecord& node : document.nodes) {
        if (node.mesh && node.material) FWGL_TRY(generateTangents(*node.mesh, *node.material));
    }
    return {};
}

} // namespace fwgl
