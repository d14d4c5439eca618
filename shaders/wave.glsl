// A wave's shape. engine/effects/wave works out the same on the CPU, and explains it: lod_quadtree.hpp for `morphedRestPosition`,
// and water_surface.cpp for the rest.

// Eight swells, then three texels for each knot of the net, then the patches.
uniform sampler2D data;
// The net's rows and columns, and the back and the width of the profile at rest.
uniform vec4 controlNet;
// The finest cell, the detail, the top level, and the texel of the first patch.
uniform vec4 grid;
// Half of the sea along x and z, the crest's length, and the spacing of rows.
uniform vec4 extent;
uniform int swellCount;
// 0 and 1: the swells' phases. 2: the eye. 3: the net's row at x = 0, and the time.
uniform mat4 frameState;

#ifdef VERTEX_STAGE
const float twoPi = 6.28318531, profileDensity = 6.0, morphStart = 0.68, morphEnd = 0.98;

vec2 restPosition(vec2 corner) {
    vec2 rest = corner * grid.x;
    rest.y += controlNet.z - clamp(rest.y / profileDensity, 0.0, controlNet.w) * (profileDensity - 1.0);
    return clamp(rest, -extent.xy, extent.xy);
}

// Corners are whole numbers until the last morph, so that two patches cannot round one differently.
vec2 morphedRestPosition(vec3 lodPatch, vec2 gridVertex) {
    int level = int(lodPatch.z);
    ivec2 corner = ivec2(lodPatch.xy) + (ivec2(gridVertex) << level);
    for (; level < int(grid.z); ++level) {
        ivec2 coarser = corner >> (level + 1) << (level + 1);
        vec2 rest = restPosition(vec2(corner));
        float relativeDistance = distance(frameState[2].xyz, vec3(rest.x, 0.0, rest.y)) / (grid.x * grid.y * float(1 << level));
        float morph = (relativeDistance - morphStart) / (morphEnd - morphStart);
        if (morph < 1.0) return restPosition(vec2(corner) + vec2(coarser - corner) * max(morph, 0.0));
        corner = coarser;
    }
    return restPosition(vec2(corner));
}

vec4 cubicWeights(float t) {
    return vec4(t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0, t * (t * (4.0 - 3.0 * t) + 1.0), t * t * (t - 1.0)) / 2.0;
}

vec4 cubicDerivatives(float t) {
    return vec4(t * (4.0 - 3.0 * t) - 1.0, t * (9.0 * t - 10.0), t * (8.0 - 9.0 * t) + 1.0, t * (3.0 * t - 2.0)) / 2.0;
}

// The first two texels of a knot, between knots, and the derivatives of the first along x and z.
struct Breaker {
    vec4 shape;
    vec4 light;
    vec4 along;
    vec4 across;
};

Breaker breakerAt(vec2 rest) {
    Breaker sum = Breaker(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    float taper = extent.z / 6.0;
    float inside = min((extent.z / 2.0 - abs(rest.x)) / taper, 1.0);
    if (controlNet.x == 0.0 || inside <= 0.0) return sum;
    float row = mod(frameState[3].x - rest.x / extent.w, controlNet.x);
    float column = clamp((rest.y - controlNet.z) / controlNet.w * (controlNet.y - 1.0), -1.0, controlNet.y);
    ivec4 rows = (int(row) + int(controlNet.x) + ivec4(-1, 0, 1, 2)) % int(controlNet.x) * int(controlNet.y) * 3 + 8;
    ivec4 columns = clamp(int(floor(column)) + ivec4(-1, 0, 1, 2), 0, int(controlNet.y) - 1) * 3;
    vec4 rowWeights = cubicWeights(fract(row)), rowSlopes = cubicDerivatives(fract(row)) / -extent.w;
    vec4 weights = cubicWeights(fract(column)), slopes = cubicDerivatives(fract(column)) * (controlNet.y - 1.0) / controlNet.w;
    for (int i = 0; i < 4; ++i) {
        ivec4 at = rows[i] + columns;
        mat4 knots = mat4(texel(data, at.x), texel(data, at.y), texel(data, at.z), texel(data, at.w));
        vec4 shape = knots * weights;
        sum.shape += shape * rowWeights[i];
        sum.along += shape * rowSlopes[i];
        sum.across += knots * slopes * rowWeights[i];
    }
    ivec4 at = rows.yyzz + columns.yzyz + 1;
    sum.light = mix(mix(texel(data, at.x), texel(data, at.y), fract(column)),
        mix(texel(data, at.z), texel(data, at.w), fract(column)), fract(row));

    float strength = inside * inside * (3.0 - 2.0 * inside);
    float strengthDerivative = 6.0 * inside * (1.0 - inside) / (rest.x < 0.0 ? taper : -taper);
    return Breaker(sum.shape * strength, sum.light * strength, sum.along * strength + sum.shape * strengthDerivative, sum.across * strength);
}
#endif

void vertex(inout Vertex v) {
    vec2 rest = morphedRestPosition(texel(data, int(grid.w) + gl_InstanceID).xyz, v.position.xz);
    Breaker breaker = breakerAt(rest);
    vec3 position = vec3(rest.x, breaker.shape.y, rest.y + breaker.shape.x);

    vec3 offset = vec3(0.0);
    mat3 jacobian = mat3(1.0);
    for (int i = 0; i < swellCount; ++i) {
        vec4 swell = texel(data, i);
        // A GPU's sine is at its best near zero.
        float cycles = dot(swell.xy, position.xz) + frameState[i >> 2][i & 3];
        float angle = twoPi * (cycles - round(cycles));
        vec3 amplitude = vec3(normalize(swell.xy) * swell.w, swell.z).xzy;
        vec2 sinCos = vec2(sin(angle), cos(angle));
        offset += amplitude * vec3(-sinCos.x, sinCos.y, -sinCos.x);
        jacobian -= outerProduct(twoPi * amplitude * sinCos.yxy, vec3(swell.x, 0.0, swell.y));
    }
    v.position = position + offset;
    v.normal = normalize(cross(jacobian * vec3(0.0, breaker.across.y, 1.0 + breaker.across.x), jacobian * vec3(1.0, breaker.along.yx)));

    // For wave-water.glsl.
    v.uv = vec2(rest.x, rest.y + breaker.shape.z);
    v.custom = vec4(breaker.shape.w, breaker.light.xyz);
    v.color = vec4(normalize(v.toWorld[0].xyz), breaker.light.w);
}
