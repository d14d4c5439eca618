// Morph targets and skinning. pose_table.hpp and deformer.hpp, in engine/animation/skinning, explain the two tables.
#if defined(SKINNED) || defined(MORPHED)
#define DEFORMED
uniform sampler2D poses_;
uniform sampler2D deforms_;

vec4 texelAt_(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

mat3x4 jointMatrix_(int at) {
    return mat3x4(texelAt_(poses_, at), texelAt_(poses_, at + 1), texelAt_(poses_, at + 2));
}

// Linear blend skinning, with four of a vertex's joints. One with no weight may be any number, so the first stands in for it.
mat3x4 blendJoints_(int palette, int influence) {
    vec4 weights = texelAt_(deforms_, influence * 2 + 1);
    ivec4 joints = ivec4(texelAt_(deforms_, influence * 2) * sign(weights)) * 3 + palette;
    return jointMatrix_(joints.x) * weights.x + jointMatrix_(joints.y) * weights.y + jointMatrix_(joints.z) * weights.z
        + jointMatrix_(joints.w) * weights.w;
}

// The skin's matrix takes the place of the object's.
void deform_(int row, int vertex, inout vec3 position, inout vec3 normal, inout mat3x4 matrix) {
    ivec4 pose = ivec4(texelAt_(poses_, row));
#ifdef MORPHED
    for (int i = 0; i < pose.z; i++) {
        vec4 morph = texelAt_(poses_, pose.y + i);
        int at = (int(morph.x) * pose.w + vertex) * 2;
        position += texelAt_(deforms_, at).xyz * morph.y;
        normal += texelAt_(deforms_, at + 1).xyz * morph.y;
    }
#endif
#ifdef SKINNED
    if (pose.x == 0) return;
    matrix = blendJoints_(pose.x, vertex);
#ifdef EIGHT_WEIGHTS
    matrix += blendJoints_(pose.x, pose.w + vertex);
#endif
#endif
}
#endif
