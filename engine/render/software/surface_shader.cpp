#include "render/software/surface_shader.hpp"

namespace fwgl::software {
namespace {

TextureFootprint footprintOf(const TextureRow& mapping, const Fragment& fragment) {
    const auto mapped = [&](const vec4& uvs, float shift) {
        const vec3 uv = mapping.x.w > 0 ? vec3(uvs.z, uvs.w, shift) : vec3(uvs.x, uvs.y, shift);
        return vec2(glm::dot(uv, vec3(mapping.x)), glm::dot(uv, vec3(mapping.y)));
    };
    return {mapped(fragment.at.uvs, 1), mapped(fragment.uvDerivatives[0], 0), mapped(fragment.uvDerivatives[1], 0)};
}

float normalVariationOf(const Fragment& fragment) {
    const auto along = [&](size_t axis) {
        return glm::abs(glm::normalize(fragment.at.normal + fragment.normalDerivatives[axis]) -
                        glm::normalize(fragment.at.normal));
    };
    const vec3 change = glm::max(along(0), along(1));
    return std::max({change.x, change.y, change.z});
}

} // namespace

void Varyings::add(const Varyings& other, float weight) {
    using Numbers = std::array<float, sizeof(Varyings) / sizeof(float)>;
    auto sum = std::bit_cast<Numbers>(*this);
    const auto more = std::bit_cast<Numbers>(other);
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += more[i] * weight;
    *this = std::bit_cast<Varyings>(sum);
}

Status SurfaceShader::useBatch(const BatchKey& key) {
    key_ = &key;
    baseTexture_ = {};
    if (key.textured || key.drawMode == DrawMode::label) {
        FWGL_LET(image, images_->of(*assets_, key.image, key.family == ShaderFamily::pbr));
        baseTexture_ = {image, key.drawMode == DrawMode::label ? SamplerState{Wrap::clamp, Wrap::clamp} : key.sampling};
    }
    if (!key.material) return {};
    const Material& material = assets_->materials[key.material];
    for (size_t map = 0; map < rows_.size(); ++map)
        rows_[map] = mapRowOf(*assets_, material, static_cast<MaterialMap>(map));
    for (size_t map = 0; map < materialMapCount; ++map) FWGL_TRY(bind(map, material.maps[map]));
    return {};
}

Status SurfaceShader::bind(size_t map, Slot texture) {
    maps_[map] = {};
    const bool isFace = map >= firstFaceMap && map < firstFaceMap + faceCount;
    const auto which = static_cast<MaterialMap>(map);
    if (!texture || (which >= MaterialMap::shaderMap1 && which <= MaterialMap::shader)) return {};
    const bool isLinear = key_->family == ShaderFamily::pbr && (isFace || holdsColor(which));
    FWGL_LET(image, images_->of(*assets_, assets_->imageOf(texture), isLinear));
    maps_[map] = {image, static_cast<const SamplerState&>(assets_->textures[texture])};
    return {};
}

void SurfaceShader::useObject(const InstanceData& instance) {
    material_ = instance.material > 0 ? assets_->materialRows[static_cast<size_t>(instance.material)] : MaterialRow();
    mapping_ = key_->textured ? assets_->textureRows[static_cast<size_t>(instance.color.x)]
                              : TextureRow{{1, 0, 0, 0}, {0, -1, 1, 0}};
    color_ = key_->textured ? vec3(1) : vec3(instance.color);
    objectAlpha_ = instance.color.a;
}

void SurfaceShader::shadeVertex(Varyings& vertex) const {
    if (key_->family == ShaderFamily::pbr && vec3(vertex.color) != vec3(1))
        vertex.color = {toLinear(vertex.color), vertex.color.a};
    if (key_->family != ShaderFamily::gouraud) return;
    const bool isTurned = key_->doubleSided && glm::dot(vertex.normal, lighting_->viewDirection(vertex.position)) < 0;
    const vec3 normal = isTurned ? -vertex.normal : vertex.normal;
    const ReflectedLight light =
        lighting_->directLighting(material_, {vertex.position, normal, normal, key_->receivesShadow});
    vertex.diffuseLight = light.diffuse + light.hemisphere;
    vertex.specularLight = light.specular;
}

vec4 SurfaceShader::baseColorAt(const Fragment& fragment) const {
    if (key_->material) {
        const size_t face = firstFaceMap + cubeFaceOf(fragment.at.localNormal);
        if (const auto& [image, sampling] = maps_[face]; image) {
            const TextureRow& mapping = assets_->textureRows[assets_->materials[key_->material].maps[face]];
            return fragment.at.color * image->sample(footprintOf(mapping, fragment), sampling);
        }
    }
    const vec4 color = fragment.at.color * vec4(color_, 1);
    return baseTexture_.image
               ? color * baseTexture_.image->sample(footprintOf(mapping_, fragment), baseTexture_.sampling)
               : color;
}

vec4 SurfaceShader::mapAt(MaterialMap map, const Fragment& fragment) const {
    const MapRow& row = rowOf(map);
    const auto& [image, sampling] = maps_[static_cast<size_t>(map)];
    return row.state > 0 ? image->sample(footprintOf(row.mapping, fragment), sampling) : vec4(1 + row.state);
}

vec3 SurfaceShader::applyLayers(vec3 color, const Fragment& fragment) const {
    const Material& material = mappedMaterial();
    const vec4 mask = mapAt(MaterialMap::layerMask, fragment);
    for (const MaterialMap map : {MaterialMap::layer1, MaterialMap::layer2}) {
        if (rowOf(map).state <= 0) continue;
        const vec4 layer = mapAt(map, fragment);
        const bool isFirst = map == MaterialMap::layer1;
        const LayerBlend blend = isFirst ? material.layer1Blend : material.layer2Blend;
        const double opacity = isFirst ? material.layer1Opacity * mask.r : material.layer2Opacity * mask.g;
        vec3 over = layer;
        if (blend != LayerBlend::normal) over = blend == LayerBlend::multiply ? color * over : color + over;
        color = glm::mix(color, over, layer.a * static_cast<float>(opacity));
    }
    return color;
}

vec3 SurfaceShader::applyNormalMap(const vec3& normal, const Fragment& fragment) const {
    const MapRow& row = rowOf(MaterialMap::normal);
    if (row.state <= 0) return normal;
    const vec3 tangentNormal = ((vec3(mapAt(MaterialMap::normal, fragment)) * 2.0F) - 1.0F) *
                               vec3(mappedMaterial().normalScale, mappedMaterial().normalScale, 1);
    const auto [point, dx, dy] = footprintOf(row.mapping, fragment);
    const auto& [dFdx, dFdy] = fragment.positionDerivatives;
    const float handedness = glm::sign((dx.x * dy.y) - (dy.x * dx.y));
    const bool hasTangents = fragment.at.tangent.w != 0;
    vec3 tangent = hasTangents ? vec3(fragment.at.tangent) : ((dFdx * dy.y) - (dFdy * dx.y)) * handedness;
    tangent -= normal * glm::dot(normal, tangent);
    if (glm::dot(tangent, tangent) < 1e-36F) return normal;
    tangent = glm::normalize(tangent);
    const vec3 side = glm::cross(normal, tangent);
    const float up = hasTangents ? fragment.at.tangent.w : glm::dot(side, (dFdx * dy.x) - (dFdy * dx.x)) * handedness;
    return glm::normalize(mat3(tangent, side * glm::sign(up), normal) * tangentNormal);
}

std::optional<float> SurfaceShader::alphaOf(float base) const {
    if (key_->isMasked && base < material_.alphaCutoff) return std::nullopt;
    if (key_->alpha != AlphaClass::blended) return 1;
    return std::clamp((key_->isFaded ? 1 : base) * objectAlpha_ * material_.opacity, 0.0F, 1.0F);
}

bool SurfaceShader::castsShadow(const Fragment& fragment) const {
    return alphaOf(baseColorAt(fragment).a).value_or(0) >= 0.5F;
}

std::optional<vec4> SurfaceShader::shade(const Fragment& fragment) const {
    const vec4 base = baseColorAt(fragment);
    MaterialRow material = material_;
    const std::optional<float> alpha = alphaOf(base.a);
    if (!alpha) return std::nullopt;
    const bool isPhysical = key_->family == ShaderFamily::pbr;
    const float side = fragment.isFront ? 1 : -1;
    const vec3 geometryNormal =
        modelOf(material) == ShadingModel::flat ? fragment.faceNormal * side : glm::normalize(fragment.at.normal);
    const ShadingPoint point{fragment.at.position,
                             (key_->material ? applyNormalMap(geometryNormal, fragment) : geometryNormal) * side,
                             geometryNormal * side, key_->receivesShadow, isPhysical ? normalVariationOf(fragment) : 0};
    vec3 color = base;
    float ao = 1;
    if (key_->material) {
        color = applyLayers(color, fragment);
        ao = glm::mix(1.0F, mapAt(MaterialMap::occlusion, fragment).r,
                      static_cast<float>(mappedMaterial().occlusionStrength));
        material.emissive *= vec3(mapAt(MaterialMap::emissive, fragment));
        const vec4 factors = mapAt(MaterialMap::metallicRoughness, fragment);
        if (isPhysical) material.specular *= vec3(factors.b, factors.g, 1);
    }
    const auto flags = static_cast<uint32_t>(material.flags);
    if ((flags & 1U) != 0) material.ambient *= color;
    if ((flags & 2U) != 0) material.diffuse *= color;
    if ((flags & 4U) != 0 && !isPhysical) material.specular *= color;

    if (key_->drawMode != DrawMode::solid || frame().constants.isLit == 0 || modelOf(material) == ShadingModel::unlit) {
        color = isPhysical ? toSrgb(material.emissive + material.diffuse) : material.emissive + material.diffuse;
    } else if (isPhysical) {
        color = lighting_->shadePbr(material, point, ao);
    } else {
        const ReflectedLight fromVertices{fragment.at.diffuseLight, fragment.at.specularLight};
        color = lighting_->shadeClassic(
            material, key_->family == ShaderFamily::gouraud ? fromVertices : lighting_->directLighting(material, point),
            point.normal, ao);
    }
    color = lighting_->applyFog(glm::min(color, 1.0F), point.position);
    return vec4(color * *alpha, *alpha);
}

} // namespace fwgl::software
