// An instance has 16 segments, each between two records (see engine/effects/particles/trail.hpp). A vertex's uv is (2 *
// its segment's index + its fraction across, its fraction along).

// A cubic Hermite curve from `b` to `c`, with tangents from the neighbours `a` and `d`. They are as long as the segment
// itself, so it does not overshoot where the points are unevenly spaced.
vec3 hermite(vec3 a, vec3 b, vec3 c, vec3 d, float u, out vec3 tangent) {
    vec3 chord = c - b;
    vec3 startTangent = safeNormalize(safeNormalize(b - a) + safeNormalize(chord)) * length(chord);
    vec3 endTangent = safeNormalize(safeNormalize(chord) + safeNormalize(d - c)) * length(chord);
    vec3 quadratic = 3.0 * chord - 2.0 * startTangent - endTangent;
    vec3 cubic = startTangent + endTangent - 2.0 * chord;
    tangent = startTangent + u * (2.0 * quadratic + 3.0 * u * cubic);
    return b + u * (startTangent + u * (quadratic + u * cubic));
}

void vertex(inout Vertex v) {
    vec4 ring = texel(table, 0);
    int index = gl_InstanceID * 16 + (int(v.uv.x) >> 1);
    int last = int(ring.z) - 1;
    if (index >= last) return;
    vec4 parameters = texel(table, 5);
    vec4 points[4];
    vec4 spans[4];
    for (int i = 0; i < 4; ++i) {
        int at = recordAt(ring, clamp(index - 1 + i, 0, last), 2);
        points[i] = texel(table, at);
        spans[i] = texel(table, at + 1);
    }
    float oldestTime = ring.x - parameters.x;
    if (spans[2].w == 0.0 || points[2].w <= oldestTime) return;
    // Points of another ribbon must not affect this one's tangents.
    if (spans[1].w == 0.0) { points[0] = points[1]; spans[0] = spans[1]; }
    if (spans[3].w == 0.0) { points[3] = points[2]; spans[3] = spans[2]; }

    float u = max(v.uv.y, (oldestTime - points[1].w) / max(points[2].w - points[1].w, 1e-6));
    float normalizedAge = clamp((ring.x - mix(points[1].w, points[2].w, u)) / parameters.x, 0.0, 1.0);
    float side = v.uv.x - float(int(v.uv.x) & ~1);
    float width, additive;
    sampleOverLifetime(normalizedAge, v.color, width, additive);
    for (int i = 0; i < 4; ++i) points[i].xyz += spans[i].xyz * side * parameters.z;
    vec3 tangent;
    vec3 point = hermite(points[0].xyz, points[1].xyz, points[2].xyz, points[3].xyz, u, tangent);
    if (parameters.z == 0.0) {
        float drawnWidth = max(width, minWidthAt(point));
        v.color.a *= width / drawnWidth;
        point += safeNormalize(cross(safeNormalize(tangent), vectorToCamera(point))) * (side - 0.5) * drawnWidth;
    }
    v.position = point - v.toWorld[3].xyz;
    v.uv = vec2(normalizedAge, side);
    v.custom = vec4(side * 2.0 - 1.0, parameters.y, 0.0, additive);
}

void surface(inout Surface s) {
    s.additive = s.custom.w;
    if (s.custom.y > 0.0) s.color.a *= smoothstep(0.0, s.custom.y, 1.0 - abs(s.custom.x));
}
