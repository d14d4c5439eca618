// The vertex shader of every surface.

// For a wide line, the normal is its other end, and the UV says which corner this is. If it is deformed, the second UV
// has the indices of its two ends in the mesh.
layout(location = 0) in vec3 vertexPosition_;
layout(location = 1) in vec3 vertexNormal_;
layout(location = 2) in vec2 vertexUv_;
layout(location = 3) in vec4 vertexColor_;
layout(location = 4) in vec2 vertexSecondUv_;
layout(location = 5) in vec4 vertexTangent_;
#ifdef LINE_JOINTS
// The far ends of the lines that join this one's start and its end. w is their index from 1, or 0 if there is none.
// It is negated for the start of a loop: see engine/geometry/line_joints.hpp.
layout(location = 8) in vec4 vertexBefore_;
layout(location = 9) in vec4 vertexAfter_;
#endif

// From the coordinates of the draw's space. The view is the camera's, even for a shadow map.
uniform mat4 modelView_;
uniform mat4 modelViewProjection_;
// x: the draw's first entry in `rows_`. y: its objects. z: its mesh's first vertex. w: the mesh's vertices times 65536,
// plus the objects in an instance. For a multi-draw, these are in `draws_`, from row x on.
uniform uvec4 draw_;
uniform usampler2D draws_;
uniform usampler2D rows_;
uniform sampler2D matrices_;
uniform sampler2D instances_;
uniform sampler2D uvTransforms_;

// The row of this vertex's object in its space. One instance may hold several copies of a small mesh, and the last may
// have some to spare.
int objectRow_(out bool isSpare) {
#ifdef MULTI_DRAW
    uvec4 draw = texelFetch(draws_, rowAt_(int(draw_.x) + gl_DrawID, 1), 0);
#else
    uvec4 draw = draw_;
#endif
    uint copies = draw.w & 65535u;
    // Half a vertex of margin makes a float division exact, and GPUs have no quick integer one.
    float copy = (float(uint(gl_VertexID) - draw.z) + 0.5) / float(max(draw.w >> 16, 1u));
    uint object = uint(gl_InstanceID) * copies + (copies > 1u ? uint(copy) : 0u);
    isSpare = object >= draw.y;
    return int(texelFetch(rows_, rowAt_(int(draw.x + min(object, draw.y - 1u)), 1), 0).x);
}

// A normal is transformed by the cofactor matrix, which needs no inverse, and is right for a flattened object too.
vec3 transformNormal_(mat3 m, vec3 normal) {
    vec3 n = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    // Dividing by the largest component first keeps the squares in range.
    n /= max(max(abs(n.x), abs(n.y)), max(abs(n.z), 1e-35));
    return n * (inversesqrt(max(dot(n, n), 1e-12)) * group_.x);
}

