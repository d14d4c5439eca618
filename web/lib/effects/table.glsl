// engine/effects/particles/record_ring.hpp writes this. Its first texels are:
//   0: the time, the ring's first record, its count and its capacity
//   1: the counts of keys of size and of opacity, and whether it is additive
//   2-4: the rows of its node's matrix; 5-7: the effect's own; 8-10: colours; 16-31: keys
uniform sampler2D table;

// The first texel of a record, counted from the oldest.
int recordAt(vec4 ring, int index, int width) {
    int slot = int(ring.y) + index;
    return 32 + (slot < int(ring.w) ? slot : slot - int(ring.w)) * width;
}

vec4 sampleCurve(int first, float keys, float normalizedAge) {
    float keyPosition = normalizedAge * (keys - 1.0);
    return mix(texel(table, first + int(keyPosition)), texel(table, first + int(ceil(keyPosition))), fract(keyPosition));
}

// Colour and size at a fraction of the lifetime.
void sampleOverLifetime(float normalizedAge, out vec4 color, out float size, out float additive) {
    vec4 counts = texel(table, 1);
    color = sampleCurve(8, 3.0, normalizedAge);
    color.a *= sampleCurve(16, counts.y, normalizedAge).y;
    size = sampleCurve(16, counts.x, normalizedAge).x;
    additive = counts.z;
}

vec3 vectorToCamera(vec3 point) {
    return frame_.perspective > 0.0 ? frame_.toWorld[3].xyz - point : frame_.toWorld[2].xyz;
}

float viewDepth(vec3 point) {
    return dot(frame_.toWorld[3].xyz - point, frame_.toWorld[2].xyz);
}

// The minimum width. Anything thinner aliases, so it is drawn this wide and with less alpha.
float minWidthAt(vec3 point) {
    return 3.0 * (frame_.perspective > 0.0 ? max(viewDepth(point), 1e-6) : 1.0) / (frame_.size.y * frame_.projectionScale.y);
}

vec3 safeNormalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-20));
}
