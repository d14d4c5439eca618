// engine/effects/particles/record_ring.hpp writes this. Its first texels are:
//   0: the time, the ring's first record, its count and its capacity
//   1: the counts of keys of size and of opacity, and whether it is additive
//   2-4: the rows of its node's matrix; 5-7: the effect's own; 8-10: colours; 16-31: keys
uniform sampler2D table;

// The first texel of a record, counted from the oldest.
int recordAt(vec4 ring, int index, int width) {
    int place = int(ring.y) + index;
    return 32 + (place < int(ring.w) ? place : place - int(ring.w)) * width;
}

vec4 curve(int first, float keys, float part) {
    float along = part * (keys - 1.0);
    return mix(texel(table, first + int(along)), texel(table, first + int(ceil(along))), fract(along));
}

// Colour and size at a fraction of the lifetime.
void looksAt(float part, out vec4 color, out float size, out float additive) {
    vec4 counts = texel(table, 1);
    color = curve(8, 3.0, part);
    color.a *= curve(16, counts.y, part).y;
    size = curve(16, counts.x, part).x;
    additive = counts.z;
}

vec3 wayToCamera(vec3 point) {
    return frame_.perspective > 0.0 ? frame_.toWorld[3].xyz - point : frame_.toWorld[2].xyz;
}

float depthOf(vec3 point) {
    return dot(frame_.toWorld[3].xyz - point, frame_.toWorld[2].xyz);
}

// The minimum width. Anything thinner aliases, so it is drawn this wide and with less alpha.
float thinnestAt(vec3 point) {
    return 3.0 * (frame_.perspective > 0.0 ? max(depthOf(point), 1e-6) : 1.0) / (frame_.size.y * frame_.projectionScale.y);
}

vec3 unit(vec3 way) {
    return way * inversesqrt(max(dot(way, way), 1e-20));
}
