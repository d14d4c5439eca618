// How far the foreground's blur reaches, in green. VARIANT 0 finds the largest circle in each tile, and VARIANT 1 the
// largest of those that reach a tile from around it.
const int tileSide_ = 8;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(INPUT0, 0) - 1;
    float largest = 0.0;
#if VARIANT == 0
    for (int i = 0; i < tileSide_ * tileSide_; ++i)
        largest = max(largest, texelFetch(INPUT0, min(tile * tileSide_ + ivec2(i % tileSide_, i / tileSide_), last), 0).g);
#else
    float mostTiles = PARAMETERS.z / 2.0 / float(tileSide_);
    int span = int(ceil(mostTiles));
    for (int y = -span; y <= span; ++y) {
        for (int x = -span; x <= span; ++x) {
            float circle = texelFetch(INPUT0, clamp(tile + ivec2(x, y), ivec2(0), last), 0).g;
            if (circle * mostTiles > float(max(abs(x), abs(y)) - 1)) largest = max(largest, circle);
        }
    }
#endif
    fragColor_ = vec4(largest);
}
