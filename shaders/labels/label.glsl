// Labels, from a signed distance field atlas. engine/render/labels/label_store.hpp explains the tables and the
// constants, and engine/render/software/labels.cpp does the same.
const float atlasSide_ = 1024.0, fieldEdge_ = 0.75, fieldPerLine_ = 3.75;

// In texels of its page.
VARYING vec2 glyphTexel_;
// The centres of the quad's first and last texels.
VARYING vec4 glyphBounds_;
// x: its page. y: the width of a plane, or 0 for a distance field. z: the field's value at the edge that is drawn.
// w: how much the field changes in a texel.
VARYING vec4 glyphStyle_;

#ifdef VERTEX_STAGE
uniform sampler2D glyphRuns_;
uniform sampler2D placements_;
uniform sampler2D glyphQuads_;

// One corner of one glyph. `ink` replaces the label's colour where `hasOwnInk`, and its alpha multiplies the label's.
struct GlyphCorner_ {
    int row;
    bool isSpare;
    vec2 position;
    bool hasOwnInk;
    vec4 ink;
};

GlyphCorner_ glyphCorner_(int runNumber) {
    ivec2 at = rowAt_(runNumber, 2);
    vec4 run = fetch_(glyphRuns_, at, 0);
    vec4 style = fetch_(glyphRuns_, at, 1);
    int index = gl_VertexID >> 2;
    vec4 placement = fetch_(placements_, rowAt_(int(run.y) + min(index, int(run.z) - 1), 1), 0);
    at = rowAt_(int(placement.w), 2);
    vec4 texels = fetch_(glyphQuads_, at, 0);
    vec4 quad = fetch_(glyphQuads_, at, 1);

    bool isHalo = run.w > 0.0, isColored = quad.w > 1.0;
    float page = floor(texels.y / atlasSide_);
    vec2 first = texels.xy - vec2(0.0, page * atlasSide_) + 0.5;
    vec2 across = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * (texels.zw - 1.0);
    glyphTexel_ = first + across;
    glyphBounds_ = vec4(first, first + texels.zw - 1.0);
    glyphStyle_ = vec4(page, isColored ? texels.z : 0.0, fieldEdge_ - run.w * fieldPerLine_, quad.z * fieldPerLine_);

    vec2 position = style.xy + (placement.xy + quad.xy + across * quad.z) * vec2(placement.z, -placement.z);
    vec4 ink = isHalo ? vec4(vec3((ivec3(style.z) >> ivec3(16, 8, 0)) & 255) / 255.0, style.w) : vec4(1.0);
    return GlyphCorner_(int(run.x), index >= int(run.z) || (isHalo && isColored), position, isHalo || isColored, ink);
}
#else
uniform mediump sampler2DArray glyphAtlas_;

float atlasAt_(vec2 texel, float plane) {
    vec2 inside = clamp(texel, glyphBounds_.xy, glyphBounds_.zw) + vec2(plane * glyphStyle_.y, 0.0);
    return textureLod(glyphAtlas_, vec3(inside / atlasSide_, glyphStyle_.x), 0.0).r;
}

// Four samples on a rotated grid, so that strokes thinner than a pixel neither drop out nor shimmer.
vec4 glyphColor_() {
    mat2 pixel = mat2(dFdx(glyphTexel_), dFdy(glyphTexel_));
    float ramp = clamp(0.5 * length(pixel[0]) * glyphStyle_.w, 1e-5, 2.0 * glyphStyle_.z);
    vec2 offset = vec2(0.125, 0.375);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 texel = glyphTexel_ + pixel * offset;
        offset = vec2(-offset.y, offset.x);
        float value = atlasAt_(texel, 0.0);
        if (glyphStyle_.y > 0.5) sum += vec4(value, atlasAt_(texel, 1.0), atlasAt_(texel, 2.0), atlasAt_(texel, 3.0));
        else sum += clamp((value - glyphStyle_.z) / ramp + 0.5, 0.0, 1.0);
    }
    return unpremultiply_(sum / 4.0);
}
#endif
