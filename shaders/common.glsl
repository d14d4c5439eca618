// Comes first in every shader. Names that end in an underscore keep clear of those in users' shaders.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArrayShadow;

// engine/render/frame.hpp explains these.
layout(std140) uniform Constants {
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
    vec2 lensScale;
    float pixelRatio;
    float binStart;
    float binScale;
    bool isLit;
    int lightCount;
    int unclustered;
    int clusterGroups;
    float shadowSide;
    vec4 irradiance[9];
} frame_;

// x: the bits below; y: the face that is drawn; z: the row in `mappings_` of that face's texture, or 0.
uniform ivec3 state_;
const int lit_ = 1, mirrored_ = 2, blended_ = 4, shadowed_ = 8, casting_ = 16, secondUvs_ = 32, tangents_ = 64,
    encoded_ = 128, twoSided_ = 256, cutOut_ = 512, faded_ = 1024;

bool is_(int bit) {
    return (state_.x & bit) != 0;
}

// Where row `row` of a data texture starts, when each row is `width` texels.
ivec2 rowAt_(int row, int width) {
    return ivec2((row & 511) * width, row >> 9);
}

vec4 part_(sampler2D table, ivec2 row, int index) {
    return texelFetch(table, row + ivec2(index, 0), 0);
}

vec3 toLinear_(vec3 c) {
    return mix(c / 12.92, pow((abs(c) + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 toSrgb_(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(abs(c), vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

vec2 panoramaPoint_(vec3 d) {
    return vec2(atan(d.z, d.x) / 6.2831853 + 0.5, atan(length(d.xz), d.y) / 3.1415927);
}

// From linear light to the screen's colour.
vec3 develop_(vec3 c) {
    c *= frame_.exposure;
    if (frame_.toneMapping == 1) {
        // Khronos's PBR Neutral.
        float least = min(c.r, min(c.g, c.b));
        c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
        float peak = max(c.r, max(c.g, c.b));
        float newPeak = 1.0 - 0.0576 / (peak - 0.52);
        if (peak >= 0.76) c = mix(vec3(newPeak), c * newPeak / peak, 1.0 / (0.15 * (peak - newPeak) + 1.0));
    }
    // Narkowicz's fit to the ACES curve.
    if (frame_.toneMapping == 2) c = c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14);
    if (frame_.toneMapping == 3) c /= 1.0 + c;
    return toSrgb_(min(c, 1.0));
}

// Textures are premultiplied, so that filtering lets no colour out of transparent pixels.
vec4 straight_(vec4 texel, bool decodes) {
    vec3 color = texel.rgb / max(texel.a, 1e-4);
    return vec4(decodes ? toLinear_(color) : color, texel.a);
}
