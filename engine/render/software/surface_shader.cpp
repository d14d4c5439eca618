#include "render/software/surface_shader.hpp"

#include "render/software/glass.hpp"
#include "render/software/labels.hpp"

namespace fwgl::software {
namespace {

float normalVariationOf(const Fragment& fragment) {
    const auto along = [&](size_t axis) {
        return glm::abs(glm::normalize(fragment.at.normal + fragment.normalDerivatives[axis]) -
                        glm::normalize(fragment.at.normal));
    };
    const vec3 change = glm::max(along(0), along(1));
    return std::max({change.x, change.y, change.z});
}

} // namespace

Status SurfaceShader::useBatch(const BatchKey& key) {
    key_ = &key;
    baseTexture_ = {};
    if (key.textured) {
        FWGL_LET(image, images_->of(*assets_, key.image, key.family == ShaderFamily::pbr));
        baseTexture_ = {image, key.sampling};
    }
    isPhysical_ = false;
    if (!key.material) return {};
    const Material& material = assets_->materials[key.material];
    const bool isPbr = key.family == ShaderFamily::pbr;
    isPhysical_ = isPbr && physicalMaterials != nullptr && material.isPhysical();
    return maps_.bind(*assets_, material, isPbr, *images_);
}

void SurfaceShader::useObject(const InstanceData& instance) {
    material_ = instance.material > 0 ? assets_->materialRows[static_cast<size_t>(instance.material)] : MaterialRow();
    mapping_ = key_->textured ? assets_->textureRows[static_cast<size_t>(instance.color.x)]
                              : TextureRow{{1, 0, 0, 0}, {0, -1, 1, 0}};
    const bool hidesColor =
        key_->textured || (key_->material != 0 && std::ranges::count(maps_.material().faces(), 0) == 0);
    textureTint_ = hidesColor ? instance.unpackTint() : vec3(1);
    color_ = hidesColor ? textureTint_ : vec3(instance.color);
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
    if (key_->drawMode == DrawMode::label) return glyphColorAt(*labels, fragment, color_);
    if (key_->material) {
        const auto face = static_cast<MaterialMap>(firstFaceMap + cubeFaceOf(fragment.at.localNormal));
        if (maps_.has(face)) return fragment.at.color * vec4(textureTint_, 1) * maps_.at(face, fragment);
    }
    const vec4 color = fragment.at.color * vec4(color_, 1);
    return baseTexture_.image
               ? color * baseTexture_.image->sample(footprintOf(mapping_, fragment), baseTexture_.sampling)
               : color;
}

std::optional<float> SurfaceShader::alphaOf(float base) const {
    if (key_->isMasked && base < material_.alphaCutoff) return std::nullopt;
    if (key_->alpha != AlphaClass::blended) return 1;
    return std::clamp((key_->isFaded ? 1 : base) * objectAlpha_ * material_.opacity, 0.0F, 1.0F);
}

bool SurfaceShader::isOutlined(const Fragment& fragment) const {
    if (key_->alpha == AlphaClass::opaque) return true;
    const float base = baseColorAt(fragment).a;
    const bool isShapedByAlpha = key_->alpha == AlphaClass::blended && !key_->isFaded;
    return alphaOf(base).has_value() && (!isShapedByAlpha || base >= 0.2F * fragment.at.color.a);
}

bool SurfaceShader::castsShadow(const Fragment& fragment) const {
    return alphaOf(baseColorAt(fragment).a).value_or(0) >= 0.5F;
}

Shaded SurfaceShader::toneMapped(const vec3& light) const {
    return {{lighting_->toneMap(light), 1}, {light * frame().constants.exposure, 1}};
}

Shaded SurfaceShader::shadePhysically(PbrSurface surface, const Fragment& fragment) const {
    if (isPhysical_) maps_.applyExtensions(surface, fragment);
    if (isGlass()) return shadeGlass(*lighting_, backdrop, maps_, surface, fragment);
    const vec3 light = shadePbr(*lighting_, surface).reflected;
    return frame().constants.isLit != 0 ? toneMapped(light) : Shaded{{toSrgb(light), 1}};
}

std::optional<Shaded> SurfaceShader::shade(const Fragment& fragment) const {
    const vec4 base = baseColorAt(fragment);
    MaterialRow material = material_;
    std::optional<float> alpha = alphaOf(base.a);
    if (!alpha) return std::nullopt;
    const bool isPbr = key_->family == ShaderFamily::pbr;
    const float side = fragment.isFront ? 1 : -1;
    const vec3 geometryNormal =
        modelOf(material) == ShadingModel::flat ? fragment.faceNormal * side : glm::normalize(fragment.at.normal);
    const ShadingPoint point{fragment.at.position,
                             (key_->material ? maps_.applyNormalMaps(geometryNormal, fragment) : geometryNormal) * side,
                             geometryNormal * side, key_->receivesShadow, isPbr ? normalVariationOf(fragment) : 0};
    vec3 color = base;
    float ao = 1;
    if (key_->material) {
        color = maps_.applyLayers(color, fragment);
        ao = glm::mix(1.0F, maps_.at(MaterialMap::occlusion, fragment).r,
                      static_cast<float>(maps_.material().occlusionStrength));
        material.emissive *= vec3(maps_.at(MaterialMap::emissive, fragment));
        const vec4 factors = maps_.at(MaterialMap::metallicRoughness, fragment);
        material.specular *=
            isPbr ? vec3(factors.b, factors.g, 1) : vec3(maps_.at(MaterialMap::specularColor, fragment));
    }
    const auto flags = static_cast<uint32_t>(material.flags);
    if ((flags & 1U) != 0) material.ambient *= color;
    if ((flags & 2U) != 0) material.diffuse *= color;
    if ((flags & 4U) != 0 && !isPbr) material.specular *= color;

    Shaded shown{{material.emissive + material.diffuse, 1}};
    if (key_->drawMode == DrawMode::solid && modelOf(material) == ShadingModel::shadow) {
        shown.color = {(flags & 2U) != 0 ? vec3(0) : material.diffuse, 1};
        *alpha *= lighting_->shadowCoverage(point);
    } else if (isPbr) {
        shown = shadePhysically(
            {point, material.diffuse, material.emissive, material.specular.x, material.specular.y, ao}, fragment);
    } else if (key_->drawMode == DrawMode::solid && frame().constants.isLit != 0 &&
               modelOf(material) != ShadingModel::unlit) {
        const ReflectedLight fromVertices{fragment.at.diffuseLight, fragment.at.specularLight};
        const bool isGouraud = key_->family == ShaderFamily::gouraud;
        const ReflectedLight light = isGouraud ? fromVertices : lighting_->directLighting(material, point);
        const vec3 lit = lighting_->shadeClassic(material, light, point.normal, ao);
        const bool isMapped = frame().constants.exposure != 1 || frame().constants.toneMapping != 0;
        shown = isMapped ? toneMapped(toLinear(lit)) : Shaded{{lit, 1}};
    }
    return finish(shown, point.position, *alpha);
}

Shaded SurfaceShader::finish(Shaded shown, const vec3& position, float alpha) const {
    shown.color = {lighting_->applyFog(glm::min(vec3(shown.color), 1.0F), shown.color.a, position), shown.color.a};
    if (frame().hasGlass && !isGlass())
        shown.radiance = {lighting_->radianceOf(shown.color, shown.radiance * (1 - lighting_->fogFactor(position))), 1};
    return {shown.color * alpha, shown.radiance * alpha};
}

} // namespace fwgl::software
