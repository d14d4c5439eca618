// Adds up the lights at a point. docs/lighting.md gives the formulas, and engine/render/software/lighting.cpp follows
// them too.
uniform sampler2D lights_;
uniform usampler2D clusters_;
uniform sampler2D shadowRows_;
uniform sampler2DArrayShadow shadowMaps_;

// `around` is from hemispheres.
struct Light_ {
    vec3 diffuse;
    vec3 specular;
    vec3 around;
};

uvec4 clusterAt_(int row) {
    return texelFetch(clusters_, rowAt_(row, 1), 0);
}

vec3 wayToEye_(vec3 point) {
    return frame_.perspective > 0.0 ? normalize(-point) : vec3(0.0, 0.0, 1.0);
}

// The part of a light that gets through. `maps` is the last four numbers of its row.
float sunlit_(vec4 maps, vec3 point, vec3 normal) {
    for (int i = int(maps.x); i < int(maps.x + maps.y); ++i) {
        ivec2 at = rowAt_(i, 5);
        mat4 toClip = mat4(part_(shadowRows_, at, 0), part_(shadowRows_, at, 1), part_(shadowRows_, at, 2), part_(shadowRows_, at, 3));
        vec4 map = part_(shadowRows_, at, 4);
        vec4 clip = toClip * vec4(point, 1.0);
        // Stepping off the surface by as much as it can rise under the blur is what leaves no bias to tune. It rises by
        // its tilt to the map's plane, which a surface that faces a lamp has too, unless it is on the map's axis.
        float tilt = length(cross(normal, normalize(transpose(toClip)[2].xyz)));
        clip += toClip * vec4(normal * (1.0 + (maps.z + 1.0) * tilt), 0.0) * map.x * abs(clip.w);
        if (max(abs(clip.x), abs(clip.y)) >= clip.w * maps.w) continue;
        vec3 place = clip.xyz / clip.w * 0.5 + 0.5;
        place.xy = place.xy * map.y + vec2(int(map.z) & 1, int(map.z) >> 1) * 0.5;
        float taps = floor(maps.z * 5.0) + 1.0;
        float sum = 0.0;
        // A sunflower's spiral, each seed a golden angle on from the last.
        vec2 turn = vec2(maps.z / frame_.shadowSide, 0.0);
        for (float tap = 0.5; tap < taps; ++tap) {
            sum += textureGrad(shadowMaps_, vec4(place.xy + turn * sqrt(tap / taps), map.w, min(place.z, 1.0)), vec2(0.0), vec2(0.0));
            turn *= mat2(-0.7373689, -0.6754903, 0.6754903, -0.7373689);
        }
        return sum / taps;
    }
    return 1.0;
}

// `facing`, `nv` and `lv` are N.L, N.V and L.V. For PBR, `finish.specular` is the reflectance head
// on, and `finish.shininess` the roughness.
void reflect_(inout Light_ sum, Finish_ finish, vec3 diffuse, vec3 specular, float strength, float facing, float nv, float lv) {
    // N.H, where H is halfway between L and V.
    float halfway = inversesqrt(max(2.0 + 2.0 * lv, 1e-12));
    float nh = (facing + nv) * halfway;
#ifdef PBR
    float alpha2 = finish.shininess * finish.shininess;
    alpha2 *= alpha2;
    nv = max(nv, 1e-4);
    float spread = min(nh * nh, 1.0) * (alpha2 - 1.0) + 1.0;
    float seen = 0.5 / (facing * sqrt(nv * nv * (1.0 - alpha2) + alpha2) + nv * sqrt(facing * facing * (1.0 - alpha2) + alpha2));
    float edge = 1.0 - (1.0 + lv) * halfway;
    vec3 fresnel = mix(finish.specular, vec3(1.0), edge * edge * edge * edge * edge);
    specular *= fresnel * (facing * seen * alpha2 / (spread * spread));
    diffuse *= 1.0 - fresnel;
#else
    float highlight = pow(max(modelOf_(finish) == blinn_ ? nh : 2.0 * facing * nv - lv, 1e-20), finish.shininess);
#ifdef STYLISED
    if (modelOf_(finish) == toon_) {
        float steps = float(finish.flags >> 6);
        facing = ceil(min(facing, 1.0) * steps) / steps;
        highlight = step(0.5, highlight);
    }
#endif
    specular *= highlight;
#endif
    sum.diffuse += strength * facing * diffuse;
    sum.specular += strength * specular;
}

