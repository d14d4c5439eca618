// KHR_materials_transmission and KHR_materials_dispersion, by refraction in screen space. The parameters are
// `transmission` and `dispersion`. `backdrop_` is what has been drawn so far, as radiance.glsl writes it.
uniform sampler2D backdrop_;

struct Glass_ {
    float transmission;
    float dispersion;
    float thickness; // In world units. These two are set by volume.glsl.
    vec3 absorption;
} glass_;

void applyTransmission_(inout Surface_ s, vec4 parameters) {
    glass_ = Glass_(parameters.x * transmissionMap_().texel.r, parameters.y, 0.0, vec3(0.0));
}

// A cubic B-spline from four bilinear samples, which hides the blocks of a small mip level. Sigg and Hadwiger 2005, "Fast
// Third-Order Texture Filtering".
vec4 bicubicBackdrop_(vec2 uv, float level) {
    vec2 size = max(floor(frame_.size / exp2(level)), 1.0);
    vec2 corner = floor(uv * size - 0.5);
    vec2 t = uv * size - 0.5 - corner;
    vec2 w1 = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    vec2 w3 = t * t * t / 6.0;
    vec2 lowWeight = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0 + w1;
    vec2 low = (corner - 0.5 + w1 / lowWeight) / size;
    vec2 high = (corner + 1.5 + w3 / (1.0 - lowWeight)) / size;
    return mix(mix(textureLod(backdrop_, high, level), textureLod(backdrop_, vec2(low.x, high.y), level), lowWeight.x),
        mix(textureLod(backdrop_, vec2(high.x, low.y), level), textureLod(backdrop_, low, level), lowWeight.x), lowWeight.y);
}

// What is seen where the refracted ray leaves the glass. The blur is that of Khronos's glTF Sample Viewer.
vec4 refractedBackdrop_(Surface_ s, float roughness, float ior) {
    vec4 clip = frame_.projection * vec4(s.position + refract(-s.V, s.N, 1.0 / ior) * glass_.thickness, 1.0);
    vec2 uv = clip.xy / clip.w * 0.5 + 0.5;
    float lod = log2(frame_.size.x) * roughness * clamp(ior * 2.0 - 2.0, 0.0, 1.0);
    float level = floor(lod);
    vec4 sharper = level > 0.0 ? bicubicBackdrop_(uv, level) : textureLod(backdrop_, uv, 0.0);
    return lod > 0.0 ? mix(sharper, bicubicBackdrop_(uv, level + 1.0), lod - level) : sharper;
}

// For red, green and blue: the light that comes from behind, and how much of the background shows.
mat2x3 transmittedLight_(Surface_ s, float roughness) {
    vec4 green = refractedBackdrop_(s, roughness, ior_);
    if (glass_.dispersion * glass_.thickness <= 0.0) return mat2x3(green.rgb, vec3(1.0 - green.a));
    float spread = (ior_ - 1.0) * 0.025 * glass_.dispersion;
    vec4 red = refractedBackdrop_(s, roughness, max(ior_ - spread, 1.0));
    vec4 blue = refractedBackdrop_(s, roughness, ior_ + spread);
    return mat2x3(red.r, green.g, blue.b, 1.0 - vec3(red.a, green.a, blue.a));
}
