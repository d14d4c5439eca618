// The optional parts of a material. Each is one descriptor here and one chunk in shaders/features, and is compiled only
// into the programs of materials that use it. Those of render/physical are a separate download. docs/architecture.md
// shows how to add one.
#pragma once

#include "render/pipeline/shader_key.hpp"

namespace fwgl {

struct MaterialFeature {
    /// The chunk defines `void NAME(inout Surface_ surface, vec4 parameters)`, which runs before lighting. For each of
    /// `maps` it can call a function such as `Map_ normalMap_()`.
    const char* name;
    const char* chunk;
    uint32_t maps = 0;      ///< A bit for each MaterialMap.
    uint32_t colorMaps = 0; ///< Those of them that hold sRGB colour, as opposed to linear data.
    bool needsTangents = false;
    bool (*isUsed)(const Material&);
    vec4 (*parameters)(const Material&);
};

/// By its bit in SurfaceKey::features. They are applied in this order.
const MaterialFeature& featureAt(uint32_t index);

constexpr uint32_t bitOf(MaterialMap map) { return 1U << static_cast<uint32_t>(map); }

/// Calls `visit(map, n)` for the nth of the maps that a key samples. Texture units and uniforms are in this order.
template <class Visit>
void forEachMap(const SurfaceKey& key, Visit visit) {
    uint32_t n = 0;
    forEachBit(key.maps, 0, [&](uint32_t map) { visit(static_cast<MaterialMap>(map), n++); });
}

bool holdsColor(MaterialMap map);

/// The UV transform and the state of one of a material's maps.
struct MapRow {
    /// A colour map that is still loading samples as 0, whereas a missing map samples as 1.
    static constexpr float waiting = -1;
    /// It is to be sampled, and its alpha is not premultiplied.
    static constexpr float straight = 2;

    TextureRow mapping;
    float state = 0; ///< 1 if it is to be sampled, 0 if it is missing, or one of the two above.
};

MapRow mapRowOf(const Assets& assets, const Material& material, MaterialMap map);

/// Sets the key's features and maps to those that the material uses. Its models and its draw mode must be set.
void addFeatures(const Assets& assets, const Material& material, const MeshData& mesh, SurfaceKey& key);

/// The values of `features_` in shaders/maps.glsl: two for each map, and then one for each feature.
[[nodiscard]] bool listFeatureUniforms(const Assets& assets, const Material& material, const SurfaceKey& key,
                                       Buffer<vec4>& uniforms);

/// Whether a sampler can only give this image's sRGB values as they are, and cannot convert them to linear.
bool staysEncoded(const Assets& assets, Slot image);

} // namespace fwgl
