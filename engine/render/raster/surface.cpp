#include "render/raster/surface.hpp"

namespace fwgl::raster {
namespace {

Footprint footprintOf(const TextureRow& mapping, const Fragment& fragment) {
    const auto mapped = [&](const vec4& uvs, float shift) {
        const vec3 uv = mapping.x.w > 0 ? vec3(uvs.z, uvs.w, shift) : vec3(uvs.x, uvs.y, shift);
        return vec2(glm::dot(uv, vec3(mapping.x)), glm::dot(uv, vec3(mapping.y)));
    };
    return {mapped(fragment.at.uvs, 1), mapped(fragment.uvSteps[0], 0), mapped(fragment.uvSteps[1], 0)};
}

size_t faceOf(const vec3& normal) {
    const vec3 size = glm::abs(normal);
    int axis = size.y >= size.z ? 1 : 2;
    if (size.x >= size[axis]) axis = 0;
    return (static_cast<size_t>(axis) * 2) + (normal[axis] < 0 ? 1 : 0);
}

float turnOf(const Fragment& fragment) {
    const auto along = [&](size_t axis) {
        return glm::abs(glm::normalize(fragment.at.normal + fragment.normalSteps[axis]) -
                        glm::normalize(fragment.at.normal));
    };
    const vec3 turn = glm::max(along(0), along(1));
    return std::max({turn.x, turn.y, turn.z});
}

} // namespace

void Varyings::add(const Varyings& other, float weight) {
    using Numbers = std::array<float, sizeof(Varyings) / sizeof(float)>;
    auto sum = std::bit_cast<Numbers>(*this);
    const auto more = std::bit_cast<Numbers>(other);
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += more[i] * weight;
    *this = std::bit_cast<Varyings>(sum);
}

Status Surface::useBatch(const BatchKey& key) {
    key_ = &key;
    coat_ = {};
    if (key.textured || key.form == Form::label) {
        FWGL_LET(image, images_->of(world_->assets, key.image, key.family == Family::pbr));
        coat_ = {image, key.form == Form::label ? Sampling{Wrap::clamp, Wrap::clamp} : key.sampling};
    }
    if (!key.material) return {};
    const Material& material = world_->assets.materials[key.material];
    rows_ = mapRowsOf(world_->assets, material);
    for (size_t map = 0; map < mapCount; ++map) FWGL_TRY(bind(map, material.maps[map]));
    return {};
}

Status Surface::bind(size_t map, Slot texture) {
    maps_[map] = {};
    const bool isFace = static_cast<Map>(map) >= Map::firstFace;
    if (!texture || (map >= surfaceMapCount && !isFace)) return {};
    const bool isLinear = key_->family == Family::pbr && (isFace || holdsColor(static_cast<Map>(map)));
    FWGL_LET(image, images_->of(world_->assets, world_->assets.imageOf(texture), isLinear));
    maps_[map] = {image, static_cast<const Sampling&>(world_->assets.textures[texture])};
    return {};
}

void Surface::useObject(const Look& look) {
    finish_ = look.material > 0 ? world_->assets.materialRows[static_cast<size_t>(look.material)] : MaterialRow();
    mapping_ = key_->textured ? world_->assets.textureRows[static_cast<size_t>(look.color.x)]
                              : TextureRow{{1, 0, 0, 0}, {0, -1, 1, 0}};
    color_ = key_->textured ? vec3(1) : vec3(look.color);
    if (key_->family == Family::pbr) color_ = toLinear(color_);
    objectAlpha_ = look.color.a;
}

void Surface::finishVertex(Varyings& vertex) const {
    if (key_->family == Family::pbr && vec3(vertex.color) != vec3(1))
        vertex.color = {toLinear(vertex.color), vertex.color.a};
    if (key_->family != Family::gouraud) return;
    const bool isTurned = key_->doubleSided && glm::dot(vertex.normal, lighting_->wayToEye(vertex.position)) < 0;
    const vec3 normal = isTurned ? -vertex.normal : vertex.normal;
    const Gathered light = lighting_->gather(finish_, {vertex.position, normal, normal, key_->receivesShadow});
    vertex.diffuseLight = light.diffuse + light.around;
    vertex.specularLight = light.specular;
}

vec4 Surface::baseAt(const Fragment& fragment) const {
    if (key_->material) {
        const size_t face = static_cast<size_t>(Map::firstFace) + faceOf(fragment.at.ownNormal);
        if (const auto& [image, sampling] = maps_[face]; image) {
            const TextureRow& mapping = world_->assets.textureRows[world_->assets.materials[key_->material].maps[face]];
            return fragment.at.color * image->sample(footprintOf(mapping, fragment), sampling);
        }
    }
    const vec4 color = fragment.at.color * vec4(color_, 1);
    return coat_.image ? color * coat_.image->sample(footprintOf(mapping_, fragment), coat_.sampling) : color;
}

vec4 Surface::mapAt(Map map, const Fragment& fragment) const {
    const MapRow& row = rowOf(map);
    const auto& [image, sampling] = maps_[static_cast<size_t>(map)];
    return row.state > 0 ? image->sample(footprintOf(row.mapping, fragment), sampling) : vec4(1 + row.state);
}

vec3 Surface::layered(vec3 color, const Fragment& fragment) const {
    const vec4 mask = mapAt(Map::layerMask, fragment);
    for (const Map map : {Map::layer1, Map::layer2}) {
        if (rowOf(map).state <= 0) continue;
        const vec4 layer = mapAt(map, fragment);
        const auto blend = static_cast<LayerBlend>(rowOf(map).blend);
        vec3 over = layer;
        if (blend != LayerBlend::normal) over = blend == LayerBlend::multiply ? color * over : color + over;
        color = glm::mix(color, over, layer.a * rowOf(map).strength * (map == Map::layer1 ? mask.r : mask.g));
    }
    return color;
}

vec3 Surface::bend(const vec3& normal, const Fragment& fragment) const {
    const MapRow& row = rowOf(Map::normal);
    if (row.state <= 0) return normal;
    const vec3 bent = ((vec3(mapAt(Map::normal, fragment)) * 2.0F) - 1.0F) * vec3(row.strength, row.strength, 1);
    const auto [point, dx, dy] = footprintOf(row.mapping, fragment);
    const auto& [alongX, alongY] = fragment.positionSteps;
    const float hand = glm::sign((dx.x * dy.y) - (dy.x * dx.y));
    const bool hasTangents = fragment.at.tangent.w != 0;
    vec3 right = hasTangents ? vec3(fragment.at.tangent) : ((alongX * dy.y) - (alongY * dx.y)) * hand;
    right -= normal * glm::dot(normal, right);
    if (glm::dot(right, right) < 1e-36F) return normal;
    right = glm::normalize(right);
    const vec3 side = glm::cross(normal, right);
    const float up = hasTangents ? fragment.at.tangent.w : glm::dot(side, (alongX * dy.x) - (alongY * dx.x)) * hand;
    return glm::normalize(mat3(right, side * glm::sign(up), normal) * bent);
}

std::optional<float> Surface::alphaOf(float base) const {
    if (key_->isMasked && base < finish_.alphaCutoff) return std::nullopt;
    if (key_->alpha != Alpha::blended) return 1;
    return std::clamp((key_->isFaded ? 1 : base) * objectAlpha_ * finish_.opacity, 0.0F, 1.0F);
}

bool Surface::stopsLight(const Fragment& fragment) const { return alphaOf(baseAt(fragment).a).value_or(0) >= 0.5F; }

std::optional<vec4> Surface::shade(const Fragment& fragment) const {
    const vec4 base = baseAt(fragment);
    MaterialRow finish = finish_;
    const std::optional<float> alpha = alphaOf(base.a);
    if (!alpha) return std::nullopt;
    const bool isPhysical = key_->family == Family::pbr;
    const float side = fragment.isFront ? 1 : -1;
    const vec3 plain =
        modelOf(finish) == Shading::flat ? fragment.faceNormal * side : glm::normalize(fragment.at.normal);
    const Spot spot{fragment.at.position, (key_->material ? bend(plain, fragment) : plain) * side, plain * side,
                    key_->receivesShadow, isPhysical ? turnOf(fragment) : 0};
    vec3 color = base;
    float open = 1;
    if (key_->material) {
        color = layered(color, fragment);
        open = glm::mix(1.0F, mapAt(Map::occlusion, fragment).r, rowOf(Map::occlusion).strength);
        finish.emissive *= vec3(mapAt(Map::emissive, fragment));
        const vec4 factors = mapAt(Map::metallicRoughness, fragment);
        if (isPhysical) finish.specular *= vec3(factors.b, factors.g, 1);
    }
    const auto flags = static_cast<uint32_t>(finish.flags);
    if ((flags & 1U) != 0) finish.ambient *= color;
    if ((flags & 2U) != 0) finish.diffuse *= color;
    if ((flags & 4U) != 0 && !isPhysical) finish.specular *= color;

    if (key_->form != Form::solid || frame().constants.isLit == 0 || modelOf(finish) == Shading::unlit) {
        color = isPhysical ? toSrgb(finish.emissive + finish.diffuse) : finish.emissive + finish.diffuse;
    } else if (isPhysical) {
        color = lighting_->physical(finish, spot, open);
    } else {
        const Gathered fromVertices{fragment.at.diffuseLight, fragment.at.specularLight};
        color =
            lighting_->classic(finish, key_->family == Family::gouraud ? fromVertices : lighting_->gather(finish, spot),
                               spot.normal, open);
    }
    color = lighting_->fogged(glm::min(color, 1.0F), spot.position);
    return vec4(color * *alpha, *alpha);
}

} // namespace fwgl::raster
