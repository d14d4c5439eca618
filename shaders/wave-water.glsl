// A wave's colour, in linear light. It follows wave.glsl, and reads the scene's sun and environment for itself.

// web/lib/wave/ripples.ts makes this.
uniform sampler2D pattern;
uniform vec3 deep;
uniform vec3 glow;
uniform float ripples;
uniform bool wireframe;

#ifdef SURFACE_STAGE
struct Sun {
    vec3 direction;
    vec3 light;
};

Sun findSun() {
    if (frame_.keyLightColor.w == 0.0) return Sun(vec3(0.36, 0.66, -0.66), vec3(1.0, 0.95, 0.85));
    vec3 color = frame_.keyLightColor.rgb;
    return Sun(mat3(frame_.toWorld) * normalize(frame_.keyLight.xyz - eyePosition_ * frame_.keyLight.w), color * color);
}

#ifdef ENVIRONMENT
vec3 skyRadiance(vec3 direction, float level) {
    return prefilteredRadiance_(direction * mat3(frame_.toWorld), level);
}

vec3 findSkyIrradiance() {
    return irradiance_(vec3(0.0, 1.0, 0.0) * mat3(frame_.toWorld));
}
#else
vec3 skyRadiance(vec3 direction, float level) {
    return mix(vec3(0.62, 0.76, 0.9), vec3(0.14, 0.33, 0.75), sqrt(direction.y));
}

vec3 findSkyIrradiance() {
    return vec3(0.4, 0.52, 0.72);
}
#endif

// How much of a pixel an edge of its triangle covers.
float edgeCoverage(vec2 corner) {
    vec3 lines = vec3(corner, corner.x - corner.y);
    vec3 pixels = abs(lines - round(lines)) / max(fwidth(lines), 1e-6);
    return max(1.0 - min(pixels.x, min(pixels.y, pixels.z)), 0.0);
}
#endif

void surface(inout Surface s) {
    float foam = s.custom.x, spray = s.custom.y, thinness = s.custom.z, occlusion = s.custom.w;
    float time = frameState[3].y;
    float flowSpeed = min(s.color.a * 0.2, 1.0);
    float distanceFade = min(length(eyePosition_) / 260.0, 1.0);

    // Water is drawn up the face, and where it is fast its ripples are pulled into streaks.
    vec3 coarseRipples = texture(pattern, s.uv * vec2(0.043, 0.061) + time * vec2(0.004, 0.062)).rgb - 0.5;
    vec3 fineRipples = texture(pattern, s.uv * vec2(0.23, 0.27) + coarseRipples.xy * 0.07 + time * vec2(-0.027, 0.33)).rgb - 0.5;
    vec3 streaks = texture(pattern, s.uv * vec2(0.17, 0.028) + coarseRipples.xy * 0.05 + time * vec2(0.006, 0.11)).rgb - 0.5;
    float foamNoise = 0.5 + mix(coarseRipples.z * 0.75 + fineRipples.z * 0.65, streaks.z * 0.85 + fineRipples.z * 0.7, flowSpeed * 0.8);
    float foamCoverage = smoothstep(0.0, 0.42, foamNoise + foam * 1.12 - 0.94) * min(foam * 6.0, 1.0);
    float edge = wireframe ? edgeCoverage(s.ownPosition.xz) : 0.0;
    // The edge of a lip tears into spray.
    if (spray * min(thinness * 5.0, 1.0) - 0.42 > foamNoise * 0.5 + fineRipples.x * 0.9) discard;

    vec2 slope = mix(coarseRipples.xy * 0.7 + fineRipples.xy * 0.7, streaks.xy * vec2(0.7, 0.25) + fineRipples.xy * 0.45, flowSpeed);
    slope = slope * ripples + (coarseRipples.xy * 2.0 + fineRipples.xy * 1.5) * foamCoverage;
    vec3 across = cross(s.color.rgb, s.normal);
    vec3 N = normalize(s.normal - cross(s.normal, across) * slope.x - across * slope.y);
    Sun sun = findSun();
    vec3 skyIrradiance = findSkyIrradiance();
    float NdotV = clamp(dot(N, s.toEye), 0.0, 1.0);
    float sunDiffuse = max(dot(N, sun.direction), 0.0) * (1.0 - occlusion);

    // Light comes out of thin water, most of all with the sun behind it, and bubbles scatter it too.
    float backlighting = dot(-s.toEye, sun.direction) * 0.5 + 0.5;
    float subsurface = thinness * (0.55 + backlighting * backlighting) * (1.0 - dot(slope, vec2(1.5, 1.0))) + (1.0 - abs(N.y)) * 0.1 + foam * foam * 0.5;
    vec3 light = skyIrradiance * 0.7 + sun.light * 0.65;
    vec3 water = (deep * (0.55 + 0.55 * NdotV + 0.3 * sunDiffuse + dot(slope, vec2(0.5, 1.1))) + glow * subsurface * mix(vec3(0.6, 0.8, 0.95), vec3(1.5, 1.0, 0.9), thinness)) * light;

    // Schlick's Fresnel term. Far ripples, too small to draw, tilt toward the eye and show a higher sky.
    vec3 R = reflect(-s.toEye, N);
    float belowHorizon = clamp(-R.y * 4.0, 0.0, 1.0);
    float RdotL = max(dot(R, sun.direction), 0.0);
    float grazing = 1.0 - max(NdotV, distanceFade * 0.16);
    float fresnel = 0.02 + 0.98 * grazing * grazing * grazing * grazing * grazing;
    vec3 sky = skyRadiance(normalize(vec3(R.x, abs(R.y) + 0.04 + distanceFade * 0.16, R.z)), 1.7) * vec3(0.72, 0.95, 1.05);
    sky += sun.light * pow(RdotL, mix(1600.0, 160.0, distanceFade)) * mix(45.0, 7.0, distanceFade) * max(1.0 - occlusion * 4.0, 0.0);
    sky = mix(sky, (deep + glow * 0.3) * light, max(min(occlusion * 1.1, 0.9), belowHorizon * 0.8));
    vec3 color = mix(water, sky, fresnel);

    vec3 foamColor = skyIrradiance * vec3(0.8, 0.95, 0.75) * (0.72 + 0.2 * N.y) + sun.light * (0.46 + thinness * 0.4 + sunDiffuse * 0.6);
    foamColor *= mix(glow * 0.6 + 0.3, vec3(1.0), clamp(foamNoise * 1.1 + 0.35 - occlusion * 0.3, 0.0, 1.0));
    // Thin foam has water over it.
    color = mix(color, foamColor * mix(vec3(0.6, 0.95, 1.0), vec3(1.0), foamCoverage), foamCoverage);
    s.color = vec4(mix(toneMap_(max(color, 0.0)), vec3(1.0 - foamCoverage), edge * 0.55), 1.0);
}
