// A material, and a point on a surface. MaterialRow, in engine/scene/assets/material.hpp, explains the layout.
uniform sampler2D materials_;
uniform vec4 sharedMaterial_[4];

// The values of ShadingModel.
const int unlit_ = 1, blinn_ = 3, flatShading_ = 5, toon_ = 6;

struct Material_ {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
    vec3 emissive;
    float shininess;
    float metallic;
    float roughness;
    float opacity;
    float alphaCutoff;
    int flags;
};

// In eye space. For PBR, colours are linear.
struct Surface_ {
    Material_ material;
    vec4 baseColor;
    vec3 position;
    vec3 N;
    vec3 geometryNormal; // Before normal mapping.
    vec3 V;
    vec3 F0; // For PBR: the reflectance at normal incidence.
    float ao;
};

// The light that a surface reflects, before its diffuse colour multiplies it.
struct Reflected_ {
    vec3 diffuse;
    vec3 specular;
    vec3 hemisphere;
};

Material_ unpackMaterial_(vec4 ambient, vec4 diffuse, vec4 specular, vec4 emissive) {
    return Material_(ambient.rgb, diffuse.rgb, specular.rgb, emissive.rgb, specular.w, specular.x, specular.y, diffuse.w,
        emissive.w, int(ambient.w));
}

Material_ materialAt_(int index) {
#ifdef MANY_MATERIALS
    ivec2 at = rowAt_(index, 4);
    return unpackMaterial_(fetch_(materials_, at, 0), fetch_(materials_, at, 1), fetch_(materials_, at, 2), fetch_(materials_, at, 3));
#else
    return unpackMaterial_(sharedMaterial_[0], sharedMaterial_[1], sharedMaterial_[2], sharedMaterial_[3]);
#endif
}

// MODELS has a bit for each model among the draw's materials, so this is nearly always a constant.
bool hasModel_(Material_ material, int model) {
    return MODELS == (1 << model) || (((MODELS >> model) & 1) != 0 && ((material.flags >> 3) & 7) == model);
}