// A clustered light has a place and no shadow, so the code that most lights go through is compiled without the rest.
void addLight_(inout Light_ sum, Finish_ finish, int index, bool isClustered, vec3 point, vec3 n, vec3 plain, vec3 v) {
    ivec2 at = rowAt_(index, 5);
    vec4 place = part_(lights_, at, 0);
    bool isPlaced = isClustered || place.w >= 0.0;
    bool isHemisphere = !isClustered && place.w < -1.5;
    vec3 l = isPlaced ? place.xyz - point : place.xyz;
    float d = length(l);
    l /= max(d, 1e-20);
    float facing = dot(n, l);
    // The margin keeps rounding from speckling a face that the light lies in.
    if (isHemisphere || (d * place.w < 1.0 && facing > 1e-5)) {
        vec4 diffuse = part_(lights_, at, 1);
        vec4 specular = part_(lights_, at, 2);
        float reach = d * d * place.w * place.w;
        // The sign of the linear attenuation chooses between glTF's 1 - x^4 and the smooth (1 - x^2)^2.
        float window = (1.0 - reach) * (diffuse.w < 0.0 ? 1.0 + reach : 1.0 - reach);
        float cone = clamp(dot(part_(lights_, at, 3), vec4(l, 1.0)), 0.0, 1.0);
        float strength = isPlaced ? window * cone * cone / (1.0 + d * (abs(diffuse.w) + d * specular.w)) : 1.0;
        if (!isClustered && is_(shadowed_) && strength > 0.0) strength *= sunlit_(part_(lights_, at, 4), point, plain);
        if (isHemisphere) sum.around += mix(specular.rgb, diffuse.rgb, facing * 0.5 + 0.5);
        else reflect_(sum, finish, diffuse.rgb, specular.rgb, strength, facing, dot(n, v), dot(l, v));
    }
}

// `plain` is the normal before any map bends it.
Light_ gatherLight_(Finish_ finish, vec3 point, vec3 n, vec3 plain) {
    Light_ sum = Light_(vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 v = wayToEye_(point);
#ifdef GOURAUD
    // A vertex may be outside the picture, where there are no clusters.
    for (int i = 0; i < frame_.lightCount; ++i) addLight_(sum, finish, i, false, point, n, plain, v);
#else
    for (int i = 0; i < frame_.unclustered; ++i) addLight_(sum, finish, i, false, point, n, plain, v);
    vec2 side = point.xy * frame_.lensScale / (frame_.perspective > 0.0 ? -point.z : 1.0) * 32.0 + 32.0;
    float depth = sqrt(max(-point.z - frame_.binStart, 0.0) * frame_.binScale);
    ivec3 bins = (ivec3(clamp(vec3(side, depth), 0.0, 63.0)) + ivec3(0, 64, 128)) * frame_.clusterGroups;
    for (int group = 0; group < frame_.clusterGroups; ++group) {
        uvec4 bits = clusterAt_(bins.x + group) & clusterAt_(bins.y + group) & clusterAt_(bins.z + group);
        while (bits != uvec4(0)) {
            // As a float, a word's lowest bit has its number in the exponent. The last word that has one goes first.
            uvec4 lowest = bits & (~bits + 1u);
            ivec4 numbers = ((floatBitsToInt(vec4(lowest)) >> 23) + ivec4(-126, -94, -62, -30)) * ivec4(notEqual(lowest, uvec4(0)));
            int number = max(max(numbers.x, numbers.y), max(numbers.z, numbers.w));
            bits ^= lowest * uvec4(equal(numbers, ivec4(number)));
            addLight_(sum, finish, frame_.unclustered + group * 128 + number - 1, true, point, n, plain, v);
        }
    }
#endif
    return sum;
}
