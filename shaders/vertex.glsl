// For a wide line, the normal is its other end, and the UV says which side and which end this corner is. If it
// is deformed, the second UV has the numbers of its two ends in the mesh.
layout(location = 0) in vec3 position_;
layout(location = 1) in vec3 normal_;
layout(location = 2) in vec2 uv_;
layout(location = 3) in vec4 vertexColor_;
layout(location = 4) in vec2 secondUv_;
layout(location = 5) in vec4 vertexTangent_;

uniform mat4 projection_;
uniform mat4 toEye_;
// x: the draw's first entry in `rows_`; y: its objects; z: its mesh's first vertex; w: the mesh's vertices times 65536,
// plus the objects in an instance. If y is 0, several draws were sent as one, and x is the first's row in `draws_`.
uniform uvec4 draw_;
uniform usampler2D draws_;
uniform usampler2D rows_;
uniform sampler2D matrices_;
uniform sampler2D looks_;
uniform sampler2D mappings_;

#ifdef WIDE_LINES
// Makes a rectangle around the line, whose ends the fragment stage rounds.
void widen_(vec4 other) {
    vec4 own = gl_Position;
    vec2 inFront = vec2(own.z + own.w, other.z + other.w);
    if (max(inFront.x, inFront.y) < 0.0) return;
    vec4 cut = mix(own, other, inFront.x / (inFront.x - inFront.y));
    cut.z += cut.w * 1e-6;
    if (inFront.x < 0.0) own = cut;
    if (inFront.y < 0.0) other = cut;
    ends_ = (vec4(own.xy / own.w, other.xy / other.w) + 1.0) * frame_.size.xyxy / 2.0;
    vec2 along = (ends_.zw - ends_.xy) * uv_.y;
    along = dot(along, along) > 0.0 ? normalize(along) : vec2(1.0, 0.0);
    own.xy += (vec2(-along.y, along.x) * uv_.x - along * uv_.y) * pixels_ / frame_.size * own.w;
    gl_Position = own;
}
#endif

