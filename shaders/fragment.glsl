// A surface's colour: as written for the classic models, and in linear light for PBR.
// engine/render/software/surface_shader.cpp does the same.
uniform sampler2D environment_;
out vec4 pixel_;

vec3 irradiance_(vec3 normal) {
    vec3 n = mat3(frame_.toSky) * normal;
    vec4 sum = frame_.irradiance[0] + frame_.irradiance[1] * n.y + frame_.irradiance[2] * n.z + frame_.irradiance[3] * n.x
        + frame_.irradiance[4] * n.x * n.y + frame_.irradiance[5] * n.y * n.z + frame_.irradiance[6] * (3.0 * n.z * n.z - 1.0)
        + frame_.irradiance[7] * n.x * n.z + frame_.irradiance[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0.0) * frame_.environment;
}

#ifdef PBR
float turn_;

vec3 shade_(Finish_ finish, vec3 n, vec3 plain, float open) {
    float metallic = finish.specular.x;
    // Where the surface turns within a pixel, a highlight is widened to match, or it would sparkle.
    float roughness = min(max(finish.specular.y, 0.0525) + turn_, 1.0);
    vec3 matte = finish.diffuse * (1.0 - metallic);
    finish.specular = mix(vec3(0.04), finish.diffuse, metallic);
    finish.shininess = roughness;
    Light_ light = gatherLight_(finish, eyePosition_, n, plain);

    // Ambient light and hemispheres count as surroundings, so that metals show in them too.
    vec3 around = toLinear_(frame_.ambient) + light.around;
    vec3 reflected = around;
    vec3 v = wayToEye_(eyePosition_);
    if (frame_.environment > 0.0) {
        vec3 way = mat3(frame_.toSky) * mix(reflect(-v, n), n, pow(roughness, 4.0));
        reflected += textureLod(environment_, panoramaPoint_(way), 5.0 * pow(roughness, 2.0 / 3.0)).rgb * frame_.environment;
        around += irradiance_(n);
    }
    // What bounces once among the facets is our own fit to GGX's integral, for white and for black. The rest is after Fdez-Aguera.
    float x = 1.0 - max(dot(n, v), 0.0);
    vec4 slant = vec4(1.0, x, x * x, x * x * x * x);
    vec4 rough = vec4(1.0, roughness * roughness * vec3(1.0, roughness, roughness * roughness));
    float white = min(dot(rough, mat4(0.99, 1.08, -3.86, 2.09, -0.02, 0.62, -2.07, 1.76, 0.18, -8.11, 18.06, -10.17, -0.2, 5.23, -9.08, 4.37) * slant), 1.0);
    float black = max(dot(rough, mat4(-0.003, 0.109, -0.245, 0.14, 0.078, -2.405, 5.303, -3.004, -0.323, 8.711, -18.599, 10.306, 1.217, -15.375, 28.897, -14.81) * slant), 0.0);
    vec3 once = mix(vec3(black), vec3(white), finish.specular);
    vec3 average = (finish.specular * 20.0 + 1.0) / 21.0 * (1.0 - white);
    vec3 again = once * average / (1.0 - average);
    vec3 indirect = once * reflected + (again + matte * (1.0 - once - again)) * around;
    return develop_(finish.emissive + matte * light.diffuse + light.specular + indirect * open);
}
#else
vec3 shade_(Finish_ finish, vec3 n, vec3 plain, float open) {
#ifdef GOURAUD
    Light_ light = Light_(diffuseLight_, specularLight_, vec3(0.0));
#else
    Light_ light = gatherLight_(finish, eyePosition_, n, plain);
#endif
    vec3 ambient = frame_.ambient;
#ifdef SCENERY
    if (frame_.environment > 0.0) ambient += toSrgb_(irradiance_(n));
#endif
    vec3 color = finish.emissive + finish.ambient * ambient * open + finish.diffuse * (light.diffuse + light.around * open)
        + finish.specular * light.specular;
#ifdef SCENERY
    if (frame_.exposure != 1.0 || frame_.toneMapping != 0) color = develop_(toLinear_(color));
#endif
    return color;
}
#endif

// The parts of a draw that belong to another face, or lie beyond a line's round end.
bool isTrimmed_() {
#ifdef FACES
    vec3 size = abs(ownNormal_);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    if (axis * 2 + int(ownNormal_[axis] < 0.0) != state_.y) return true;
#endif
#ifdef WIDE_LINES
    vec4 from = gl_FragCoord.xyxy - ends_;
    vec2 along = ends_.zw - ends_.xy;
    if (dot(from.xy, along) <= 0.0) return length(from.xy) > pixels_ / 2.0;
    if (dot(from.zw, along) >= 0.0) return length(from.zw) > pixels_ / 2.0;
#endif
    return false;
}

