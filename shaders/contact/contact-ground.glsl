// Both stages of the rectangle that shows a contact shadow. `group_` has its opacity, and the part of that which glass shows.
VARYING vec2 uv_;
VARYING vec3 eyePosition_;

#ifdef VERTEX_STAGE
uniform mat4 modelView_;
uniform mat4 modelViewProjection_;

void main() {
    uv_ = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    eyePosition_ = (modelView_ * vec4(uv_, 0.0, 1.0)).xyz;
    gl_Position = modelViewProjection_ * vec4(uv_, 0.0, 1.0);
}
#else
uniform sampler2D baseTexture_;
layout(location = 0) out vec4 fragColor_;
#ifdef RADIANCE
layout(location = 1) out vec4 radiance_;
#endif
#ifdef GLOW
layout(location = 2) out vec4 glow_;
#endif

float clearOfFog_() {
    float d = frame_.perspective > 0.0 ? length(eyePosition_) : -eyePosition_.z;
    float linear = (frame_.fogFar - d) / max(frame_.fogFar - frame_.fogNear, 1e-6);
    return frame_.fog == 0 ? 1.0 : clamp(frame_.fog == 1 ? linear : exp(-d * frame_.fogDensity), 0.0, 1.0);
}

void main() {
    float alpha = texture(baseTexture_, uv_).x * group_.x * clearOfFog_();
    fragColor_ = vec4(0.0, 0.0, 0.0, alpha);
#ifdef RADIANCE
    radiance_ = vec4(0.0, 0.0, 0.0, 1.0 - toLinear_(vec3(1.0 - alpha * group_.y)).x);
#endif
#ifdef GLOW
    glow_ = fragColor_;
#endif
}
#endif
