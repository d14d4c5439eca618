#include "render/software/material_maps.hpp"

#include "render/software/brdf.hpp"

namespace fwgl::software {
namespace {

using enum MaterialMap;

vec3 decodeNormal(const vec4& texel, double scale) { return ((vec3(texel) * 2.0F) - 1.0F) * vec3(scale, scale, 1); }

} // namespace

TextureFootprint footprintOf(const TextureRow& mapping, const Fragment& fragment) {
    const auto mapped = [&](const vec4& uvs, float shift) {
        const vec3 uv = mapping.x.w > 0 ? vec3(uvs.z, uvs.w, shift) : vec3(uvs.x, uvs.y, shift);
        return vec2(glm::dot(uv, vec3(mapping.x)), glm::dot(uv, vec3(mapping.y)));
    };
    return {mapped(fragment.at.uvs, 1), mapped(fragment.uvDerivatives[0], 0), mapped(fragment.uvDerivatives[1], 0)};
}

Status MaterialMaps::bind(const Assets& assets, const Material& material, bool isLinear, TextureCache& images) {
    material_ = &material;
    for (size_t i = 0; i < materialMapCount; ++i) {
        const auto map = static_cast<MaterialMap>(i);
        const Slot texture = material.maps[i];
        rows_[i] = {{{1, 0, 0, 0}, {0, -1, 1, 0}}};
        if (!texture || (map >= shaderMap1 && map <= shader)) continue;
        const bool isFace = map >= rightFace && map <= backFace;
        FWGL_LET(image, images.of(assets, assets.imageOf(texture), isLinear && (isFace || holdsColor(map))));
        maps_[i] = {image, static_cast<const SamplerState&>(assets.textures[texture])};
        // A face shows its placeholder, as a base texture does.
        rows_[i] = isFace ? MapRow{assets.textureRows[texture], 1} : mapRowOf(assets, material, map);
    }
    return {};
}

vec4 MaterialMaps::at(MaterialMap map, const Fragment& fragment) const {
    const MapRow& row = rowOf(map);
    const auto& [image, sampling] = maps_[static_cast<size_t>(map)];
    return row.state > 0 ? image->sample(footprintOf(row.mapping, fragment), sampling) : vec4(1 + row.state);
}

vec3 MaterialMaps::applyLayers(vec3 color, const Fragment& fragment) const {
    const Material& material = *material_;
    const vec4 mask = at(layerMask, fragment);
    for (const MaterialMap map : {layer1, layer2}) {
        if (!has(map)) continue;
        const vec4 layer = at(map, fragment);
        const bool isFirst = map == layer1;
        const LayerBlend blend = isFirst ? material.layer1Blend : material.layer2Blend;
        const double opacity = isFirst ? material.layer1Opacity * mask.r : material.layer2Opacity * mask.g;
        vec3 over = layer;
        if (blend != LayerBlend::normal) over = blend == LayerBlend::multiply ? color * over : color + over;
        color = glm::mix(color, over, layer.a * static_cast<float>(opacity));
    }
    return color;
}

/// Where there is no tangent, the first two columns are zero.
mat3 MaterialMaps::tangentFrame(MaterialMap map, const vec3& n, const Fragment& fragment) const {
    const auto [point, dx, dy] = footprintOf(rowOf(map).mapping, fragment);
    const auto& [dFdx, dFdy] = fragment.positionDerivatives;
    const float handedness = glm::sign((dx.x * dy.y) - (dy.x * dx.y));
    const bool hasTangents = fragment.at.tangent.w != 0;
    vec3 tangent = hasTangents ? vec3(fragment.at.tangent) : ((dFdx * dy.y) - (dFdy * dx.y)) * handedness;
    tangent -= n * glm::dot(n, tangent);
    tangent = glm::dot(tangent, tangent) < 1e-36F ? vec3(0) : glm::normalize(tangent);
    const vec3 side = glm::cross(n, tangent);
    const float up = hasTangents ? fragment.at.tangent.w : glm::dot(side, (dFdx * dy.x) - (dFdy * dx.x)) * handedness;
    return {tangent, side * glm::sign(up), n};
}

vec3 MaterialMaps::mappedNormal(MaterialMap map, const vec3& n, const vec3& tangentNormal,
                                const Fragment& fragment) const {
    const mat3 frame = tangentFrame(map, n, fragment);
    return frame[0] == vec3(0) ? n : glm::normalize(frame * tangentNormal);
}

vec3 MaterialMaps::bumpNormal(const Fragment& fragment) const {
    const TextureBinding& map = maps_[static_cast<size_t>(bump)];
    // Exporters put normal maps here too.
    const vec3 mean = decodeNormal(map.image->sample({vec2(0.5F), vec2(1)}, map.sampling), 1);
    if (mean.z > std::max(0.5F, std::min(mean.x, mean.y) + 0.4F) && std::abs(glm::length(mean) - 0.9F) < 0.2F)
        return decodeNormal(at(bump, fragment), material_->normalScale);
    const TextureFootprint footprint = footprintOf(rowOf(bump).mapping, fragment);
    const vec2 size = map.image->size();
    const vec2 reach = glm::max(glm::abs(footprint.dFdx) + glm::abs(footprint.dFdy), 1.0F / size) / 2.0F;
    const auto height = [&](float across, float down) {
        return map.image->sample({footprint.point + vec2(across, down), footprint.dFdx, footprint.dFdy}, map.sampling)
            .r;
    };
    const vec2 fall(height(-reach.x, 0) - height(reach.x, 0), height(0, reach.y) - height(0, -reach.y));
    return {fall * (static_cast<float>(material_->bumpScale) * size.x) / (2.0F * reach * size), 1};
}

vec3 MaterialMaps::applyNormalMaps(vec3 n, const Fragment& fragment) const {
    if (has(normal)) n = mappedNormal(normal, n, decodeNormal(at(normal, fragment), material_->normalScale), fragment);
    return has(bump) ? mappedNormal(bump, n, bumpNormal(fragment), fragment) : n;
}

void MaterialMaps::applyExtensions(PbrSurface& s, const Fragment& fragment) const {
    const Material& m = *material_;
    const auto scaled = [&](double factor, MaterialMap map, int channel) {
        return static_cast<float>(factor) * at(map, fragment)[channel];
    };
    const auto tinted = [&](const Color& color, MaterialMap map) {
        return toLinear(vec3(color)) * vec3(at(map, fragment));
    };
    if (m.glossiness) {
        s.dielectricF0 = glm::min(tinted(m.specularColor, specularColor), 1.0F);
        s.metallic = 0;
        s.roughness = 1 - scaled(*m.glossiness, glossiness, 3);
    } else {
        const float fromIor = squared(static_cast<float>((m.ior - 1) / (m.ior + 1)));
        s.dielectricF90 = scaled(m.specularIntensity, specularIntensity, 3);
        s.dielectricF0 = glm::min(fromIor * tinted(m.specularColor, specularColor), 1.0F) * s.dielectricF90;
    }
    s.transmission = scaled(m.transmission, transmission, 0);
    s.iridescence = scaled(m.iridescence, iridescence, 0);
    s.filmIor = static_cast<float>(m.iridescenceIOR);
    const vec2 range(m.iridescenceThicknessRange);
    s.filmThickness = glm::mix(range.x, range.y, at(iridescenceThickness, fragment).g);
    s.sheenColor = tinted(m.sheenColor, sheenColor);
    s.sheenRoughness = std::max(scaled(m.sheenRoughness, sheenRoughness, 3), 0.07F);
    s.clearcoat = scaled(m.clearcoat, clearcoat, 0);
    s.clearcoatRoughness = scaled(m.clearcoatRoughness, clearcoatRoughness, 1);

    const float side = fragment.isFront ? 1 : -1;
    const vec3 front = s.point.geometryNormal * side;
    s.clearcoatNormal = s.point.geometryNormal;
    if (has(clearcoatNormal)) {
        const vec3 tangentNormal = decodeNormal(at(clearcoatNormal, fragment), m.clearcoatNormalScale);
        s.clearcoatNormal = mappedNormal(clearcoatNormal, front, tangentNormal, fragment) * side;
    }
    if (m.anisotropy <= 0) return;
    const vec2 given = has(anisotropy) ? (vec2(at(anisotropy, fragment)) * 2.0F) - 1.0F : vec2(1, 0);
    const auto [sin, cos] = sinCosDegrees(m.anisotropyRotation);
    const vec3 direction((given.x * cos) - (given.y * sin), (given.x * sin) + (given.y * cos), 0);
    const vec3 across = glm::cross(s.point.normal, tangentFrame(anisotropy, front, fragment) * direction);
    if (glm::dot(across, across) <= 1e-12F) return;
    s.anisotropy = scaled(m.anisotropy, anisotropy, 2);
    s.bitangent = glm::normalize(across);
}

} // namespace fwgl::software
