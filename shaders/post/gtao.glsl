// Ground-truth ambient occlusion: Jimenez et al. 2016, "Practical Realtime Strategies for Accurate Indirect Occlusion".
// INPUT0 is depth. PARAMETERS has the radius in world units, or 0.
const int slices_ = 2;
const int steps_ = 8;
// With no radius given, it is this fraction of the view's height, which suits a scene of any scale.
const float fittedRadius_ = 0.2;

// In eye space, at the middle of a texel.
vec3 positionOf_(vec2 texel, float windowDepth) {
    float depth = eyeDepth_(windowDepth);
    vec2 across = (texel * TEXEL * 2.0 - 1.0) / vec2(frame_.projection[0].x, frame_.projection[1].y);
    return vec3(across * (frame_.perspective > 0.0 ? depth : 1.0), -depth);
}

vec3 positionAt_(vec2 texel) {
    return positionOf_(texel, textureLod(INPUT0, texel * TEXEL, 0.0).r);
}

// The step to the neighbour that is on the same surface, which is taken to be the nearer in depth.
vec3 tangentAt_(vec3 position, vec2 axis) {
    vec3 before = position - positionAt_(gl_FragCoord.xy - axis);
    vec3 after = positionAt_(gl_FragCoord.xy + axis) - position;
    float along = dot(gl_FragCoord.xy * TEXEL, axis);
    float margin = dot(TEXEL, axis);
    return along > margin && (abs(before.z) < abs(after.z) || along > 1.0 - margin) ? before : after;
}

// The cosine of the highest horizon so far. A sample counts for less toward the radius, so an object that stands well in
// front of a surface leaves no halo on it. One in the surface's own plane counts for nothing.
float raiseHorizon_(float horizon, float open, vec2 texel, vec3 position, vec3 N, vec3 V, float radius) {
    vec3 toSample = positionAt_(texel) - position;
    float inverseLength = inversesqrt(dot(toSample, toSample) + 1e-30);
    float weight = clamp(2.5 - 2.5 / (inverseLength * radius), 0.0, 1.0) * clamp(dot(toSample, N) * inverseLength * 8.0 - 0.5, 0.0, 1.0);
    bool isInside = clamp(texel * TEXEL, 0.0, 1.0) == texel * TEXEL;
    return max(horizon, mix(open, dot(toSample, V) * inverseLength, isInside ? weight : 0.0));
}

void main() {
    float windowDepth = texelFetch(INPUT0, ivec2(gl_FragCoord.xy), 0).r;
    fragColor_ = vec4(1.0);
    if (windowDepth == frame_.farDepth) return;
    vec3 position = positionOf_(gl_FragCoord.xy, windowDepth);
    vec3 V = viewDirection_(position);
    vec3 N = normalize(cross(normalize(tangentAt_(position, vec2(1.0, 0.0))), normalize(tangentAt_(position, vec2(0.0, 1.0))))) * frame_.flipY;
    float viewHeight = viewHeightAt_(-position.z);
    // Further than half of the view, there would be little to find, and the samples would be too sparse.
    float radius = PARAMETERS.x > 0.0 ? PARAMETERS.x : fittedRadius_ * viewHeight;
    vec2 reach = min(radius / viewHeight, 0.5) * vec2(frame_.projectionScale.x / frame_.projectionScale.y, frame_.flipY) / TEXEL;

    // Each texel of a 4 by 4 tile has its own directions and distances. The blur takes the mean of a tile.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float index = float((((cell.x + cell.y) & 3) << 2) + cell.x);
    float turn = (index + frame_.refinement.z) / 16.0;
    float start = index * 0.618034 + frame_.refinement.z * 4.0;
    vec2 direction = vec2(cos(turn * PI_ / 2.0), sin(turn * PI_ / 2.0));
    float visible = 0.0;
    float whole = 0.0;
    for (int slice = 0; slice < slices_; ++slice) {
        vec3 tangent = normalize(vec3(direction, 0.0) - V * dot(direction, V.xy));
        // The normal in the slice's plane, at an angle n from V.
        vec2 normal = vec2(dot(N, tangent), max(dot(N, V), 1e-4));
        float weight = length(normal);
        normal /= weight;
        vec2 open = vec2(-normal.x, normal.x);
        vec2 horizons = open;
        vec2 farthest = direction * reach;
        vec2 nearest = normalize(farthest) * 1.2;
        for (int i = 0; i < steps_; ++i) {
            float along = (float(i) + fract(start)) / float(steps_);
            vec2 offset = round(mix(nearest, farthest, along * along));
            horizons.x = raiseHorizon_(horizons.x, open.x, gl_FragCoord.xy + offset, position, N, V, radius);
            horizons.y = raiseHorizon_(horizons.y, open.y, gl_FragCoord.xy - offset, position, N, V, radius);
        }
        // The paper's inner integral, with cos(2h - n) expanded, and the same for open horizons.
        horizons = min(horizons, 1.0);
        vec2 sines = sqrt(1.0 - horizons * horizons);
        vec2 arcs = normal.y * sines * sines + normal.x * vec2(1.0, -1.0) * (acos(horizons) - sines * horizons);
        visible += weight * 0.5 * (arcs.x + arcs.y);
        whole += weight * (normal.y + asin(normal.x) * normal.x);
        direction = vec2(-direction.y, direction.x);
        start += 16.0 * 0.618034;
    }
    fragColor_ = vec4(visible / whole, packLogDepth_(log2(-position.z)));
}