void main() {
#ifdef LABEL
    GlyphCorner_ glyph = glyphCorner_(int(draw_.x) + gl_InstanceID);
    bool isSpare = glyph.isSpare;
    int row = glyph.row;
#else
    bool isSpare;
    int row = objectRow_(isSpare);
#endif
    ivec2 at = rowAt_(row, 3);
    mat3x4 matrix = mat3x4(fetch_(matrices_, at, 0), fetch_(matrices_, at, 1), fetch_(matrices_, at, 2));
    at = rowAt_(row, 2);
    vec4 sizeAndMaterial = fetch_(instances_, at, 0);
    vec3 size = sizeAndMaterial.xyz;
    // On a textured object, x is the row of its UV transform, and y and z hold its tint.
    vec4 objectColor = fetch_(instances_, at, 1);

    vec3 position = vertexPosition_ * size;
    vec3 normal = vertexNormal_ * size.yzx * size.zxy;
    vec2 uv = vertexUv_;
#ifdef WIDE_LINES
    vec3 otherEnd = vertexNormal_ * size;
    mat3x4 otherMatrix = matrix;
    mat3x4 restMatrix = matrix;
#ifdef DEFORMED
    deform_(row, int(vertexSecondUv_.x), position, normal, matrix);
    deform_(row, int(vertexSecondUv_.y), otherEnd, normal, otherMatrix);
#endif
#elif defined(DEFORMED)
    deform_(row, gl_VertexID, position, normal, matrix);
#endif

    vec4 color = vec4(1.0, 1.0, 1.0, objectColor.a);
#ifdef HAS_OBJECT_COLOR
    color.rgb = objectColor.rgb;
#elif defined(TINTED_TEXTURE)
    float red = floor(objectColor.y / 4096.0);
    color.rgb = vec3(vec2(red, objectColor.y - red * 4096.0) / 4095.0, objectColor.z);
#endif
#ifdef FADED
    objectAlpha_ = objectColor.a;
    color.a = 1.0;
#endif
#if defined(VERTEX_COLORS) && defined(PBR)
    color *= vec4(toLinear_(vertexColor_.rgb), vertexColor_.a);
#elif defined(VERTEX_COLORS)
    color *= vertexColor_;
#endif

#ifdef READS_OWN_POSITION
    objectPosition_ = position;
#endif
    vec4 custom = vec4(0.0);
#ifdef CUSTOM_VERTEX
    mat4 toWorld = frame_.toWorld * modelView_ * mat4(transpose(matrix));
    Vertex user = Vertex(position, normal / max(length(normal), 1e-30), uv, color, custom, toWorld, frame_.time);
#ifdef PBR
    user.color.rgb = toSrgb_(user.color.rgb);
    vertex(user);
    user.color.rgb = toLinear_(user.color.rgb);
#else
    vertex(user);
#endif
    position = user.position;
    normal = user.normal;
    uv = user.uv;
    color = user.color;
    custom = user.custom;
#endif

    mat3 axes = mat3(modelView_) * transpose(mat3(matrix));
#ifdef BILLBOARD
    vec3 eyePosition = (modelView_ * vec4(matrix[0].w, matrix[1].w, matrix[2].w, 1.0)).xyz;
    vec2 scale = vec2(length(axes[0]), length(axes[1]));
#ifdef LABEL
    position.xy = glyph.position * size.xy;
    color = vec4(glyph.hasOwnInk ? glyph.ink.rgb : color.rgb, color.a * glyph.ink.a);
#endif
    float depth = frame_.perspective > 0.0 ? -eyePosition.z : 1.0;
    if (group_.y > 0.0) scale *= group_.y * 2.0 * depth / (frame_.size.y * frame_.projectionScale.y);
    eyePosition.xy += position.xy * scale;
    gl_Position = frame_.projection * vec4(eyePosition, 1.0);
#else
    vec4 inSpace = vec4(vec4(position, 1.0) * matrix, 1.0);
    vec3 eyePosition = (modelView_ * inSpace).xyz;
    gl_Position = modelViewProjection_ * inSpace;
#endif
#ifdef POINTS
    // A point with a size of its own has it in its normal: see engine/geometry/mesh.hpp.
    gl_PointSize = vertexNormal_.z == 2.0 ? vertexNormal_.x * frame_.pixelRatio : group_.y;
    if (gl_PointSize == 0.0) isSpare = true;
#endif
#ifdef WIDE_LINES
#ifdef CUSTOM_VERTEX
    user.position = otherEnd;
    vertex(user);
    otherEnd = user.position;
#endif
    gl_Position = widenLine_(gl_Position, modelViewProjection_ * vec4(vec4(otherEnd, 1.0) * otherMatrix, 1.0), vertexUv_);
#ifdef LINE_JOINTS
    isInLoop_ = float(vertexAfter_.w < 0.0);
    for (int i = 0; i < 2; ++i) {
        vec4 neighbor = i == 0 ? vertexBefore_ : vertexAfter_;
        vec3 farEnd = neighbor.xyz * size;
        mat3x4 farMatrix = restMatrix;
#ifdef DEFORMED
        deform_(row, max(int(abs(neighbor.w)) - 1, 0), farEnd, normal, farMatrix);
#endif
#ifdef CUSTOM_VERTEX
        user.position = farEnd;
        vertex(user);
        farEnd = user.position;
#endif
        vec2 point = neighborPoint_(modelViewProjection_ * vec4(vec4(farEnd, 1.0) * farMatrix, 1.0), neighbor.w != 0.0, i);
        if (i == 0) lineNeighbors_.xy = point;
        else lineNeighbors_.zw = point;
    }
#endif
    uv = vec2(0.0);
#endif
#ifdef DASHED
    findDashes_(draws_, uint(gl_InstanceID) * (draw_.w & 65535u));
#endif
    if (isSpare) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

#ifdef HAS_POSITION
    eyePosition_ = eyePosition;
#endif
#ifdef HAS_NORMAL
    eyeNormal_ = transformNormal_(axes, normal);
#ifdef TANGENTS
    eyeTangent_ = vec4(axes * (vertexTangent_.xyz * size), vertexTangent_.w * group_.x);
#endif
#endif
#ifdef GLASS
    thicknessScale_ = abs(dot(eyeNormal_, axes * normal)) / max(length(normal), 1e-30);
#endif
#ifdef HAS_COLOR
    color_ = color.rgb;
#endif
#ifdef HAS_ALPHA
    alpha_ = color.a;
#endif
    int material = int(sizeAndMaterial.w);
#ifdef MANY_MATERIALS
    materialIndex_ = vec2(material & 127, material >> 7);
#endif
#ifdef TEXTURED
    at = rowAt_(int(group_.w > 0.0 ? group_.w : objectColor.x), 2);
    vec4 u = fetch_(uvTransforms_, at, 0);
    vec2 chosenUv = uv;
#ifdef SECOND_UVS
    if (u.w > 0.0) chosenUv = vertexSecondUv_;
#endif
    baseUv_ = vec3(chosenUv, 1.0) * mat2x3(u.xyz, fetch_(uvTransforms_, at, 1).xyz);
#endif
#ifdef HAS_UV
    uv_ = uv;
#ifdef SECOND_UVS
    secondUv_ = vertexSecondUv_;
#endif
#endif
#ifdef ONE_FACE
    objectNormal_ = vertexNormal_;
#endif
#ifdef READS_CUSTOM
    custom_ = custom;
#endif

#ifdef GOURAUD
    Surface_ s;
    s.material = materialAt_(material);
    s.position = eyePosition;
    s.V = viewDirection_(eyePosition);
    s.N = transformNormal_(axes, normal);
#ifdef FLIPS_VERTEX_NORMALS
    if (dot(s.N, s.V) < 0.0) s.N = -s.N;
#endif
    s.geometryNormal = s.N;
    Reflected_ light = directLighting_(s);
    diffuseLight_ = light.diffuse + light.hemisphere;
    specularLight_ = light.specular;
#endif
}
