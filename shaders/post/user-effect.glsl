// Calls a PostEffect's function, for the picture, INPUT0, and its depth, INPUT1. docs/post-processing.md explains each name.
struct Pixel {
    vec4 color;
    float depth;
    vec2 uv;
    vec2 size;
    float time;
};

// A render target is drawn upside down.
vec2 flipped_(vec2 uv) {
    return frame_.flipY < 0.0 ? vec2(uv.x, 1.0 - uv.y) : uv;
}

vec4 colorAt(vec2 uv) {
    return unpremultiply_(withAlphaForLight_(textureLod(INPUT0, flipped_(uv), 0.0)));
}

float depthAt(vec2 uv) {
    return eyeDepth_(textureLod(INPUT1, flipped_(uv), 0.0).r);
}

#ifdef CUSTOM_POST
void post(inout Pixel p);
#elif defined(CUSTOM_VERTEX) || defined(CUSTOM_SURFACE)
#error A post effect needs void post(inout Pixel p)
#endif

void main() {
    vec2 uv = flipped_(gl_FragCoord.xy * TEXEL);
    vec4 color = unpremultiply_(withAlphaForLight_(texelFetch(INPUT0, ivec2(gl_FragCoord.xy), 0)));
    Pixel p = Pixel(color, depthAt(uv), uv, frame_.size, frame_.time);
#ifdef CUSTOM_POST
    post(p);
#endif
    color = clamp(p.color, 0.0, 1.0);
    fragColor_ = vec4(color.rgb, 1.0) * color.a;
}
