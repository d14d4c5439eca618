#include "render/view/dashes.hpp"

namespace fwgl {

DashWalker::DashWalker(const DrawStyle& style, const FrameUniforms& constants)
    : size_(constants.size), ends_(style.dashes * constants.pixelRatio),
      start_(style.dashOffset * constants.pixelRatio) {
    for (int i = 1; i < 4; ++i) ends_[i] += ends_[i - 1];
}

SegmentDashes DashWalker::next(std::span<const uint32_t, 2> edge, dvec4 from, dvec4 to) {
    if (std::exchange(lastVertex_, edge[1]) != edge[0]) distance_ = start_;
    const double a = from.z + from.w;
    const double b = to.z + to.w;
    if (a < 0 && b < 0) return {.ends = ends_};
    if (a < 0 || b < 0) (a < 0 ? from : to) = glm::mix(from, to, a / (a - b));
    const dvec2 start = ((dvec2(from) / from.w) + 1.0) * size_ / 2.0;
    const dvec2 along = (((dvec2(to) / to.w) + 1.0) * size_ / 2.0) - start;
    const double length = glm::length(along);
    const dvec2 direction = length > 0 ? along / length : dvec2(0);
    // Whole patterns are taken off, since a float could not count the pixels of a line that starts far off the screen.
    const double atOrigin = glm::mod(distance_ - glm::dot(direction, start), static_cast<double>(ends_.w));
    distance_ += length;
    return {vec4(direction, 0, atOrigin), ends_};
}

Status listDashes(const World& world, const Frame& frame, const Pass& pass, const Draw& draw,
                  TrackedBuffer<uvec4>& table, uint32_t& end) {
    const PassSpace& shown = pass.spaces[draw.space];
    for (uint32_t at = draw.first; at < draw.first + draw.count; ++at) {
        const uint32_t row = pass.rows[at];
        const Slot node = shown.space->rows[row].node;
        FWGL_LET(mesh, world.shownMesh(node));
        const MeshData& data = mesh->data;
        if (!table.grow(end + data.indices.size())) return outOfMemory();
        const dmat4 toClip = multiply(pass.projection, multiply(shown.toEye, matrixOf(shown.space->matrices[row])));
        const auto clipOf = [&](uint32_t vertex) { return toClip * dvec4(data.vertices[vertex].position, 1); };
        DashWalker walker(world.drawStyles[world.dataSlotOf(node)], frame.constants);
        for (size_t i = 0; i < data.indices.size(); i += 2) {
            const std::span edge = std::span(data.indices).subspan(i).first<2>();
            const SegmentDashes dashes = walker.next(edge, clipOf(edge[0]), clipOf(edge[1]));
            table.update(end++, std::bit_cast<uvec4>(dashes.phase));
            table.update(end++, std::bit_cast<uvec4>(dashes.ends));
        }
    }
    return {};
}

} // namespace fwgl
