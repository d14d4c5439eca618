// Both stages of the triangle that turns a mask into an outline, by a distance transform along rows and then columns
// (Saito and Toriwaki 1994, "New Algorithms for Euclidean Distance Transformation"). A pixel that is partly covered
// counts as that much further away, which antialiases the result. engine/render/software/outlines.cpp does the same.
#ifdef VERTEX_STAGE
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
// `group_` has the step and the width. These are the colour, and the first and last pixels that may be read.
uniform vec4 features_[2];
uniform sampler2D baseTexture_;
layout(location = 0) out vec4 fragColor_;

vec4 texelAt_(vec2 offset) {
    return texelFetch(baseTexture_, ivec2(clamp(gl_FragCoord.xy + offset, features_[1].xy, features_[1].zw)), 0);
}

// How far along its row the nearest covered pixel is, that pixel's coverage, and this one's.
vec4 searchRow_(float own) {
    vec2 nearest = vec2(0.0, own);
    for (float x = 1.0; x < group_.y + 1.0 && nearest.y == 0.0; ++x)
        nearest = vec2(x, max(texelAt_(vec2(x, 0.0)).r, texelAt_(vec2(-x, 0.0)).r));
    return vec4(nearest.x / 255.0, nearest.y, own, 0.0);
}

// How much of this pixel is within the width of the mask, going by the row `y` pixels away.
float reachFrom_(vec4 row, float y) {
    return row.g > 0.0 ? group_.y + row.g - length(vec2(row.r * 255.0, y)) : 0.0;
}

vec4 stroke_(vec4 row) {
    // It covers a pixel that is half the object's, or the background would show between the two.
    float outside = min(2.0 - 2.0 * row.b, 1.0);
    float reach = reachFrom_(row, 0.0);
    for (float y = 1.0; y < group_.y + 1.0 && reach < 1.0; ++y)
        reach = max(reach, max(reachFrom_(texelAt_(vec2(0.0, y)), y), reachFrom_(texelAt_(vec2(0.0, -y)), y)));
    return features_[0] * (clamp(reach, 0.0, 1.0) * outside);
}

void main() {
    fragColor_ = texelAt_(vec2(0.0));
    if (group_.x == 0.0) fragColor_ = searchRow_(fragColor_.r);
    else if (group_.x == 1.0) fragColor_ = stroke_(fragColor_);
}
#endif
