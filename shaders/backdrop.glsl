// Both stages of one triangle that covers the picture. `state_.y` says what it shows: 0 to 5 is that face of a sky box,
// 6 a panorama, and 7 a copy of `image_`. `state_.z` is -1 for a picture that is drawn upside down.
#ifdef VERTEX_STAGE
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
}
#else
uniform sampler2D image_;
out vec4 pixel_;

void main() {
    if (state_.y == 7) {
        pixel_ = texelFetch(image_, ivec2(gl_FragCoord.xy), 0);
        return;
    }
    vec2 point = (gl_FragCoord.xy / frame_.size * 2.0 - 1.0) * vec2(1, state_.z) / frame_.lensScale;
    // An orthographic camera looks one way only, so it is lent a view of 53 degrees.
    vec3 d = mat3(frame_.toSky) * vec3(point, frame_.perspective > 0.0 ? -1.0 : -2.0 / frame_.lensScale.y);
    vec2 uv = panoramaPoint_(d);
    if (state_.y < 6) {
        // Cube maps are left-handed.
        d.z = -d.z;
        vec3 size = abs(d);
        int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        if (axis * 2 + int(d[axis] < 0.0) != state_.y) discard;
        float way = sign(d[axis]);
        uv = (axis == 0 ? vec2(-d.z * way, -d.y) : axis == 1 ? vec2(d.x, d.z * way) : vec2(d.x * way, -d.y)) / size[axis] * 0.5 + 0.5;
    }
    vec3 color = textureLod(image_, uv, 0.0).rgb;
    pixel_ = vec4(is_(lit_) ? develop_(color * frame_.skyIntensity) : color, 1.0);
}
#endif
