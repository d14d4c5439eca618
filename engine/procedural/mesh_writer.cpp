#include "procedural/mesh_writer.hpp"

namespace fwgl::procedural {

void MeshWriter::setColor(const dvec4& color) {
    vertex_.color = {toColorByte(color.r), toColorByte(color.g), toColorByte(color.b), toColorByte(color.a)};
}

uint32_t MeshWriter::addVertex(const dvec3& position, const dvec3& normal, const dvec2& uv) {
    const uint32_t index = next();
    // The store refuses what is out of range, once that is safely a float.
    const dvec3 limited = glm::clamp(position, -2 * largestNumber, 2 * largestNumber);
    fits_ = fits_ && mesh_.vertices.push({limited, normal, uv, vertex_.color});
    return index;
}

void MeshWriter::addLine(uint32_t from, uint32_t to) { fits_ = fits_ && mesh_.indices.append(std::array{from, to}); }

void MeshWriter::addTriangle(uint32_t a, uint32_t b, uint32_t c) {
    if (!fits_) return;
    const auto at = [&](uint32_t index) { return mesh_.vertices[index].position; };
    if (at(a) != at(b) && at(b) != at(c) && at(c) != at(a)) fits_ = mesh_.indices.append(std::array{a, b, c});
}

void MeshWriter::joinRows(uint32_t count) {
    for (uint32_t above = next() - count; fits_ && above + 1 < next(); ++above) {
        addTriangle(above - count, above - count + 1, above + 1);
        addTriangle(above - count, above + 1, above);
    }
}

Result<MeshData> MeshWriter::finish() {
    if (!fits_) return outOfMemory();
    return std::move(mesh_);
}

} // namespace fwgl::procedural
