// The fragment shader of every surface. engine/render/software/surface_shader.cpp does the same.
#ifndef DEPTH_ONLY
layout(location = 0) out vec4 fragColor_;
#endif

#ifdef HAS_SURFACE
Surface_ surfaceAtFragment_(float side) {
    Surface_ s;
#ifdef MANY_MATERIALS
    s.material = materialAt_(int(materialIndex_.x + 0.5) + int(materialIndex_.y + 0.5) * 128);
#else
    s.material = materialAt_(0);
#endif
    s.ao = 1.0;
    s.baseColor = vec4(1.0);
#ifdef HAS_COLOR
    s.baseColor.rgb = color_;
#endif
#ifdef HAS_ALPHA
    s.baseColor.a = alpha_;
#endif
#ifdef LABEL
    s.baseColor *= glyphColor_();
#endif
#ifdef TEXTURED
    vec4 texel = texture(baseTexture_, baseUv_);
    // TEXTURE_ALPHA is a TextureAlpha.
#ifndef TEXTURE_ALPHA
    texel = unpremultiply_(texel);
#elif TEXTURE_ALPHA == 2
    texel.a = 1.0;
#endif
#ifdef TEXTURE_ENCODED
    texel.rgb = toLinear_(texel.rgb);
#endif
    s.baseColor *= texel;
#endif
#ifdef HAS_POSITION
    s.position = eyePosition_;
    s.V = viewDirection_(s.position);
#endif
    // Features see the normal of the front, whichever side shows.
    s.N = vec3(0.0, 0.0, 1.0);
#ifdef HAS_NORMAL
    s.N = normalize(eyeNormal_);
#ifdef FLAT_SHADING
    vec3 faceNormal = normalize(cross(normalize(dFdx(s.position)), normalize(dFdy(s.position))));
    if (hasModel_(s.material, flatShading_)) s.N = faceNormal * sign(dot(faceNormal, s.V)) * side;
#endif
#endif
    s.geometryNormal = s.N * side;
#ifdef FEATURE_UNIFORMS
    applyFeatures_(s);
#endif
    s.N *= side;
    return s;
}
#endif

#ifdef CUSTOM_SURFACE
// Calls the user's function, which works in world space and sRGB. Returns how additive the surface is.
float applyCustomSurface_(inout Surface_ s) {
    mat3 toWorld = mat3(frame_.toWorld);
    Surface user = Surface(s.baseColor, s.material.emissive, toWorld * s.N, s.material.metallic, s.material.roughness,
        s.material.shininess, (frame_.toWorld * vec4(s.position, 1.0)).xyz, vec3(0.0), toWorld * s.V, vec2(0.0), vec4(0.0),
        frame_.time, 0.0);
#ifdef READS_OWN_POSITION
    user.ownPosition = objectPosition_;
#endif
#ifdef READS_UV
    user.uv = uv_;
#endif
#ifdef READS_CUSTOM
    user.custom = custom_;
#endif
#ifdef PBR
    user.color.rgb = toSrgb_(user.color.rgb);
    user.emissive = toSrgb_(user.emissive);
    surface(user);
    user.color.rgb = toLinear_(user.color.rgb);
    user.emissive = toLinear_(user.emissive);
#else
    surface(user);
#endif
    s.baseColor = user.color;
    s.N = normalize(user.normal * toWorld);
    s.material.emissive = user.emissive;
    s.material.shininess = user.shininess;
    s.material.metallic = clamp(user.metallic, 0.0, 1.0);
    s.material.roughness = clamp(user.roughness, 0.0, 1.0);
    return user.additive;
}
#endif

#ifdef CLIP_PLANES
// In eye space.
uniform vec4 clipPlanes_[CLIP_PLANES];
#endif

// The parts of a draw that are clipped, belong to another face, or lie beyond a round edge.
void discardTrimmed_() {
#ifdef CLIP_PLANES
    for (int i = 0; i < CLIP_PLANES; ++i) {
        if (dot(clipPlanes_[i], vec4(eyePosition_, 1.0)) < 0.0) discard;
    }
#endif
#ifdef DASHED
    if (isGap_()) discard;
#endif
#ifdef ONE_FACE
    if (cubeFace_(objectNormal_) != int(group_.z)) discard;
#endif
#ifdef WIDE_LINES
    vec3 point = linePoint_.xyz / linePoint_.w;
    float pastEnd = max(-point.x, point.x - point.z);
    if (pastEnd > 0.0 && length(vec2(pastEnd, point.y)) > group_.y / 2.0) discard;
#endif
}

