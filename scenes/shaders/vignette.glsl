// A post effect that darkens the corners of the picture.
uniform float amount;

void post(inout Pixel p) {
    p.color.rgb *= 1.0 - amount * smoothstep(0.3, 0.8, distance(p.uv, vec2(0.5)));
}
