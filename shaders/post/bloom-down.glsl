// Halves an image with the kernel (1 3 3 1) / 8, a quadratic B-spline. It keeps a point's energy and its centre wherever
// that lies, so a moving light does not flicker.
void main() {
    fragColor_ = fourTaps_(INPUT0, gl_FragCoord.xy * TEXEL, 0.75) * WEIGHTS.x;
}
