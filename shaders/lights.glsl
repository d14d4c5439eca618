// Adds up the lights at a point. docs/lighting.md gives the formulas, and raster/lighting.cpp follows them too.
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

vec3 wayToEye_(vec3 point) {
    return frame_.perspective > 0.0 ? normalize(-point) : vec3(0.0, 0.0, 1.0);
}

// The part of a light that gets through. `maps` is the last four numbers of its row.
float sunlit_(vec4 maps, vec3 point, vec3 normal, float facing) {
    // Stepping off the surface by as much as it can rise under the blur is what leaves no bias to tune.
    vec4 away = vec4(normal * (1.0 + (maps.z + 1.0) * sqrt(max(1.0 - facing * facing, 0.0))), 0.0);
    for (int i = int(maps.x); i < int(maps.x + maps.y); ++i) {
        ivec2 at = rowAt_(i, 5);
        mat4 toClip = mat4(part_(shadowRows_, at, 0), part_(shadowRows_, at, 1), part_(shadowRows_, at, 2), part_(shadowRows_, at, 3));
        vec4 map = part_(shadowRows_, at, 4);
        vec4 clip = toClip * vec4(point, 1.0);
        clip += toClip * away * map.x * abs(clip.w);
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

// `plain` is the normal before any map bends it. For PBR, `finish.specular` is the reflectance head on, and
// `finish.shininess` the roughness.
Light_ gatherLight_(Finish_ finish, vec3 point, vec3 n, vec3 plain) {
    Light_ sum = Light_(vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 v = wayToEye_(point);
    int model = modelOf_(finish);
#ifdef GOURAUD
    // A vertex may be outside the picture, where there are no clusters.
    for (int index = 0; index < frame_.lightCount; ++index) {
#else
    vec2 side = point.xy * frame_.lensScale / (frame_.perspective > 0.0 ? -point.z : 1.0) * 32.0 + 32.0;
    float depth = sqrt(max(-point.z - frame_.binStart, 0.0) * frame_.binScale);
    ivec3 bins = (ivec3(clamp(vec3(side, depth), 0.0, 63.0)) + ivec3(0, 64, 128)) * frame_.clusterGroups;
    uvec4 group = uvec4(0);
    uint bits = 0u;
    for (int tried = 0, word = -1; tried < frame_.lightCount; ++tried) {
        int index = tried;
        if (tried >= frame_.unclustered) {
            while (bits == 0u && word < frame_.clusterGroups * 4 - 1) {
                ++word;
                ivec3 at = bins + (word >> 2);
                if ((word & 3) == 0) group = texelFetch(clusters_, rowAt_(at.x, 1), 0) & texelFetch(clusters_, rowAt_(at.y, 1), 0) & texelFetch(clusters_, rowAt_(at.z, 1), 0);
                bits = group.x;
                group = group.yzwx;
            }
            if (bits == 0u) break;
            uint lowest = bits & (~bits + 1u);
            bits ^= lowest;
            index = frame_.unclustered + word * 32 + (floatBitsToInt(float(lowest)) >> 23) - 127;
        }
#endif
        ivec2 at = rowAt_(index, 5);
        vec4 place = part_(lights_, at, 0);
        vec3 l = place.w < 0.0 ? place.xyz : place.xyz - point;
        float d = length(l);
        if (d * place.w >= 1.0) continue;
        l /= max(d, 1e-20);
        float facing = dot(n, l);
        // The margin keeps rounding from speckling a face that the light lies in.
        if (facing <= 1e-5 && place.w > -1.5) continue;
        vec4 diffuse = part_(lights_, at, 1);
        vec4 specular = part_(lights_, at, 2);
        if (place.w < -1.5) {
            sum.around += mix(specular.rgb, diffuse.rgb, facing * 0.5 + 0.5);
            continue;
        }
        float strength = 1.0;
        if (place.w >= 0.0) {
            float reach = (1.0 - d * d * place.w * place.w) * clamp(dot(part_(lights_, at, 3), vec4(l, 1.0)), 0.0, 1.0);
            strength = reach * reach / (1.0 + d * (diffuse.w + d * specular.w));
        }
        if (is_(shadowed_) && strength > 0.0) strength *= sunlit_(part_(lights_, at, 4), point, plain, dot(plain, l));
        vec3 h = normalize(l + v);
#ifdef PBR
        float alpha2 = pow(finish.shininess, 4.0);
        float nv = max(dot(n, v), 1e-4);
        float nh = dot(n, h);
        float spread = nh * nh * (alpha2 - 1.0) + 1.0;
        float seen = 0.5 / (facing * sqrt(nv * nv * (1.0 - alpha2) + alpha2) + nv * sqrt(facing * facing * (1.0 - alpha2) + alpha2));
        vec3 fresnel = mix(finish.specular, vec3(1.0), pow(max(1.0 - dot(v, h), 0.0), 5.0));
        vec3 highlight = fresnel * (facing * seen * alpha2 / (spread * spread));
        diffuse.rgb *= 1.0 - fresnel;
#else
        float highlight = pow(max(model == blinn_ ? dot(n, h) : dot(reflect(-l, n), v), 1e-20), finish.shininess);
        if (model == toon_) {
            float steps = float(finish.flags >> 6);
            facing = ceil(min(facing, 1.0) * steps) / steps;
            highlight = step(0.5, highlight);
        }
#endif
        sum.diffuse += strength * facing * diffuse.rgb;
        sum.specular += strength * highlight * specular.rgb;
    }
    return sum;
}
