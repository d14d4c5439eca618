// Phong's model, on colours as written, or for glTF's materials in linear light. docs/drawing.md gives the formula.

// xyz: the sum of the lights' ambient colours; w: 0 for an orthographic camera, else 1.
uniform vec4 lighting;
uniform sampler2D lights;
uniform sampler2D materials;

in vec3 eyePosition;
in vec3 eyeNormal;
in vec4 baseColor;
flat in int material;

#ifdef TEXTURED
uniform sampler2D image;
in vec2 imageUv;
#endif

out vec4 pixel;

struct Finish {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
    vec3 emissive;
    float shininess;
    float opacity;
    float alphaCutoff;
    bool lit;
    float gamma;
};

Finish finishOf(vec3 base) {
    if (material == 0) return Finish(base, base, base, vec3(0.0), 32.0, 1.0, 0.5, true, 1.0);
    ivec2 at = rowAt(material, 4);
    vec4 ambient = part(materials, at, 0);
    vec4 diffuse = part(materials, at, 1);
    vec4 specular = part(materials, at, 2);
    vec4 emissive = part(materials, at, 3);
    int flags = int(ambient.w);
    return Finish(
        ambient.rgb * ((flags & 1) != 0 ? base : vec3(1.0)),
        diffuse.rgb * ((flags & 2) != 0 ? base : vec3(1.0)),
        specular.rgb * ((flags & 4) != 0 ? base : vec3(1.0)),
        emissive.rgb, specular.w, diffuse.w, emissive.w, (flags & 8) == 0, (flags & 16) != 0 ? 2.2 : 1.0);
}

vec3 shade(Finish finish) {
    vec3 n = normalize(gl_FrontFacing ? eyeNormal : -eyeNormal);
    vec3 v = lighting.w > 0.0 ? normalize(-eyePosition) : vec3(0.0, 0.0, 1.0);
    vec3 sum = finish.ambient * lighting.rgb;
    bool linear = finish.gamma > 1.0;
    if (linear) {
        sum = pow(sum, vec3(finish.gamma));
        finish.diffuse = pow(finish.diffuse, vec3(finish.gamma));
        finish.specular = pow(finish.specular, vec3(finish.gamma));
    }
    for (int i = 0; i < surface.x; ++i) {
        ivec2 at = rowAt(i, 4);
        vec4 place = part(lights, at, 0);
        vec4 diffuse = part(lights, at, 1);
        vec4 specular = part(lights, at, 2);
        vec3 l = place.xyz;
        float strength = 1.0;
        if (place.w >= 0.0) {
            l -= eyePosition;
            float d = length(l);
            l /= max(d, 1e-20);
            float inRange = max(1.0 - d * d * place.w * place.w, 0.0);
            float inCone = clamp(dot(part(lights, at, 3), vec4(l, 1.0)), 0.0, 1.0);
            strength = inRange * inRange * inCone * inCone / (1.0 + d * (diffuse.w + d * specular.w));
        }
        float facing = dot(n, l);
        // The margin keeps rounding from speckling a face that the light lies in.
        if (facing > 1e-5) {
            float highlight = pow(max(dot(reflect(-l, n), v), 1e-20), finish.shininess);
            sum += strength * (finish.diffuse * diffuse.rgb * facing + finish.specular * specular.rgb * highlight);
        }
    }
    return linear ? pow(sum, vec3(1.0 / finish.gamma)) : sum;
}

void main() {
    vec4 base = baseColor;
#ifdef TEXTURED
    vec4 texel = texture(image, imageUv);
    base *= vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
#endif
    Finish finish = finishOf(base.rgb);
#ifdef CUT_OUT
    if (base.a * finish.opacity < finish.alphaCutoff) discard;
#endif
    vec3 color = finish.emissive + (finish.lit && surface.x > 0 ? shade(finish) : finish.diffuse);
    float alpha = surface.z == 1 ? base.a * finish.opacity : 1.0;
    pixel = vec4(min(color, 1.0) * alpha, alpha);
}
