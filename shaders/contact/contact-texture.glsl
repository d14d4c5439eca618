// Both stages of the steps that turn a contact shadow's depth maps into its texture. ContactShadow, in
// engine/render/contact/contact_shadow.hpp, explains them. `group_.x` is the step.
#ifdef VERTEX_STAGE
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
uniform sampler2D baseTexture_; // The undersides, or the result of the step before.
uniform sampler2D backdrop_;    // The tops.
uniform vec4 features_[2];
layout(location = 0) out vec4 fragColor_;

float sampleDepth_(sampler2D map, int corner) {
    return texelFetch(map, ivec2(gl_FragCoord.xy) * 2 + ivec2(corner & 1, corner >> 1), 0).x;
}

// How much of each layer is occupied. It falls with height as the form factor of a small patch falls with its offset.
// `features_` has the reaches and the full heights, and `group_.y` the ground.
vec4 layers_() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec4 gap = max(sampleDepth_(baseTexture_, i) - group_.y, 0.0) / features_[0];
        vec4 falloff = 1.0 / (1.0 + gap * gap);
        sum += falloff * falloff * clamp((1.0 - sampleDepth_(backdrop_, i) - group_.y) / features_[1], 0.0, 1.0);
    }
    return sum / 4.0;
}

// `features_[0]` has the step between taps and the size in use, and `features_[1]` is 1 for each layer that is blurred.
vec4 tap_(float index) {
    vec2 point = min(gl_FragCoord.xy + features_[0].xy * index, features_[0].zw - 0.5);
    return textureLod(baseTexture_, point / vec2(textureSize(baseTexture_, 0)), 0.0);
}

vec4 binomialBlur_() {
    vec4 center = tap_(0.0);
    vec4 sum = 70.0 * center + 56.0 * (tap_(-1.0) + tap_(1.0)) + 28.0 * (tap_(-2.0) + tap_(2.0))
        + 8.0 * (tap_(-3.0) + tap_(3.0)) + tap_(-4.0) + tap_(4.0);
    return mix(center, sum / 256.0, features_[1]);
}

// `features_[0]` has the layers' opacities, and `group_.y` the floor.
float composite_() {
    vec4 clear = 1.0 - features_[0] * texelFetch(baseTexture_, ivec2(gl_FragCoord.xy), 0);
    float onFloor = 0.0;
    for (int i = 0; i < 4; ++i) onFloor += step(group_.y, 1.0 - sampleDepth_(backdrop_, i)) / 4.0;
    return (1.0 - clear.x * clear.y * clear.z * clear.w) * onFloor;
}

void main() {
    if (group_.x == 0.0) fragColor_ = layers_();
    else if (group_.x == 1.0) fragColor_ = binomialBlur_();
    else fragColor_ = vec4(composite_());
}
#endif
