// A wide line is a screen-space rectangle, whose ends the fragment shader rounds.
#ifdef WIDE_LINES
// Moves a vertex from its end of the line to its corner. Both ends are in clip space. `corner.x` is the side, and
// `corner.y` is 1 at the line's start and -1 at its end.
vec4 widenLine_(vec4 own, vec4 other, vec2 corner) {
    linePoint_ = vec4(0.0, 0.0, 0.0, 1.0);
    vec2 pastNear = vec2(dot(own.zw, frame_.nearPlane), dot(other.zw, frame_.nearPlane));
    if (max(pastNear.x, pastNear.y) < 0.0) return own;
    vec4 clipped = mix(own, other, pastNear.x / (pastNear.x - pastNear.y));
    clipped.z += clipped.w * frame_.nearPlane.x * 1e-6;
    if (pastNear.x < 0.0) own = clipped;
    if (pastNear.y < 0.0) other = clipped;

    vec2 along = (other.xy / other.w - own.xy / own.w) * frame_.size / 2.0 * corner.y;
    float pixels = length(along);
    along = pixels > 0.0 ? along / pixels : vec2(1.0, 0.0);
    float radius = group_.y / 2.0;
    linePoint_ = vec4(corner.y > 0.0 ? -radius : pixels + radius, corner.x * radius, pixels, 1.0) * own.w;
    own.xy += (vec2(-along.y, along.x) * corner.x - along * corner.y) * group_.y / frame_.size * own.w;
    return own;
}
#endif
