#include "render/webgl2/gpu_meshes.hpp"

#include <cstddef>

#include "geometry/edges.hpp"
#include "geometry/line_joints.hpp"

namespace fwgl::webgl2 {
namespace {

constexpr size_t verticesPerInstance = 1536;
/// The calls that upload one mesh take about as long as copying this much.
constexpr size_t bytesPerCall = 4096;

/// A power of two, or the most that an instance holds, so that a growing crowd is uploaded only a few times.
uint32_t copiesFor(const MeshData& mesh, uint32_t objects) {
    if (!hasOnlyBasicAttributes(mesh) || mesh.isDynamic()) return 1;
    const auto most =
        static_cast<uint32_t>(verticesPerInstance / std::max(mesh.vertices.size(), mesh.indices.size() / 6));
    return std::max(std::min(std::bit_ceil(objects), most), 1U);
}

size_t versionFor(const MeshData& mesh, DrawMode mode) {
    if (!drawsEdges(mesh, mode)) return 0;
    return mode == DrawMode::hairlines ? 1 : 2;
}

void attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, static_cast<GLsizei>(stride),
                          start);
}

void allocate(GLenum target, GlBuffer& buffer, size_t bytes, bool isDynamic = false) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(bytes), nullptr, isDynamic ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
}

void write(GLenum target, GlBuffer& buffer, size_t offset, std::span<const std::byte> bytes) {
    glBindBuffer(target, buffer.name());
    glBufferSubData(target, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

/// Writes each run of blocks that has changed after `since`, or all of them if that is 0.
void writeChanged(GLenum target, GlBuffer& buffer, std::span<const std::byte> bytes, size_t itemBytes,
                  std::span<const Stamp> stamps, Stamp since) {
    const size_t blockBytes = MeshChanges::blockItems * itemBytes;
    for (size_t first = 0, end = 0; first < stamps.size(); first = end + 1) {
        end = first;
        while (end < stamps.size() && (since == 0 || stamps[end] > since)) ++end;
        const size_t offset = first * blockBytes;
        if (end > first)
            write(target, buffer, offset, bytes.subspan(offset, std::min(end * blockBytes, bytes.size()) - offset));
    }
}

/// Stamps each block of `next` that `shown` does not have as it is.
bool stampChanges(std::span<const std::byte> next, std::span<const std::byte> shown, size_t itemBytes,
                  Buffer<Stamp>& stamps, Stamp now) {
    const size_t blockBytes = MeshChanges::blockItems * itemBytes;
    if (!stamps.resize((next.size() + blockBytes - 1) / blockBytes)) return false;
    for (size_t at = 0; at < next.size(); at += blockBytes) {
        const size_t count = std::min(blockBytes, next.size() - at);
        if (at + count > shown.size() || std::memcmp(&next[at], &shown[at], count) != 0) stamps[at / blockBytes] = now;
    }
    return true;
}

bool writeIndices(GlBuffer& buffer, bool areShort, size_t first, std::span<const uint32_t> indices) {
    if (!areShort) {
        write(GL_ELEMENT_ARRAY_BUFFER, buffer, first * sizeof(uint32_t), std::as_bytes(indices));
        return true;
    }
    Buffer<uint16_t> narrow;
    if (!narrow.reserve(indices.size())) return false;
    for (const uint32_t index : indices) narrow.pushReserved(static_cast<uint16_t>(index));
    write(GL_ELEMENT_ARRAY_BUFFER, buffer, first * sizeof(uint16_t), narrow.bytes());
    return true;
}

/// Four corners for each line, in the form that shaders/wide-lines.glsl widens.
bool addRectangles(const MeshData& mesh, std::span<const uint32_t> edges, MeshData& wide) {
    if (!wide.vertices.reserve(edges.size() * 2) || !wide.indices.reserve(edges.size() * 3)) return false;
    for (size_t i = 0; i < edges.size(); ++i) {
        Vertex corner = mesh.vertices[edges[i]];
        corner.normal = mesh.vertices[edges[i ^ 1U]].position;
        const auto first = static_cast<uint32_t>(i / 2 * 4);
        for (const float side : {-1.0F, 1.0F}) {
            corner.uv = {side, i % 2 == 0 ? 1 : -1};
            wide.vertices.pushReserved(corner);
            if (!hasOnlyBasicAttributes(mesh) && !wide.secondUvs.push(vec2(edges[i], edges[i ^ 1U]))) return false;
        }
        for (uint32_t k = 0; k < 3; ++k) wide.indices.pushReserved(first + k + (i % 2));
    }
    return true;
}

/// Gives each corner of those rectangles the far ends of its line's two neighbours: a position, and an index from 1,
/// which is negated for the start of a loop.
Status writeJoints(const MeshData& mesh, std::span<const uint32_t> edges, uint32_t copies, GlBuffer& buffer) {
    FWGL_LET(neighbors, neighborsOf(mesh, edges));
    Buffer<vec4> ends;
    if (!ends.reserve(edges.size() * 4 * copies)) return outOfMemory();
    for (size_t i = 0; i < edges.size() * 4 * copies; ++i) {
        const uint32_t far = neighbors[((i / 8 * 2) + (i % 2)) % edges.size()];
        const uint32_t index = far & ~loopStartFlag;
        const auto number = static_cast<float>(index + 1);
        ends.pushReserved(far == noNeighbor ? vec4(0)
                                            : vec4(mesh.vertices[index].position, far == index ? number : -number));
    }
    allocate(GL_ARRAY_BUFFER, buffer, ends.bytes().size());
    write(GL_ARRAY_BUFFER, buffer, 0, ends.bytes());
    for (GLuint i = 0; i < 2; ++i) attribute(8 + i, 4, GL_FLOAT, 2 * sizeof(vec4), i * sizeof(vec4));
    return {};
}

bool repeat(std::span<const Vertex> vertices, std::span<const uint32_t> indices, uint32_t copies, uint32_t firstVertex,
            MeshData& repeated) {
    if (!repeated.indices.reserve(indices.size() * copies)) return false;
    for (uint32_t copy = 0; copy < copies; ++copy) {
        const uint32_t start = firstVertex + static_cast<uint32_t>(repeated.vertices.size());
        if (!repeated.vertices.append(vertices)) return false;
        for (const uint32_t index : indices) repeated.indices.pushReserved(start + index);
    }
    return true;
}

} // namespace

void GpuMeshes::bind(GLuint vertexArray) {
    if (std::exchange(bound_, vertexArray) != vertexArray) glBindVertexArray(vertexArray);
}

void GpuMeshes::forgetRemoved(const World& world) { versions_.forgetRemoved(world.meshes.slots()); }

bool GpuMeshes::isCurrent(const Version& version, const MeshData& mesh) const {
    return (version.generation == 0 || version.generation == generation_) && version.updated == mesh.changes.latest &&
           version.copies >= copiesFor(mesh, version.maxObjects);
}

Result<GpuMeshes::Demand> GpuMeshes::tally(const World& world, const Pass& pass, Buffer<const MeshRange*>& ranges) {
    Demand demand;
    ++tallies_;
    ranges.clear();
    if (!ranges.reserve(pass.draws.size())) return outOfMemory();
    for (const Draw& draw : pass.draws) {
        const BatchKey& key = pass.keyOf(draw);
        const MeshData& mesh = world.meshes[key.mesh.slot].data;
        Versions* versions = versions_.of(key.mesh);
        if (!versions) return outOfMemory();
        Version& version = (*versions)[versionFor(mesh, key.drawMode)];
        ranges.pushReserved(&version);
        const bool needsJoints = key.drawMode == DrawMode::wideLines && key.alpha == AlphaClass::blended;
        if (needsJoints && !std::exchange(version.hasJoints, true)) version.copies = version.lastTally = 0;
        if (std::exchange(version.lastTally, tallies_) == tallies_ && draw.count <= version.maxObjects) continue;
        version.maxObjects = std::max(version.maxObjects, draw.count);
        const Size size = Size(mesh.vertices.size(), mesh.indices.size()) *
                          (sharesBuffers(mesh, key.drawMode) ? copiesFor(mesh, version.maxObjects) : 0);
        demand.all += size;
        if (isCurrent(version, mesh)) continue;
        demand.missing += size;
        demand.isMet = false;
    }
    return demand;
}

Status GpuMeshes::makeResident(const World& world, const Pass& pass, Buffer<const MeshRange*>& ranges,
                               UploadBudget& budget) {
    FWGL_LET(demand, tally(world, pass, ranges));
    if (demand.isMet) return {};
    changed_ = nextStamp();
    if (glm::any(glm::greaterThan(used_ + demand.missing, capacity_)))
        reallocate(demand.all, world.meshes.slots().removals());
    for (const Draw& draw : pass.draws) {
        const BatchKey& key = pass.keyOf(draw);
        const MeshData& mesh = world.meshes[key.mesh.slot].data;
        Version& version = (*versions_.of(key.mesh))[versionFor(mesh, key.drawMode)];
        if (isCurrent(version, mesh)) continue;
        // A mesh that changes in every frame would never catch up under a budget.
        if (mesh.isDynamic()) {
            if (versionFor(mesh, key.drawMode) == 0) uploadChanges(mesh, version);
            else if (version.hasJoints || !hasOnlyBasicAttributes(mesh)) FWGL_TRY(upload(mesh, key.drawMode, version));
            else FWGL_TRY(uploadChangedEdges(mesh, key.drawMode, version));
            version.updated = mesh.changes.latest;
            continue;
        }
        if (!budget.hasRoom()) break;
        if (versionFor(mesh, key.drawMode) == 0 && !sharesBuffers(mesh, key.drawMode)) {
            FWGL_TRY(uploadPart(mesh, version, budget));
        } else {
            FWGL_TRY(upload(mesh, key.drawMode, version));
            budget.spend(mesh.vertices.bytes().size() + mesh.indices.bytes().size());
        }
        budget.spend(bytesPerCall);
    }
    return {};
}

/// Starts the shared buffers again, empty, which also drops the meshes that have been freed.
void GpuMeshes::reallocate(Size wanted, uint32_t removals) {
    // If none has been, it was other passes and canvases that filled them, and those will need their room again.
    const bool isCrowded = std::exchange(removalsAtReset_, removals) == removals;
    capacity_ = glm::max((isCrowded ? used_ + wanted : wanted) * 2U, Size(1 << 13, 1 << 15));
    used_ = Size(0);
    ++generation_;
    prepare(shared_, capacity_, nullptr);
}

void GpuMeshes::prepare(Buffers& buffers, Size size, const MeshData* extras) {
    bind(buffers.vertexArray.name());
    // The highest value of an index restarts the primitive.
    const bool isDynamic = extras != nullptr && extras->isDynamic();
    buffers.hasShortIndices = size.x <= UINT16_MAX && !isDynamic;
    allocate(GL_ELEMENT_ARRAY_BUFFER, buffers.lists[1],
             size.y * (buffers.hasShortIndices ? sizeof(uint16_t) : sizeof(uint32_t)), isDynamic);
    allocate(GL_ARRAY_BUFFER, buffers.lists[0], size.x * sizeof(Vertex), isDynamic);
    attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
    for (GLuint i = 0; extras && i < 2; ++i) {
        const std::span bytes = i == 0 ? extras->secondUvs.bytes() : extras->tangents.bytes();
        if (bytes.empty()) continue;
        allocate(GL_ARRAY_BUFFER, buffers.lists[2 + i], bytes.size());
        attribute(4 + i, i == 0 ? 2 : 4, GL_FLOAT, 0, 0);
    }
}

/// For a dynamic mesh. Its buffers grow by half at a time, and never shrink.
void GpuMeshes::uploadChanges(const MeshData& mesh, Version& version) {
    Buffers& buffers = version.own;
    const Size size(mesh.vertices.size(), mesh.indices.size());
    if (size.x > version.capacity.x || size.y > version.capacity.y) {
        version.capacity = glm::max(version.capacity, version.updated == 0 ? size : size + (size / 2U));
        version.updated = 0;
        prepare(buffers, version.capacity, &mesh);
        if (!mesh.secondUvs.empty()) write(GL_ARRAY_BUFFER, buffers.lists[2], 0, mesh.secondUvs.bytes());
        if (!mesh.tangents.empty()) write(GL_ARRAY_BUFFER, buffers.lists[3], 0, mesh.tangents.bytes());
    }
    bind(buffers.vertexArray.name());
    writeChanged(GL_ARRAY_BUFFER, buffers.lists[0], mesh.vertices.bytes(), sizeof(Vertex), mesh.changes.vertices,
                 version.updated);
    writeChanged(GL_ELEMENT_ARRAY_BUFFER, buffers.lists[1], mesh.indices.bytes(), sizeof(uint32_t),
                 mesh.changes.indices, version.updated);
    static_cast<MeshRange&>(version) = {buffers.vertexArray.name(), 0, 0, size.x, size.y, 1, false};
}

Status GpuMeshes::uploadChangedEdges(const MeshData& mesh, DrawMode mode, Version& version) {
    if (!version.dynamicEdges) version.dynamicEdges = std::make_unique<DynamicEdges>();
    auto& [edges, next, shown] = *version.dynamicEdges;
    if (edges.empty() || std::max(mesh.changes.layout, std::ranges::max(mesh.changes.indices)) > version.updated) {
        FWGL_LET(found, edgesOf(mesh));
        edges = std::move(found);
    }
    next.vertices.clear();
    next.indices.clear();
    const Stamp now = shown.changes.latest = mesh.changes.latest;
    const bool fits =
        (mode == DrawMode::wideLines ? addRectangles(mesh, edges, next)
                                     : next.vertices.append(mesh.vertices) && next.indices.append(edges)) &&
        stampChanges(next.vertices.bytes(), shown.vertices.bytes(), sizeof(Vertex), shown.changes.vertices, now) &&
        stampChanges(next.indices.bytes(), shown.indices.bytes(), sizeof(uint32_t), shown.changes.indices, now);
    if (!fits) return outOfMemory();
    std::swap(next.vertices, shown.vertices);
    std::swap(next.indices, shown.indices);
    uploadChanges(shown, version);
    return {};
}

/// For a mesh that goes as it is into buffers of its own, which can be filled over several calls.
Status GpuMeshes::uploadPart(const MeshData& mesh, Version& version, UploadBudget& budget) {
    constexpr size_t word = sizeof(uint32_t);
    Buffers& buffers = version.own;
    const Size size(mesh.vertices.size(), mesh.indices.size());
    if (version.sentWords[0] == 0) prepare(buffers, size, &mesh);
    bind(buffers.vertexArray.name());
    const std::array lists{mesh.vertices.bytes(), mesh.indices.bytes(), mesh.secondUvs.bytes(), mesh.tangents.bytes()};
    for (size_t i = 0; i < lists.size(); ++i) {
        size_t& sent = version.sentWords[i];
        const size_t count = budget.take((lists[i].size() / word) - sent, word);
        if (count == 0) continue;
        if (i != 1) write(GL_ARRAY_BUFFER, buffers.lists[i], sent * word, lists[i].subspan(sent * word, count * word));
        else if (!writeIndices(buffers.lists[1], buffers.hasShortIndices, sent, {&mesh.indices[sent], count}))
            return outOfMemory();
        sent += count;
    }
    if (budget.isShort) return {};
    static_cast<MeshRange&>(version) = {buffers.vertexArray.name(), 0, 0, size.x, size.y, 1, buffers.hasShortIndices};
    return {};
}

Status GpuMeshes::upload(const MeshData& mesh, DrawMode mode, Version& version) {
    std::span<const Vertex> vertices = mesh.vertices;
    std::span<const uint32_t> indices = mesh.indices;
    FWGL_LET(edges, versionFor(mesh, mode) > 0 ? edgesOf(mesh) : Buffer<uint32_t>());
    MeshData wide;
    if (!edges.empty()) indices = edges;
    if (mode == DrawMode::wideLines) {
        if (!addRectangles(mesh, edges, wide)) return outOfMemory();
        vertices = wide.vertices;
        indices = wide.indices;
    }
    const bool shares = sharesBuffers(mesh, mode);
    const uint32_t copies = copiesFor(mesh, version.maxObjects);
    const Size size(vertices.size(), indices.size());
    const Size first = shares ? used_ : Size(0);
    MeshData repeated;
    if (copies > 1 || first.x > 0) {
        if (!repeat(vertices, indices, copies, first.x, repeated)) return outOfMemory();
        vertices = repeated.vertices;
        indices = repeated.indices;
    }

    Buffers& buffers = shares ? shared_ : version.own;
    const MeshData& extras = mode == DrawMode::wideLines ? wide : mesh;
    if (shares) used_ += size * copies;
    else prepare(buffers, size * copies, &extras);
    bind(buffers.vertexArray.name());
    write(GL_ARRAY_BUFFER, buffers.lists[0], first.x * sizeof(Vertex), std::as_bytes(vertices));
    if (!writeIndices(buffers.lists[1], buffers.hasShortIndices, first.y, indices)) return outOfMemory();
    if (version.hasJoints) FWGL_TRY(writeJoints(mesh, edges, copies, version.joints));
    if (!extras.secondUvs.empty()) write(GL_ARRAY_BUFFER, buffers.lists[2], 0, extras.secondUvs.bytes());
    if (!extras.tangents.empty()) write(GL_ARRAY_BUFFER, buffers.lists[3], 0, extras.tangents.bytes());
    static_cast<MeshRange&>(version) = {buffers.vertexArray.name(), first.x, first.y, size.x, size.y, copies,
                                        buffers.hasShortIndices};
    version.generation = shares ? generation_ : 0;
    return {};
}

} // namespace fwgl::webgl2
