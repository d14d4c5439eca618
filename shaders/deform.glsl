// Morphs a vertex, and skins it. engine/animation/skinning/pose_table.hpp and engine/scene/components/animation_interface.hpp explain the two tables.
uniform sampler2D poses_;
uniform sampler2D deforms_;

vec4 texel_(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

// A skin's matrix takes the place of the object's.
void deform_(int row, int index, inout vec3 position, inout vec3 normal, inout mat3x4 matrix) {
    ivec4 pose = ivec4(texel_(poses_, row));
    for (int i = 0; i < pose.z; i++) {
        vec4 morph = texel_(poses_, pose.y + i);
        int at = (int(morph.x) * pose.w + index) * 2;
        position += texel_(deforms_, at).xyz * morph.y;
        normal += texel_(deforms_, at + 1).xyz * morph.y;
    }
    if (pose.x == 0) return;
    ivec4 joints = ivec4(texel_(deforms_, index * 2)) * 3 + pose.x;
    vec4 weights = texel_(deforms_, index * 2 + 1);
    matrix = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int at = joints[i];
        if (weights[i] > 0.0) matrix += mat3x4(texel_(poses_, at), texel_(poses_, at + 1), texel_(poses_, at + 2)) * weights[i];
    }
}
