// A material, and what passes between the stages.
uniform sampler2D materials_;

const int unlit_ = 1, blinn_ = 3, flatModel_ = 5, toon_ = 6;

// For PBR, `specular` starts as the metalness and the roughness.
struct Finish_ {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
    vec3 emissive;
    float shininess;
    float opacity;
    float alphaCutoff;
    int flags;
};

Finish_ finishOf_(int material) {
    if (material == 0) return Finish_(vec3(1.0), vec3(1.0), vec3(1.0), vec3(0.0), 32.0, 1.0, 0.5, 7);
    ivec2 at = rowAt_(material, 4);
    vec4 ambient = part_(materials_, at, 0);
    vec4 diffuse = part_(materials_, at, 1);
    vec4 specular = part_(materials_, at, 2);
    vec4 emissive = part_(materials_, at, 3);
    return Finish_(ambient.rgb, diffuse.rgb, specular.rgb, emissive.rgb, specular.w, diffuse.w, emissive.w, int(ambient.w));
}

int modelOf_(Finish_ finish) {
    return finish.flags >> 3 & 7;
}

PASSED vec3 eyePosition_;
PASSED vec3 eyeNormal_;
PASSED vec4 color_;
flat PASSED int material_;
#ifdef SEE_THROUGH
// The alpha of the object's colour. In a `faded_` draw it is kept out of `color_`, whose alpha only cuts holes.
flat PASSED float objectAlpha_;
#endif
#ifdef TEXTURED
uniform sampler2D image_;
PASSED vec2 imageUv_;
#endif
#ifdef MAPS
PASSED vec4 uvs_;
PASSED vec4 tangent_;
#endif
#ifdef FACES
PASSED vec3 ownNormal_;
#endif
#ifdef GOURAUD
PASSED vec3 diffuseLight_;
PASSED vec3 specularLight_;
#endif
#ifdef WIDE_LINES
// Its two ends, in the picture's pixels.
flat PASSED vec4 ends_;
#endif
#ifdef CUSTOM
PASSED vec3 ownPosition_;
PASSED vec4 custom_;
#endif
uniform float pixels_;
