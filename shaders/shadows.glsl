// Shadow map lookups. ShadowRow, in engine/render/frame.hpp, explains the layout. engine/render/software/shadow_lookup.cpp
// does the same.
struct Shadow_ {
    mat3x4 toLight;
    vec4 settings;       // The depth's scale and offset, the PCF radius, and the extent.
    vec4 blur;           // How the kernel's texel grows with depth, and its least and greatest widths.
    vec4 projections[3]; // The scale, the offset, and the width of a texel.
    vec4 tiles[6];       // The corner, the side and the layer.
};

layout(std140) uniform Shadows_ {
    Shadow_ shadows_[SHADOWS];
};
uniform sampler2DArrayShadow shadowAtlas_;

// The atlas has no mipmaps, so it does not matter that derivatives are undefined in a branch.
float sampleShadow_(vec2 uv, float layer, float depth) {
    return texture(shadowAtlas_, vec4(uv, layer, depth));
}

// Percentage-closer filtering (Reeves et al. 1987), over a Vogel disk: a spiral whose taps are a golden angle apart.
// The centre and the rim go first. If they all agree, the point is not in a penumbra, and the rest are skipped.
//
// `kernel` has a factor on the radius, and how much `point.z` grows over the radius toward the light. Where the centre is
// lit, taps ignore whatever is below a steep cone around it, or the wall of a lit corner would shade the floor beside it.
float percentageCloserFilter_(vec4 tile, vec3 point, vec4 settings, vec2 kernel) {
    if (tile.z == 0.0) return 1.0;
    vec2 center = tile.xy + (point.xy * 0.5 + 0.5) * tile.z;
    float depth = min((point.z + 0.5 * kernel.y) * settings.x + settings.y, 1.0);
    float taps = floor(settings.z * 5.0) + 1.0;
    float probes = max(floor(taps / 3.0) + 1.0, 4.0);
    vec2 direction = frame_.refinement.xy * (settings.z / frame_.shadowMapSize);
    float sum = sampleShadow_(center, tile.w, depth);
    float count = 1.0;
    float coneDepth = 6.0 * kernel.y * settings.x * sum;
    direction *= kernel.x;
    while (count < taps && (count != probes || min(sum, count - sum) >= 0.001)) {
        float distance = sqrt((taps - count + 0.5) / taps);
        sum += sampleShadow_(center + direction * distance, tile.w, depth + coneDepth * distance);
        direction *= mat2(-0.7373689, -0.6754903, 0.6754903, -0.7373689);
        count += 1.0;
    }
    return sum / count;
}

// A normal offset, in texels, for a normal in a map's own space. It steps off the surface by as much as that can rise
// under the PCF kernel, which leaves no bias to tune.
vec3 normalOffset_(vec3 normal, float radius) {
    return normal * (1.0 + (radius + 1.0) * length(normal.xy));
}

// Takes this cascade if it covers the position, and is not much finer than the kernel's texel, which is `position.w`.
// The point's w is the cascade's texel.
void tryCascade_(vec4 projection, vec4 cascadeTile, vec4 position, vec3 offset, float extent, inout vec4 point, inout vec4 tile) {
    vec4 moved = vec4(position.xyz + offset * projection.w, projection.w);
    moved.xy = moved.xy * projection.x + projection.yz;
    bool isInside = max(abs(moved.x), abs(moved.y)) < extent && position.w < 2.25 * projection.w;
    point = isInside ? moved : point;
    tile = isInside ? cascadeTile : tile;
}

// The fraction of a directional light that reaches the surface, from the finest cascade that covers it.
float cascadedShadow_(Surface_ s, int index) {
    vec4 settings = shadows_[index].settings;
    vec4 blur = shadows_[index].blur;
    float texel = clamp(-s.position.z * blur.x, blur.y, blur.z);
    float radius = settings.z * texel;
    // The normal offset has a part for the kernel, and one for each cascade's own texels.
    vec3 normal = vec4(s.geometryNormal, 0.0) * shadows_[index].toLight;
    vec3 offset = normalOffset_(normal, 0.0);
    vec4 position = vec4(vec4(s.position, 1.0) * shadows_[index].toLight + (offset - normal) * radius, texel);
    vec4 point = vec4(1.0);
    vec4 tile = vec4(0.0);
    tryCascade_(shadows_[index].projections[2], shadows_[index].tiles[2], position, offset, settings.w, point, tile);
    tryCascade_(shadows_[index].projections[1], shadows_[index].tiles[1], position, offset, settings.w, point, tile);
    tryCascade_(shadows_[index].projections[0], shadows_[index].tiles[0], position, offset, settings.w, point, tile);
    return percentageCloserFilter_(tile, point.xyz, settings, vec2(texel / point.w, radius));
}

vec3 toCubeFace_(int face, vec3 v) {
    v = face < 2 ? v.yzx : face < 4 ? v.zxy : v;
    return (face & 1) == 0 ? v : vec3(-v.x, v.y, -v.z);
}

// The same for a point or a spot light, which has the six maps of a cube, or one that is like its -Z face.
float perspectiveShadow_(Surface_ s, int index) {
    vec4 settings = shadows_[index].settings;
    vec4 projection = shadows_[index].projections[0];
    vec3 position = vec4(s.position, 1.0) * shadows_[index].toLight;
    bool isCube = shadows_[index].tiles[5].z > 0.0;
    int face = isCube ? cubeFace_(-position) : 4;
    position = toCubeFace_(face, position);
    vec3 normal = toCubeFace_(face, vec4(s.geometryNormal, 0.0) * shadows_[index].toLight);
    position += normalOffset_(normal, settings.z) * projection.w * abs(position.z);
    vec3 point = vec3(position.xy * projection.x, 1.0) / -position.z;
    bool isInside = position.z < 0.0 && max(abs(point.x), abs(point.y)) < settings.w;
    return percentageCloserFilter_(isInside ? shadows_[index].tiles[isCube ? face : 0] : vec4(0.0), point, settings,
        vec2(1.0, settings.z * projection.w * point.z));
}
