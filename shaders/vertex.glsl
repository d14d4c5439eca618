layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

uniform mat4 projection;
uniform mat4 toEye;
// x: the draw's first entry in `rows`; y: its objects; z: the mesh's vertices; w: the objects in an instance.
uniform uvec4 draw;
uniform usampler2D rows;
uniform sampler2D matrices;
uniform sampler2D looks;

out vec3 eyePosition;
out vec3 eyeNormal;
out vec4 baseColor;
flat out int material;

#ifdef TEXTURED
uniform sampler2D mappings;
out vec2 imageUv;
#endif

void main() {
    uint object = uint(gl_InstanceID) * draw.w + uint(gl_VertexID) / draw.z;
    int row = int(texelFetch(rows, rowAt(int(draw.x + min(object, draw.y - 1u)), 1), 0).x);
    ivec2 at = rowAt(row, 3);
    mat3x4 matrix = mat3x4(part(matrices, at, 0), part(matrices, at, 1), part(matrices, at, 2));
    at = rowAt(row, 2);
    vec4 sizeAndMaterial = part(looks, at, 0);
    vec4 look = part(looks, at, 1);
    vec3 size = sizeAndMaterial.xyz;

    vec4 point = toEye * vec4(vec4(position * size, 1.0) * matrix, 1.0);
    eyePosition = point.xyz;
    // The last instance may have copies to spare, which go outside the picture.
    gl_Position = object < draw.y ? projection * point : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 3.0;

    // Normals take the cofactor matrix: it needs no inverse, and is right for flattened objects too.
    mat3 axes = mat3(toEye) * transpose(mat3(matrix)) * mat3(size.x, 0.0, 0.0, 0.0, size.y, 0.0, 0.0, 0.0, size.z);
    vec3 facing = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
    vec3 lengths = abs(facing);
    facing /= max(max(lengths.x, lengths.y), max(lengths.z, 1e-35));
    eyeNormal = facing * inversesqrt(max(dot(facing, facing), 1e-12)) * float(surface.y);

    material = int(sizeAndMaterial.w);
#ifdef TEXTURED
    at = rowAt(int(look.x), 2);
    imageUv = vec3(uv, 1.0) * mat2x3(part(mappings, at, 0).xyz, part(mappings, at, 1).xyz);
    baseColor = color;
#else
    baseColor = color * look;
#endif
}