void main() {
#ifdef ROLE
    beginRole_();
#endif
#ifdef HAS_SURFACE
    Surface_ s = surfaceAtFragment_(gl_FrontFacing ? 1.0 : -1.0);
#if (defined(LIT) && defined(PBR)) || defined(GLASS)
    float normalVariation = normalVariation_(s.geometryNormal);
#endif
    float additive = 0.0;
#ifdef CUSTOM_SURFACE
    additive = applyCustomSurface_(s);
#endif
#ifdef DISC
    // An opaque disc has a smooth edge only by alpha-to-coverage, which a `group_.z` below 0 says is on.
    float coverage = clamp((0.5 - length(gl_PointCoord - 0.5)) / fwidth(gl_PointCoord.x) + 0.5, 0.0, 1.0);
    if (coverage < (group_.z < 0.0 ? 0.01 : 0.5)) discard;
#endif
    discardTrimmed_();
#ifdef MASKED
    if (clamp(s.baseColor.a, 0.0, 1.0) < s.material.alphaCutoff) discard;
#endif
#ifdef FADED
    float alpha = objectAlpha_ * s.material.opacity;
#elif defined(BLENDED)
    float alpha = clamp(s.baseColor.a * s.material.opacity, 0.0, 1.0);
#else
    float alpha = 1.0;
    additive = 0.0;
#endif
#ifdef LINE_JOINTS
    alpha = alphaBesideNeighbors_(alpha);
#endif
#ifdef ROLE
    finishRole_(alpha, additive, s.baseColor.a);
#endif
#else
    discardTrimmed_();
#endif

#ifndef DEPTH_ONLY
    // The base colour multiplies those of the material's colours that it has not set for itself.
    if ((s.material.flags & 1) != 0) s.material.ambient *= s.baseColor.rgb;
    if ((s.material.flags & 2) != 0) s.material.diffuse *= s.baseColor.rgb;
    if ((s.material.flags & 4) != 0) s.material.specular *= s.baseColor.rgb;
#ifdef OCCLUSION
    s.ao *= findOcclusion_();
#endif
    vec3 color = s.material.emissive + s.material.diffuse;
#ifdef SHADOW_CATCHER
    color = (s.material.flags & 2) != 0 ? vec3(0.0) : s.material.diffuse;
    alpha *= shadowCoverage_(s);
#elif defined(GLASS)
    color = shade_(s, normalVariation);
    additive = seeThrough_;
#elif defined(LIT) && defined(PBR)
    color = shade_(s, normalVariation);
#elif defined(PHYSICAL)
    color = toSrgb_(s.material.emissive + unlitColor_(s));
#elif defined(PBR)
    color = toSrgb_(color);
#elif defined(LIT)
    if (!hasModel_(s.material, unlit_)) color = shade_(s);
#endif
#ifdef GLOW
    vec3 glow = surfaceGlow_(color, hasModel_(s.material, unlit_) ? vec3(0.0) : s.material.emissive);
#endif
    color = min(color, 1.0);
#ifdef FOG
    float fog = fogFactor_(s.position);
    color = mix(color, frame_.fogColor * (1.0 - additive), fog);
    exposedLight_ *= 1.0 - fog;
#ifdef GLOW
    glow *= 1.0 - fog;
#endif
#endif
    fragColor_ = vec4(color, 1.0 - additive) * alpha;
#if defined(DISC) && !defined(BLENDED)
    if (group_.z < 0.0) fragColor_.a = coverage;
#endif
#ifdef RADIANCE
    writeRadiance_(vec4(color, 1.0 - additive), alpha);
#endif
#ifdef GLOW
    writeGlow_(vec4(glow, 1.0 - additive), alpha);
#endif
#elif defined(BLENDED) && !defined(ROLE)
    // A blended surface casts a shadow where it is at least half opaque.
    if (alpha < 0.5) discard;
#endif
}
