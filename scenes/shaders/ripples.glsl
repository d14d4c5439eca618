// Rings that run up an object. Its shadow follows them.
uniform float height;
uniform vec3 crest;
uniform vec3 trough;

void vertex(inout Vertex v) {
    float phase = v.position.y * 18.0 - v.time * 3.0;
    vec3 uphill = vec3(0.0, 1.0, 0.0) - v.normal * v.normal.y;
    v.position += v.normal * height * sin(phase);
    v.normal -= uphill * height * 18.0 * cos(phase);
    v.custom.x = sin(phase) * 0.5 + 0.5;
}

void surface(inout Surface s) {
    s.color.rgb = mix(trough, crest, s.custom.x);
}
