// Comes before the chunks of a physical material's features. Each chunk keeps what it finds in a global, and defines a
// name, by which physical-shading.glsl knows to use it.

// x, y, z: the background in linear light, over white. w: its alpha. The rest are by packed map: see packedTexel_.
uniform vec4 physical_[1 + PACKED_MAPS];

float ior_ = 1.5;
// A non-metal's reflectance at normal and at grazing incidence.
vec3 dielectricF0_ = vec3(0.04);
float dielectricF90_ = 1.0;

float max3_(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// The geometry's normal on its front, whichever side shows.
vec3 frontNormal_(Surface_ s) {
    return gl_FrontFacing ? s.geometryNormal : -s.geometryNormal;
}

#if PACKED_MAPS > 0
// The maps for which there is no sampler left are layers of one array, which repeats and is filtered. Each has a uniform
// with its own two Wraps, and its size if it is not to be filtered.
uniform highp sampler2DArray mapArray_;

vec4 packedTexel_(vec2 uv, int layer) {
    vec4 sampling = physical_[1 + layer];
    vec2 point = sampling.z > 0.0 ? (floor(uv * sampling.zw) + 0.5) / sampling.zw : uv;
    vec2 mirrored = 1.0 - abs(mod(point, 2.0) - 1.0);
    vec2 margin = 0.5 / vec2(textureSize(mapArray_, 0).xy);
    vec2 bounded = clamp(mix(point, mirrored, equal(sampling.xy, vec2(2.0))), margin, 1.0 - margin);
    point = mix(point, bounded, greaterThan(sampling.xy, vec2(0.0)));
    return textureGrad(mapArray_, vec3(point, layer), dFdx(uv), dFdy(uv));
}
#endif
