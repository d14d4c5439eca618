#include "render/software/labels.hpp"

#include "render/labels/label_store.hpp"

namespace fwgl::software {
namespace {

/// A vertex's UV is in texels from the quad's first, and its normal holds the quad's number and the halo's width.
void addQuad(const LabelStore& store, const DrawStyle& label, const Placement& placement, Vertex vertex,
             MeshData& mesh) {
    const GlyphQuad& quad = store.quads[static_cast<size_t>(placement.quad)];
    if (quad.planes > 1 && vertex.normal.y > 0) return;
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    vertex.normal.x = placement.quad;
    for (uint32_t corner = 0; corner < 4; ++corner) {
        vertex.uv = vec2(corner & 1U, corner >> 1) * (quad.size - 1.0F);
        const vec2 point = (placement.pen + quad.corner + (vertex.uv * quad.texelSize)) * placement.scale;
        vertex.position = vec3(vec2(point.x / label.layout.aspect, 1 - point.y) - vec2(label.anchor), 0);
        mesh.vertices.pushReserved(vertex);
    }
    for (const uint32_t corner : {0, 1, 2, 1, 2, 3}) mesh.indices.pushReserved(first + corner);
}

/// With bilinear filtering.
float atlasAt(const GlyphAtlas& atlas, const GlyphQuad& quad, const vec2& texel, int plane) {
    const vec2 inside = glm::clamp(texel, vec2(0), quad.size - 1.0F);
    const vec2 low = glm::min(glm::floor(inside), quad.size - 2.0F);
    const glm::uvec2 at = quad.start + low + vec2(static_cast<float>(plane) * quad.size.x, 0);
    const auto along = [&](const AtlasRow& row) {
        return glm::mix(static_cast<float>(row[at.x]), static_cast<float>(row[at.x + 1]), inside.x - low.x);
    };
    return glm::mix(along(atlas.texels[at.y]), along(atlas.texels[at.y + 1]), inside.y - low.y) / 255;
}

} // namespace

bool buildLabelMesh(const World& world, Slot node, MeshData& mesh) {
    const DrawStyle& label = world.drawStyles[world.dataSlotOf(node)];
    const size_t count = label.layout.count;
    mesh.vertices.clear();
    mesh.indices.clear();
    if (!mesh.vertices.reserve(count * 8) || !mesh.indices.reserve(count * 12)) return false;
    const auto addAll = [&](const Vertex& vertex) {
        for (size_t i = 0; i < count; ++i)
            addQuad(*world.labels, label, world.labels->placements[label.layout.first + i], vertex, mesh);
    };
    if (label.halo && label.haloWidth > 0) {
        const Color& halo = *label.halo;
        addAll({.normal = vec3(0, label.haloWidth, 0),
                .color = {toColorByte(halo.r), toColorByte(halo.g), toColorByte(halo.b), toColorByte(halo.a)}});
    }
    addAll({});
    return true;
}

vec4 glyphColorAt(const LabelStore& store, const Fragment& fragment, const vec3& ink) {
    const GlyphQuad& quad = store.quads[static_cast<size_t>(std::nearbyint(fragment.at.localNormal.x))];
    const float haloWidth = fragment.at.localNormal.y;
    const float edge = fieldEdge - (haloWidth * fieldPerLine);
    const vec2 alongX = fragment.uvDerivatives[0];
    const vec2 alongY = fragment.uvDerivatives[1];
    const float ramp = std::clamp(glm::length(alongX) * quad.texelSize * fieldPerLine / 2, 1e-5F, 2 * edge);
    vec2 offset(0.125F, -0.375F);
    vec4 sum(0);
    for (int i = 0; i < 4; ++i, offset = {-offset.y, offset.x}) {
        const vec2 texel = vec2(fragment.at.uvs) + (alongX * offset.x) + (alongY * offset.y);
        const auto plane = [&](int number) { return atlasAt(store.atlas, quad, texel, number); };
        if (quad.planes > 1) sum += vec4(plane(0), plane(1), plane(2), plane(3));
        else sum += std::clamp(((plane(0) - edge) / ramp) + 0.5F, 0.0F, 1.0F);
    }
    const vec3 color = quad.planes > 1 ? vec3(sum) / std::max(sum.a, 1e-4F) : ink;
    return fragment.at.color * vec4(haloWidth > 0 ? vec3(1) : color, sum.a / 4);
}

} // namespace fwgl::software
