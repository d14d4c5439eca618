// What passes from the vertex shader to the fragment shader. A program has only the varyings that it reads. None is
// `flat`, which on Metal and Direct3D makes the browser rewrite the indices of every draw.
#if defined(BLENDED) || defined(MASKED) || defined(CUSTOM_SURFACE)
#define HAS_ALPHA
#endif
#if !defined(DEPTH_ONLY) || defined(HAS_ALPHA) || defined(ROLE)
#define HAS_SURFACE
#endif
// Depth peeling compares depths in eye space.
#if defined(ROLE) && defined(BLENDED) && !defined(READS_POSITION)
#define READS_POSITION
#endif
#if defined(READS_NORMAL) || defined(GLASS) || (defined(LIT) && (!defined(GOURAUD) || defined(ENVIRONMENT)))
#define HAS_NORMAL
#endif
#if defined(HAS_NORMAL) || defined(FOG) || defined(READS_POSITION) || defined(CLIP_PLANES)
#define HAS_POSITION
#endif
// A texture replaces the object's colour.
#ifndef TEXTURED
#define HAS_OBJECT_COLOR
#endif
#if defined(HAS_SURFACE) && (defined(HAS_OBJECT_COLOR) || defined(TINTED_TEXTURE) || defined(VERTEX_COLORS) || defined(CUSTOM_VERTEX))
#define HAS_COLOR
#endif
#if defined(FEATURE_UNIFORMS) || defined(READS_UV)
#define HAS_UV
#endif

#ifdef HAS_POSITION
VARYING vec3 eyePosition_;
#endif
#ifdef HAS_NORMAL
VARYING vec3 eyeNormal_;
#ifdef TANGENTS
VARYING vec4 eyeTangent_;
#endif
#endif
#ifdef GLASS
// How long one of the object's own units is, along the normal.
VARYING float thicknessScale_;
#endif
#ifdef HAS_COLOR
VARYING vec3 color_;
#endif
#ifdef HAS_ALPHA
VARYING float alpha_;
#endif
#ifdef FADED
// The alpha of the object's colour, kept apart from `alpha_`, which then only cuts holes.
VARYING float objectAlpha_;
#endif
#ifdef MANY_MATERIALS
// A row of `materials_`, as two small digits, which interpolation cannot round to another.
VARYING vec2 materialIndex_;
#endif
#ifdef TEXTURED
uniform sampler2D baseTexture_;
VARYING vec2 baseUv_;
#endif
#ifdef HAS_UV
VARYING vec2 uv_;
#ifdef SECOND_UVS
VARYING vec2 secondUv_;
#endif
#endif
#ifdef ONE_FACE
VARYING vec3 objectNormal_;
#endif
#ifdef GOURAUD
VARYING vec3 diffuseLight_;
VARYING vec3 specularLight_;
#endif
#ifdef WIDE_LINES
// In pixels: how far along the line, how far across it, and its length. They are multiplied by w, the fourth, so that
// dividing by it again interpolates them in screen space.
VARYING vec4 linePoint_;
#endif
#ifdef LINE_JOINTS
// In those same coordinates, the far ends of the lines that join its start and its end.
VARYING vec4 lineNeighbors_;
// 1 if the second is instead the round start of the line's loop.
VARYING float isInLoop_;
#endif
#ifdef READS_OWN_POSITION
VARYING vec3 objectPosition_;
#endif
#ifdef READS_CUSTOM
VARYING vec4 custom_;
#endif
