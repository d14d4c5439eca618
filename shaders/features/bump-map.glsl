// Bump mapping: Blinn 1978, "Simulation of Wrinkled Surfaces". The parameters are `bumpScale` and `normalScale`.
void applyBumpMap_(inout Surface_ s, vec4 parameters) {
    Map_ map = bumpMap_();
    vec2 size = vec2(textureSize(bumpMapSampler_, 0));
    vec2 reach = max(fwidth(map.uv), 1.0 / size) / 2.0;
    vec2 across = vec2(reach.x, 0.0);
    vec2 down = vec2(0.0, reach.y);
    vec2 fall = vec2(texture(bumpMapSampler_, map.uv - across).r - texture(bumpMapSampler_, map.uv + across).r,
        texture(bumpMapSampler_, map.uv + down).r - texture(bumpMapSampler_, map.uv - down).r);
    vec3 normal = vec3(fall * (parameters.x * size.x) / (2.0 * reach * size), 1.0);
    // Exporters put normal maps here too, whose mean is bluish, and nearly a unit vector.
    vec3 mean = decodeNormal_(textureLod(bumpMapSampler_, vec2(0.5), 16.0), 1.0);
    if (mean.z > max(0.5, min(mean.x, mean.y) + 0.4) && abs(length(mean) - 0.9) < 0.2) normal = decodeNormal_(map.texel, parameters.y);
    s.N = mappedNormal_(s.N, s.position, map, normal);
}
