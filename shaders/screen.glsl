// Both stages of one triangle that covers the picture, at the far plane. It shows a sky, or copies `baseTexture_`.
#ifdef VERTEX_STAGE
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, frame_.farDepth, 1.0);
}
#else
uniform sampler2D baseTexture_;
layout(location = 0) out vec4 fragColor_;

#if defined(PANORAMA) || defined(SKYBOX_FACE)
void main() {
    vec2 point = (gl_FragCoord.xy / frame_.size * 2.0 - 1.0) * vec2(1.0, frame_.flipY) / frame_.projectionScale;
    // An orthographic camera looks one way only, so its sky has a field of view of 53 degrees.
    vec3 d = mat3(frame_.toSky) * vec3(point, frame_.perspective > 0.0 ? -1.0 : -2.0 / frame_.projectionScale.y);
#ifdef PANORAMA
    vec2 uv = equirectUv_(d);
#else
    // Cube maps are left-handed. The faces are laid out as in section 3.8.10 of the OpenGL ES 3.0 specification.
    d.z = -d.z;
    if (cubeFace_(d) != int(group_.z)) discard;
    int axis = majorAxis_(d);
    float side = sign(d[axis]);
    vec2 uv = (axis == 0 ? vec2(-d.z * side, -d.y) : axis == 1 ? vec2(d.x, d.z * side) : vec2(d.x * side, -d.y)) / abs(d[axis]) * 0.5 + 0.5;
#endif
    vec3 color = textureLod(baseTexture_, uv, 0.0).rgb;
#ifndef TEXTURE_ENCODED
    color = toneMap_(color * frame_.skyIntensity);
#endif
    fragColor_ = vec4(color, 1.0);
#ifdef RADIANCE
    writeRadiance_(fragColor_, 1.0);
#endif
#ifdef GLOW
    writeGlow_(vec4(excessOf_(exposedLight_, 1.0), 1.0), 1.0);
#endif
}
#elif defined(RESAMPLE)
// `group_` has the size of the target.
void main() {
    fragColor_ = texture(baseTexture_, gl_FragCoord.xy / group_.xy);
}
#else
// Premultiplied colour is only defined up to its alpha, so additive light gets as much alpha as it needs.
void main() {
    vec4 color = texelFetch(baseTexture_, ivec2(gl_FragCoord.xy), 0);
    fragColor_ = vec4(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
}
#endif
#endif
