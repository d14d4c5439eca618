// Comes first in every shader, after the defines of its key. engine/render/webgl2/shader_source.cpp joins the chunks.
// Global names end in an underscore, which keeps them clear of the names in users' shaders.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArrayShadow;

const float PI_ = 3.14159265;

// x: -1 if the objects are mirrored, and otherwise 1. y: the width of lines and points, or a billboard's pixels for each
// unit of its size. z: the cube face that is drawn. w: that face's row in `uvTransforms_`, or 0.
uniform vec4 group_;
// x: which depth layer the pass is for. y: how many there are. z: 1 with MSAA.
uniform vec4 pass_;

// Where a row of a data texture starts, when each row is `width` texels.
ivec2 rowAt_(int row, int width) {
    return ivec2((row & 511) * width, row >> 9);
}

vec4 fetch_(sampler2D table, ivec2 row, int index) {
    return texelFetch(table, row + ivec2(index, 0), 0);
}

// The sRGB transfer function and its inverse (IEC 61966-2-1).
vec3 toLinear_(vec3 c) {
    return mix(c / 12.92, pow((abs(c) + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 toSrgb_(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(abs(c), vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

// Textures have premultiplied alpha, so that filtering lets no colour out of transparent texels.
vec4 unpremultiply_(vec4 texel) {
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

vec2 equirectUv_(vec3 direction) {
    return vec2(atan(direction.z, direction.x) / (2.0 * PI_) + 0.5, atan(length(direction.xz), direction.y) / PI_);
}

// 0 to 2, for the longest of x, y and z.
int majorAxis_(vec3 v) {
    vec3 size = abs(v);
    return size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

// 0 to 5, for +X, -X, +Y, -Y, +Z and -Z.
int cubeFace_(vec3 direction) {
    int axis = majorAxis_(direction);
    return axis * 2 + int((axis == 0 ? direction.x : axis == 1 ? direction.y : direction.z) < 0.0);
}
