// What a user's two functions are given. docs/shaders.md explains each member.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 custom;
    mat4 toWorld;
    float time;
};

struct Surface {
    vec4 color;
    vec3 emissive;
    vec3 normal;
    float metallic;
    float roughness;
    float shininess;
    vec3 position;
    vec3 ownPosition;
    vec3 toEye;
    vec2 uv;
    vec4 custom;
    float time;
    float additive;
};

#ifdef CUSTOM_VERTEX
void vertex(inout Vertex v);
#endif
#ifdef CUSTOM_SURFACE
void surface(inout Surface s);
#endif
