// Dashed lines. engine/render/view/dashes.hpp explains the two values, which are the same all over a segment.
VARYING vec4 dashPhase_;
VARYING vec4 dashEnds_;

#ifdef VERTEX_STAGE
// x: the draw's first row of the table. y: the segments of one object.
uniform uvec4 dashes_;

// `object` is the first of those in this instance. A segment has four vertices.
void findDashes_(usampler2D table, uint object) {
    int row = int(dashes_.x + object * dashes_.y * 2u) + (gl_VertexID >> 2) * 2;
    dashPhase_ = uintBitsToFloat(texelFetch(table, rowAt_(row, 1), 0));
    dashEnds_ = uintBitsToFloat(texelFetch(table, rowAt_(row + 1, 1), 0));
}
#else
bool isGap_() {
    vec2 pixel = (gl_FragCoord.xy - frame_.size / 2.0) * vec2(1.0, frame_.flipY) + frame_.size / 2.0;
    float at = mod(dot(dashPhase_.xy, pixel) + dashPhase_.w, dashEnds_.w);
    return at >= dashEnds_.z || (at >= dashEnds_.x && at < dashEnds_.y);
}
#endif
