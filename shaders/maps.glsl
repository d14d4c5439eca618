// A material's further textures. Each has three items in `mapRows_`: see MapRow in engine/render/texture_data.hpp.
uniform vec4 mapRows_[21];
uniform sampler2D normalMap_;
uniform sampler2D metallicRoughnessMap_;
uniform sampler2D occlusionMap_;
uniform sampler2D emissiveMap_;
uniform sampler2D layer1_;
uniform sampler2D layer2_;
uniform sampler2D layerMask_;

vec2 uvOf_(int map) {
    vec4 across = mapRows_[map * 3];
    return vec3(across.w > 0.0 ? uvs_.zw : uvs_.xy, 1.0) * mat2x3(across.xyz, mapRows_[map * 3 + 1].xyz);
}

vec4 settingsOf_(int map) {
    return mapRows_[map * 3 + 2];
}

vec4 mapAt_(sampler2D image, int map) {
    vec4 settings = settingsOf_(map);
    return settings.x > 0.0 ? straight_(texture(image, uvOf_(map)), settings.w > 0.0) : vec4(1.0 + settings.x);
}

vec3 addLayer_(vec3 below, sampler2D image, int map, float mask) {
    vec4 settings = settingsOf_(map);
    if (settings.x <= 0.0) return below;
    vec4 layer = mapAt_(image, map);
    vec3 over = settings.z == 0.0 ? layer.rgb : settings.z == 1.0 ? below * layer.rgb : below + layer.rgb;
    return mix(below, over, layer.a * settings.y * mask);
}

// `n` is on the front. Without tangents, the image's axes are found from how it lies across this pixel.
vec3 bend_(vec3 n) {
    if (settingsOf_(0).x <= 0.0) return n;
    vec3 bent = mapAt_(normalMap_, 0).xyz * 2.0 - 1.0;
    bent.xy *= settingsOf_(0).y;
    vec2 dx = dFdx(uvOf_(0));
    vec2 dy = dFdy(uvOf_(0));
    float hand = sign(dx.x * dy.y - dy.x * dx.y);
    vec3 right = is_(tangents_) ? tangent_.xyz : (dFdx(eyePosition_) * dy.y - dFdy(eyePosition_) * dx.y) * hand;
    vec3 up = (dFdx(eyePosition_) * dy.x - dFdy(eyePosition_) * dx.x) * hand;
    right -= n * dot(n, right);
    if (dot(right, right) < 1e-36) return n;
    right = normalize(right);
    vec3 side = cross(n, right);
    return normalize(mat3(right, side * sign(is_(tangents_) ? tangent_.w : dot(side, up)), n) * bent);
}
