// KHR_materials_clearcoat. The parameters are `clearcoat`, `clearcoatRoughness` and `clearcoatNormalScale`.
#define CLEARCOAT

struct Clearcoat_ {
    float strength;
    float roughness;
    vec3 N;
    vec3 direct; // What it reflects of the lights.
} clearcoat_;

void applyClearcoat_(inout Surface_ s, vec4 parameters) {
    Map_ map = clearcoatNormalMap_();
    vec3 N = mappedNormal_(frontNormal_(s), s.position, map, decodeNormal_(map.texel, parameters.z));
    clearcoat_ = Clearcoat_(parameters.x * clearcoatMap_().texel.r, parameters.y * clearcoatRoughnessMap_().texel.g,
        gl_FrontFacing ? N : -N, vec3(0.0));
}