void main() {
    pixel_ = vec4(0.0);
#if !defined(SEE_THROUGH) && !defined(CUSTOM_SURFACE)
    if (is_(casting_)) return;
#endif
    vec4 base = color_;
#ifdef TEXTURED
    base *= straight_(texture(image_, imageUv_), is_(encoded_));
#endif
    Finish_ finish = finishOf_(material_);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 plain = normalize(eyeNormal_);
#ifdef PBR
    vec3 turn = max(abs(dFdx(plain)), abs(dFdy(plain)));
    turn_ = max(turn.x, max(turn.y, turn.z));
#endif
#ifdef STYLISED
    vec3 dx = dFdx(eyePosition_);
    vec3 dy = dFdy(eyePosition_);
    if (modelOf_(finish) == flatModel_) {
        plain = normalize(cross(normalize(dx), normalize(dy)));
        plain *= sign(dot(plain, wayToEye_(eyePosition_))) * side;
    }
#endif
    vec3 n = plain;
    float open = 1.0;
#ifdef MAPS
    vec4 mask = mapAt_(layerMask_, 6);
    base.rgb = addLayer_(addLayer_(base.rgb, layer1_, 4, mask.r), layer2_, 5, mask.g);
    n = bend_(n);
    open = mix(1.0, mapAt_(occlusionMap_, 2).r, settingsOf_(2).y);
    finish.emissive *= mapAt_(emissiveMap_, 3).rgb;
#ifdef PBR
    finish.specular.xy *= mapAt_(metallicRoughnessMap_, 1).bg;
#endif
#endif
    n *= side;
    float covers = 1.0;

#ifdef CUSTOM_SURFACE
    mat3 toWorld = mat3(frame_.toWorld);
    Surface s = Surface(base, finish.emissive, toWorld * n, finish.specular.x, finish.specular.y, finish.shininess,
        (frame_.toWorld * vec4(eyePosition_, 1.0)).xyz, ownPosition_, toWorld * wayToEye_(eyePosition_), uvs_.xy, custom_, frame_.time, 0.0);
#ifdef PBR
    s.color.rgb = toSrgb_(s.color.rgb);
    s.emissive = toSrgb_(s.emissive);
    surface(s);
    s.color.rgb = toLinear_(s.color.rgb);
    s.emissive = toLinear_(s.emissive);
    finish.specular.xy = clamp(vec2(s.metallic, s.roughness), 0.0, 1.0);
#else
    surface(s);
#endif
    base = s.color;
    if (is_(blended_)) covers -= s.additive;
    finish.emissive = s.emissive;
    finish.shininess = s.shininess;
    n = normalize(s.normal * toWorld);
#endif

    float alpha = clamp(base.a * finish.opacity, 0.0, 1.0);
#ifdef SEE_THROUGH
    if (is_(faded_)) alpha = objectAlpha_ * finish.opacity;
    bool isHole = is_(cutOut_) && clamp(base.a, 0.0, 1.0) < finish.alphaCutoff;
    // What is blended casts a shadow where it is at least half solid.
    if (isTrimmed_() || isHole || (is_(blended_) && is_(casting_) && alpha < 0.5)) discard;
#endif
    if (is_(casting_)) return;
    if ((finish.flags & 1) != 0) finish.ambient *= base.rgb;
    if ((finish.flags & 2) != 0) finish.diffuse *= base.rgb;
#ifdef PBR
    vec3 color = toSrgb_(finish.emissive + finish.diffuse);
#else
    if ((finish.flags & 4) != 0) finish.specular *= base.rgb;
    vec3 color = finish.emissive + finish.diffuse;
#endif
    if (is_(lit_) && modelOf_(finish) != unlit_) color = shade_(finish, n, plain * side, open);
    color = min(color, 1.0);
#ifdef SCENERY
    if (frame_.fog != 0) {
        float d = frame_.perspective > 0.0 ? length(eyePosition_) : -eyePosition_.z;
        float lost = frame_.fog == 1 ? (d - frame_.fogNear) / max(frame_.fogFar - frame_.fogNear, 1e-6) : 1.0 - exp(-d * frame_.fogDensity);
        color = mix(color, frame_.fogColor * covers, clamp(lost, 0.0, 1.0));
    }
#endif
    if (!is_(blended_)) alpha = 1.0;
    pixel_ = vec4(color, covers) * alpha;
}
