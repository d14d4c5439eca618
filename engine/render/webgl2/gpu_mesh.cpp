#include "render/webgl2/gpu_mesh.hpp"

#include <cstddef>

namespace fwgl::webgl2 {
namespace {

constexpr size_t verticesPerInstance = 1536;
constexpr uint32_t fewestObjectsToRepeat = 64;

void attribute(GLuint location, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, sizeof(Vertex), start);
}

void fill(GLenum target, GLuint buffer, std::span<const std::byte> bytes) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

} // namespace

Result<uint32_t> GpuMesh::bind(const MeshData& mesh, uint32_t objects) {
    glBindVertexArray(vertexArray_.name());
    const size_t fitting = verticesPerInstance / std::max(mesh.vertices.size(), mesh.indices.size() / 6);
    const uint32_t wanted = objects < fewestObjectsToRepeat ? 1 : std::max(static_cast<uint32_t>(fitting), 1U);
    if (wanted > copies_ && !upload(mesh, wanted)) return outOfMemory();
    return copies_;
}

bool GpuMesh::upload(const MeshData& mesh, uint32_t copies) {
    MeshData repeated;
    for (uint32_t copy = 0; copies > 1 && copy < copies; ++copy) {
        const auto base = static_cast<uint32_t>(repeated.vertices.size());
        if (!repeated.vertices.append(mesh.vertices)) return false;
        for (const uint32_t index : mesh.indices) {
            if (!repeated.indices.push(base + index)) return false;
        }
    }
    const MeshData& data = copies > 1 ? repeated : mesh;
    fill(GL_ARRAY_BUFFER, vertices_.name(), data.vertices.bytes());
    fill(GL_ELEMENT_ARRAY_BUFFER, indices_.name(), data.indices.bytes());
    attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
    attribute(1, 3, GL_FLOAT, offsetof(Vertex, normal));
    attribute(2, 2, GL_FLOAT, offsetof(Vertex, uv));
    attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    copies_ = copies;
    return true;
}

} // namespace fwgl::webgl2
