// What every draw of a frame shares. engine/render/frame.hpp and pipeline/uniform_blocks.hpp explain the members.

// In eye space.
struct Light_ {
    vec4 position; // w: 1 / range, or -1 for a directional light, or -2 for a hemisphere.
    vec4 diffuse;  // w: the linear attenuation, negated for glTF's falloff.
    vec4 specular; // w: the quadratic attenuation. For a hemisphere, rgb is the ground's colour.
    vec4 cone;
};

layout(std140) uniform Frame_ {
    mat4 toWorld;
    mat4 toSky;
    vec3 ambient;
    float perspective;
    vec3 fogColor;
    int fog;
    float fogNear;
    float fogFar;
    float fogDensity;
    float time;
    float exposure;
    int toneMapping;
    float environment;
    float skyIntensity;
    vec2 size;
    vec2 projectionScale;
    float pixelRatio;
    float binStart;
    float binScale;
    int isLit;
    int lightCount;
    int unclustered;
    int clusterGroups;
    float shadowMapSize;
    vec4 irradiance[9];
    vec4 keyLight;
    vec4 keyLightColor;
    mat4 projection;
    vec3 linearAmbient;
    int firstListed;
    vec2 nearPlane;
    float farDepth;
    float flipY;
    vec4 refinement;
    Light_ lights[FITTED_LIGHTS];
} frame_;

// V: the unit vector from a point in eye space to the eye.
vec3 viewDirection_(vec3 position) {
    return frame_.perspective > 0.0 ? normalize(-position) : vec3(0.0, 0.0, 1.0);
}
