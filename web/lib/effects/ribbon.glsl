// An instance has 16 segments, each between two records (see engine/effects/particles/trail.hpp). A vertex's uv is (2 *
// its segment's index + its fraction across, its fraction along).

// A cubic Hermite curve from `b` to `c`, with tangents from the neighbours `a` and `d`. They are as long as the segment
// itself, so it does not overshoot where the points are unevenly spaced.
vec3 between(vec3 a, vec3 b, vec3 c, vec3 d, float u, out vec3 way) {
    vec3 chord = c - b;
    vec3 leaving = unit(unit(b - a) + unit(chord)) * length(chord);
    vec3 arriving = unit(unit(chord) + unit(d - c)) * length(chord);
    vec3 square = 3.0 * chord - 2.0 * leaving - arriving;
    vec3 cube = leaving + arriving - 2.0 * chord;
    way = leaving + u * (2.0 * square + 3.0 * u * cube);
    return b + u * (leaving + u * (square + u * cube));
}

void vertex(inout Vertex v) {
    vec4 ring = texel(table, 0);
    int index = gl_InstanceID * 16 + (int(v.uv.x) >> 1);
    int last = int(ring.z) - 1;
    if (index >= last) return;
    vec4 own = texel(table, 5);
    vec4 points[4];
    vec4 spans[4];
    for (int i = 0; i < 4; ++i) {
        int at = recordAt(ring, clamp(index - 1 + i, 0, last), 2);
        points[i] = texel(table, at);
        spans[i] = texel(table, at + 1);
    }
    float faded = ring.x - own.x;
    if (spans[2].w == 0.0 || points[2].w <= faded) return;
    // Points of another ribbon must not affect this one's tangents.
    if (spans[1].w == 0.0) { points[0] = points[1]; spans[0] = spans[1]; }
    if (spans[3].w == 0.0) { points[3] = points[2]; spans[3] = spans[2]; }

    float u = max(v.uv.y, (faded - points[1].w) / max(points[2].w - points[1].w, 1e-6));
    float part = clamp((ring.x - mix(points[1].w, points[2].w, u)) / own.x, 0.0, 1.0);
    float side = v.uv.x - float(int(v.uv.x) & ~1);
    float width, additive;
    looksAt(part, v.color, width, additive);
    for (int i = 0; i < 4; ++i) points[i].xyz += spans[i].xyz * side * own.z;
    vec3 way;
    vec3 point = between(points[0].xyz, points[1].xyz, points[2].xyz, points[3].xyz, u, way);
    if (own.z == 0.0) {
        float shown = max(width, thinnestAt(point));
        v.color.a *= width / shown;
        point += unit(cross(unit(way), wayToCamera(point))) * (side - 0.5) * shown;
    }
    v.position = point - v.toWorld[3].xyz;
    v.uv = vec2(part, side);
    v.custom = vec4(side * 2.0 - 1.0, own.y, 0.0, additive);
}

void surface(inout Surface s) {
    s.additive = s.custom.w;
    if (s.custom.y > 0.0) s.color.a *= smoothstep(0.0, s.custom.y, 1.0 - abs(s.custom.x));
}
