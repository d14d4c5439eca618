// An instance has 64 quads. A vertex's uv is (2 * its quad's index + its column, its row).
// engine/effects/particles/emitter.hpp describes a record, and particle.cpp has the same equations of motion.
void vertex(inout Vertex v) {
    vec4 ring = texel(table, 0);
    int index = gl_InstanceID * 64 + (int(v.uv.x) >> 1);
    if (index >= int(ring.z)) return;
    int at = recordAt(ring, index, 3);
    vec4 moving = texel(table, at + 1);
    vec4 own = texel(table, at + 2);
    float age = max(ring.x - moving.w, 0.0);
    if (age >= own.x) return;

    vec4 start = texel(table, at);
    vec4 forces = texel(table, 5);
    vec4 style = texel(table, 6);
    vec4 kind = texel(table, 7);
    float t = ring.x - start.w;
    float x = forces.w * t;
    float once = x < 0.1 ? t * (1.0 - x * (0.5 - x * (1.0 / 6.0 - x / 24.0))) : (1.0 - exp(-x)) / forces.w;
    float twice = x < 0.1 ? t * t * (0.5 - x * (1.0 / 6.0 - x / 24.0)) : (t - once) / forces.w;
    vec3 centre = start.xyz + moving.xyz * once + forces.xyz * twice;
    vec3 velocity = moving.xyz * (1.0 - forces.w * once) + forces.xyz * once;
    if (style.x > 0.0) {
        vec3 phases = own.y * vec3(61.0, 127.0, 199.0);
        vec3 paces = vec3(3.1, 2.3, 3.7) * (0.6 + 0.8 * own.y);
        centre += (sin(phases + paces * age) - sin(phases)) * style.x / 2.0;
        velocity += cos(phases + paces * age) * paces * style.x / 2.0;
    }

    float size, additive;
    looksAt(age / own.x, v.color, size, additive);
    size *= 1.0 - style.z * fract(own.y * 313.0);
    if (style.w > 0.0) {
        float turn = style.w * (fract(own.y * 719.0) * 2.0 - 1.0);
        vec3 grey = vec3(dot(v.color.rgb, vec3(1.0 / 3.0)));
        v.color.rgb = clamp(mix(grey, v.color.rgb, cos(turn)) + cross(vec3(0.57735), v.color.rgb) * sin(turn), 0.0, 1.0);
    }
    if (kind.w > 0.0) {
        mat3x4 place = mat3x4(texel(table, 2), texel(table, 3), texel(table, 4));
        centre = vec4(centre, 1.0) * place;
        velocity = vec4(velocity, 0.0) * place;
        size *= length(vec3(length(place[0].xyz), length(place[1].xyz), length(place[2].xyz))) * 0.57735;
    }
    // Particles fade out near the camera.
    if (frame_.perspective > 0.0) v.color.a *= smoothstep(0.0, size + 1e-9, depthOf(centre));
    float shown = max(size, thinnestAt(centre));
    float faint = size / shown;

    vec2 corner = vec2(int(v.uv.x) & 1, v.uv.y);
    mat3 camera = mat3(frame_.toWorld);
    float angle = own.z + own.w * age;
    vec2 up = vec2(-sin(angle), cos(angle));
    float streak = 0.0;
    if (style.y > 0.0) {
        // Its screen-space velocity, over `stretch` seconds or its age if that is less.
        vec3 sight = wayToCamera(centre) * camera;
        vec3 moved = velocity * camera;
        vec2 seen = moved.xy - sight.xy * moved.z / max(sight.z, 1e-6);
        streak = length(seen) * min(style.y, age);
        if (streak > 0.0) up = normalize(seen);
    }
    v.color.a *= faint * (size + streak) / (shown + streak);
    vec2 side = vec2(up.y, -up.x) * (corner.x - 0.5);
    vec2 reach = side * shown + up * ((corner.y - 0.5) * shown + (corner.y - 1.0) * streak);
    v.position = centre + camera * vec3(reach, 0.0) - v.toWorld[3].xyz;
    v.normal = camera * vec3(side + up * (corner.y - 0.5), 0.5);

    float cell = floor(age / own.x * kind.x * kind.y);
    float row = floor((cell + 0.5) / kind.x);
    v.uv = (vec2(cell - row * kind.x, kind.y - 1.0 - row) + corner) / kind.xy;
    v.custom = vec4(corner * 2.0 - 1.0, own.y, kind.z * 2.0 + additive);
}

// A built-in sprite's alpha at a point from -1 to 1. `look` indexes the choices in engine/schema/effects.ts.
float coverOf(int look, vec2 point, float chance, float pixel) {
    float r = length(point);
    float inside = max(1.0 - r * r, 0.0);
    if (look == 0) return inside * inside * (0.4 + 0.6 * inside);
    if (look == 1) return clamp((1.0 - r) / pixel, 0.0, 1.0);
    if (look == 2) return 1.0;
    if (look == 3) return 1.0 - smoothstep(0.0, 0.12 + pixel, abs(r - 0.85 + pixel));
    if (look == 4) {
        float hollow = sqrt(abs(point.x)) + sqrt(abs(point.y));
        return min(1.0 - smoothstep(0.6, 1.0, hollow) + pow(inside, 6.0) * 0.5, 1.0);
    }
    vec2 p = point * 2.6 + chance * vec2(37.0, 91.0);
    p += 0.8 * sin(p.yx * 1.7);
    float lumps = sin(p.x) * sin(p.y) * 0.65 + sin(p.x * 2.3 + p.y) * sin(p.y * 2.1 - p.x) * 0.35;
    return inside * smoothstep(0.0, 1.0, inside * (0.8 + 0.35 * lumps));
}

void surface(inout Surface s) {
    int code = int(s.custom.w + 0.5);
    s.additive = float(code & 1);
#ifndef TEXTURED
    s.color.a *= coverOf(code >> 1, s.custom.xy, s.custom.z, max(length(fwidth(s.custom.xy)) * 0.7, 1e-4));
#endif
}