void main() {
    uvec4 draw = draw_;
#ifdef MULTI_DRAW
    if (draw.y == 0u) draw = texelFetch(draws_, rowAt_(int(draw.x) + gl_DrawID, 1), 0);
#endif
    uint copies = draw.w & 65535u;
    uint object = uint(gl_InstanceID) * copies + (copies > 1u ? (uint(gl_VertexID) - draw.z) / (draw.w >> 16) : 0u);
    int row = int(texelFetch(rows_, rowAt_(int(draw.x + min(object, draw.y - 1u)), 1), 0).x);
    ivec2 at = rowAt_(row, 3);
    mat3x4 matrix = mat3x4(part_(matrices_, at, 0), part_(matrices_, at, 1), part_(matrices_, at, 2));
    at = rowAt_(row, 2);
    vec4 sizeAndMaterial = part_(looks_, at, 0);
    vec4 look = part_(looks_, at, 1);
    vec3 size = sizeAndMaterial.xyz;
    material_ = int(sizeAndMaterial.w);

    vec3 position = position_ * size;
    // Normals take the cofactor matrix: it needs no inverse, and is right for flattened objects too.
    vec3 normal = normal_ * size.yzx * size.zxy;
#ifdef WIDE_LINES
    vec3 otherEnd = normal_ * size;
    mat3x4 otherMatrix = matrix;
#ifdef DEFORMED
    deform_(row, int(secondUv_.x), position, normal, matrix);
    deform_(row, int(secondUv_.y), otherEnd, normal, otherMatrix);
#endif
#elif defined(DEFORMED)
    deform_(row, gl_VertexID, position, normal, matrix);
#endif
    vec2 uv = uv_;
#ifdef SEE_THROUGH
    objectAlpha_ = look.a;
    if (is_(faded_)) look.a = 1.0;
#endif
#if defined(TEXTURED) && !defined(LABEL)
    color_ = vec4(vertexColor_.rgb, vertexColor_.a * look.a);
#elif defined(PBR)
    color_ = vec4(toSrgb_(toLinear_(vertexColor_.rgb) * toLinear_(look.rgb)), vertexColor_.a * look.a);
#else
    color_ = vertexColor_ * look;
#endif
#ifdef CUSTOM
    ownPosition_ = position;
    custom_ = vec4(0.0);
#endif
#ifdef CUSTOM_VERTEX
    mat4 toWorld = frame_.toWorld * toEye_ * mat4(transpose(matrix));
    Vertex v = Vertex(position, normal / max(length(normal), 1e-30), uv, color_, custom_, toWorld, frame_.time);
    vertex(v);
    position = v.position;
    normal = v.normal;
    uv = v.uv;
    color_ = v.color;
    custom_ = v.custom;
#endif
#ifdef PBR
    color_.rgb = toLinear_(color_.rgb);
#endif

    mat3 axes = mat3(toEye_) * transpose(mat3(matrix));
#ifdef CARD
    vec4 point = toEye_ * vec4(vec4(0.0, 0.0, 0.0, 1.0) * matrix, 1.0);
    vec2 scale = vec2(length(axes[0]), length(axes[1]));
#ifdef LABEL
    scale.x *= float(textureSize(image_, 0).x) / float(textureSize(image_, 0).y);
#endif
    if (pixels_ > 0.0) scale *= pixels_ * 2.0 * (frame_.perspective > 0.0 ? -point.z : 1.0) / (frame_.size.y * frame_.lensScale.y);
    point.xy += position.xy * scale;
#else
    vec4 point = toEye_ * vec4(vec4(position, 1.0) * matrix, 1.0);
#endif
    eyePosition_ = point.xyz;
    gl_Position = projection_ * point;
    gl_PointSize = pixels_;
#ifdef WIDE_LINES
#ifdef CUSTOM_VERTEX
    v.position = otherEnd;
    vertex(v);
    otherEnd = v.position;
#endif
    widen_(projection_ * toEye_ * vec4(vec4(otherEnd, 1.0) * otherMatrix, 1.0));
    uv = vec2(0.0);
#endif
    // The last instance may have copies to spare, which go outside the picture.
    if (object >= draw.y) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

    vec3 facing = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
    vec3 lengths = abs(facing);
    facing /= max(max(lengths.x, lengths.y), max(lengths.z, 1e-35));
    float hand = is_(mirrored_) ? -1.0 : 1.0;
    eyeNormal_ = facing * inversesqrt(max(dot(facing, facing), 1e-12)) * hand;

    vec2 secondUv = is_(secondUvs_) ? secondUv_ : uv;
#ifdef LABEL
    imageUv_ = vec2(uv.x, 1.0 - uv.y);
#elif defined(TEXTURED)
    at = rowAt_(state_.z > 0 ? state_.z : int(look.x), 2);
    vec4 across = part_(mappings_, at, 0);
    imageUv_ = vec3(across.w > 0.0 ? secondUv : uv, 1.0) * mat2x3(across.xyz, part_(mappings_, at, 1).xyz);
#endif
#ifdef MAPS
    uvs_ = vec4(uv, secondUv);
    tangent_ = vec4(axes * (vertexTangent_.xyz * size), vertexTangent_.w * hand);
#endif
#ifdef FACES
    ownNormal_ = normal_;
#endif
#ifdef GOURAUD
    vec3 n = is_(twoSided_) && dot(eyeNormal_, wayToEye_(point.xyz)) < 0.0 ? -eyeNormal_ : eyeNormal_;
    Light_ light = Light_(vec3(0.0), vec3(0.0), vec3(0.0));
    if (is_(lit_)) light = gatherLight_(finishOf_(material_), point.xyz, n, n);
    diffuseLight_ = light.diffuse + light.around;
    specularLight_ = light.specular;
#endif
}
