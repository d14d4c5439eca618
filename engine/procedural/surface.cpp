#include "procedural/surface.hpp"

namespace fwgl::procedural {
namespace {

/// One edge of the grid.
struct Border {
    size_t first = 0;
    size_t step = 0;
    size_t count = 0;

    size_t operator[](size_t i) const { return first + (i * step); }
};

class Seams {
public:
    explicit Seams(Mesh& mesh) : data_(&mesh.data), tolerance_(glm::length(mesh.bounds.halfSize()) * 1e-6) {}

    void join(const Border& a, const Border& b) {
        for (size_t i = 0; i < a.count; ++i) {
            const dvec3 one = normalAt(a[i]);
            const dvec3 other = normalAt(b[i]);
            // Edges that meet at an angle, or back to front, keep their crease.
            if (!coincide(a[i], b[i]) || glm::dot(one, other) < 0.5) continue;
            for (const size_t vertex : {a[i], b[i]}) setNormal(vertex, glm::normalize(one + other));
        }
    }

    /// `inner` is the line of vertices next to `border`. The pole faces as the fan of triangles between them does.
    void closePole(const Border& border, const Border& inner) {
        dvec3 area(0);
        dvec3 outward(0);
        for (size_t i = 1; i < border.count; ++i) {
            if (!coincide(border[0], border[i])) return;
            area += areaVector(positionAt(border[0]), positionAt(inner[i - 1]), positionAt(inner[i]));
            outward += normalAt(inner[i]);
        }
        const dvec3 normal = normalizeOr(glm::dot(area, outward) < 0 ? -area : area, {0, 1, 0});
        for (size_t i = 0; i < border.count; ++i) setNormal(border[i], normal);
    }

private:
    [[nodiscard]] dvec3 positionAt(size_t vertex) const { return data_->vertices[vertex].position; }
    [[nodiscard]] dvec3 normalAt(size_t vertex) const { return data_->vertices[vertex].normal; }
    [[nodiscard]] bool coincide(size_t a, size_t b) const {
        return glm::distance(positionAt(a), positionAt(b)) <= tolerance_;
    }
    void setNormal(size_t vertex, const dvec3& normal) {
        data_->vertices[vertex].normal = normal;
        data_->changes.vertices[vertex / MeshChanges::blockItems] = data_->changes.latest;
    }

    MeshData* data_;
    double tolerance_;
};

} // namespace

void smoothSeams(Mesh& mesh, uint32_t columns) {
    const size_t rows = mesh.data.vertices.size() / columns;
    if (rows < 3 || columns < 3) return;
    const auto row = [&](size_t index) { return Border{index * columns, 1, columns}; };
    const auto column = [&](size_t index) { return Border{index, columns, rows}; };
    Seams seams(mesh);
    seams.join(column(0), column(columns - 1));
    seams.join(row(0), row(rows - 1));
    seams.closePole(row(0), row(1));
    seams.closePole(row(rows - 1), row(rows - 2));
    seams.closePole(column(0), column(1));
    seams.closePole(column(columns - 1), column(columns - 2));
}

} // namespace fwgl::procedural
