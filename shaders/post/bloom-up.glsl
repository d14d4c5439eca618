// Adds a level of the mip chain, INPUT1, to the sum of the smaller ones, INPUT0.
void main() {
    vec2 uv = gl_FragCoord.xy * TEXEL;
    fragColor_ = fourTaps_(INPUT0, uv, 0.5) * WEIGHTS.x + textureLod(INPUT1, uv, 0.0) * WEIGHTS.y;
}
