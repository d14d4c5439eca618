// A wide line is a screen-space rectangle, whose ends the fragment shader rounds.
const float noNeighbor_ = 1e9;

#ifdef VERTEX_STAGE
// What widenLine_ has found: the line's start and end in clip space, and its origin and direction in pixels.
mat2x4 lineEnds_;
vec4 lineAxis_;

// Moves a vertex from its end of the line to its corner. Both ends are in clip space. `corner.x` is the side, and
// `corner.y` is 1 at the line's start and -1 at its end.
vec4 widenLine_(vec4 own, vec4 other, vec2 corner) {
    linePoint_ = vec4(0.0, 0.0, 0.0, 1.0);
    lineEnds_ = corner.y > 0.0 ? mat2x4(own, other) : mat2x4(other, own);
    lineAxis_ = vec4(0.0);
    vec2 pastNear = vec2(dot(own.zw, frame_.nearPlane), dot(other.zw, frame_.nearPlane));
    if (max(pastNear.x, pastNear.y) < 0.0) return own;
    vec4 clipped = mix(own, other, pastNear.x / (pastNear.x - pastNear.y));
    clipped.z += clipped.w * frame_.nearPlane.x * 1e-6;
    if (pastNear.x < 0.0) own = clipped;
    if (pastNear.y < 0.0) other = clipped;

    vec2 along = (other.xy / other.w - own.xy / own.w) * frame_.size / 2.0 * corner.y;
    float pixels = length(along);
    along = pixels > 0.0 ? along / pixels : vec2(1.0, 0.0);
    lineAxis_ = vec4((corner.y > 0.0 ? own.xy / own.w : other.xy / other.w) * frame_.size / 2.0, along);
    float radius = group_.y / 2.0;
    linePoint_ = vec4(corner.y > 0.0 ? -radius : pixels + radius, corner.x * radius, pixels, 1.0) * own.w;
    own.xy += (vec2(-along.y, along.x) * corner.x - along * corner.y) * group_.y / frame_.size * own.w;
    return own;
}

// The far end of the line that joins this one at `end`, in the coordinates of `linePoint_`.
vec2 neighborPoint_(vec4 far, bool exists, int end) {
    vec4 joint = end == 0 ? lineEnds_[0] : lineEnds_[1];
    vec2 pastNear = vec2(dot(joint.zw, frame_.nearPlane), dot(far.zw, frame_.nearPlane));
    if (!exists || pastNear.x < 0.0) return vec2(noNeighbor_);
    if (pastNear.y < 0.0) far = mix(joint, far, pastNear.x / (pastNear.x - pastNear.y));
    vec2 offset = far.xy / far.w * frame_.size / 2.0 - lineAxis_.xy;
    return vec2(dot(offset, lineAxis_.zw), dot(offset, vec2(-lineAxis_.w, lineAxis_.z)));
}
#elif defined(LINE_JOINTS)
// How much of the pixel at `point` a line draws: its rectangle, unless the pixel's centre is beyond a round end.
float lineCoverage_(vec2 point, vec2 start, vec2 end) {
    float pixels = distance(start, end);
    vec2 along = pixels > 0.0 ? (end - start) / pixels : vec2(1.0, 0.0);
    float ahead = dot(point - start, along);
    vec2 away = vec2(max(-ahead, ahead - pixels), abs(dot(point - start, vec2(-along.y, along.x))));
    float radius = group_.y / 2.0;
    if (end.x > noNeighbor_ / 2.0 || (away.x > 0.0 && length(away) > radius)) return 0.0;
    float inside = radius - max(away.x, away.y);
    return pass_.z > 0.0 ? clamp(inside + 0.5, 0.0, 1.0) : step(-0.01, inside);
}

// The alpha that brings a pixel up to `alpha`, where earlier lines have drawn some of it already.
float alphaBesideNeighbors_(float alpha) {
    vec3 point = linePoint_.xyz / linePoint_.w;
    vec2 end = vec2(point.z, 0.0);
    float drawn = max(lineCoverage_(point.xy, vec2(0.0), lineNeighbors_.xy),
        lineCoverage_(point.xy, isInLoop_ > 0.5 ? lineNeighbors_.zw : end, lineNeighbors_.zw));
    float overlap = min(drawn / max(lineCoverage_(point.xy, vec2(0.0), end), 0.01), 1.0);
    return alpha * (1.0 - overlap) / max(1.0 - alpha * overlap, 1e-4);
}
#endif
