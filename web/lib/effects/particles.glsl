// An instance has 64 quads. A vertex's uv is (2 * its quad's index + its column, its row).
// engine/effects/particles/emitter.hpp describes a record, and particle.cpp has the same equations of motion.
void vertex(inout Vertex v) {
    vec4 ring = texel(table, 0);
    int index = gl_InstanceID * 64 + (int(v.uv.x) >> 1);
    if (index >= int(ring.z)) return;
    int at = recordAt(ring, index, 3);
    vec4 motion = texel(table, at + 1);
    vec4 particle = texel(table, at + 2);
    float age = max(ring.x - motion.w, 0.0);
    if (age >= particle.x) return;

    vec4 start = texel(table, at);
    vec4 forces = texel(table, 5);
    vec4 variation = texel(table, 6);
    vec4 spriteSheet = texel(table, 7);
    float t = ring.x - start.w;
    float x = forces.w * t;
    float dragIntegral = x < 0.1 ? t * (1.0 - x * (0.5 - x * (1.0 / 6.0 - x / 24.0))) : (1.0 - exp(-x)) / forces.w;
    float dragDoubleIntegral = x < 0.1 ? t * t * (0.5 - x * (1.0 / 6.0 - x / 24.0)) : (t - dragIntegral) / forces.w;
    vec3 center = start.xyz + motion.xyz * dragIntegral + forces.xyz * dragDoubleIntegral;
    vec3 velocity = motion.xyz * (1.0 - forces.w * dragIntegral) + forces.xyz * dragIntegral;
    if (variation.x > 0.0) {
        vec3 phases = particle.y * vec3(61.0, 127.0, 199.0);
        vec3 frequencies = vec3(3.1, 2.3, 3.7) * (0.6 + 0.8 * particle.y);
        center += (sin(phases + frequencies * age) - sin(phases)) * variation.x / 2.0;
        velocity += cos(phases + frequencies * age) * frequencies * variation.x / 2.0;
    }

    float size, additive;
    sampleOverLifetime(age / particle.x, v.color, size, additive);
    size *= 1.0 - variation.z * fract(particle.y * 313.0);
    if (variation.w > 0.0) {
        float hueShift = variation.w * (fract(particle.y * 719.0) * 2.0 - 1.0);
        vec3 grey = vec3(dot(v.color.rgb, vec3(1.0 / 3.0)));
        v.color.rgb = clamp(mix(grey, v.color.rgb, cos(hueShift)) + cross(vec3(0.57735), v.color.rgb) * sin(hueShift), 0.0, 1.0);
    }
    if (spriteSheet.w > 0.0) {
        mat3x4 localToWorld = mat3x4(texel(table, 2), texel(table, 3), texel(table, 4));
        center = vec4(center, 1.0) * localToWorld;
        velocity = vec4(velocity, 0.0) * localToWorld;
        size *= length(vec3(length(localToWorld[0].xyz), length(localToWorld[1].xyz), length(localToWorld[2].xyz))) * 0.57735;
    }
    // Particles fade out near the camera.
    if (frame_.perspective > 0.0) v.color.a *= smoothstep(0.0, size + 1e-9, viewDepth(center));
    float drawnSize = max(size, minWidthAt(center));
    float coverage = size / drawnSize;

    vec2 corner = vec2(int(v.uv.x) & 1, v.uv.y);
    mat3 camera = mat3(frame_.toWorld);
    float angle = particle.z + particle.w * age;
    vec2 up = vec2(-sin(angle), cos(angle));
    float streak = 0.0;
    if (variation.y > 0.0) {
        // Its screen-space velocity, over `stretch` seconds or its age if that is less.
        vec3 viewVector = vectorToCamera(center) * camera;
        vec3 viewVelocity = velocity * camera;
        vec2 screenVelocity = viewVelocity.xy - viewVector.xy * viewVelocity.z / max(viewVector.z, 1e-6);
        streak = length(screenVelocity) * min(variation.y, age);
        if (streak > 0.0) up = normalize(screenVelocity);
    }
    v.color.a *= coverage * (size + streak) / (drawnSize + streak);
    vec2 side = vec2(up.y, -up.x) * (corner.x - 0.5);
    vec2 offset = side * drawnSize + up * ((corner.y - 0.5) * drawnSize + (corner.y - 1.0) * streak);
    v.position = center + camera * vec3(offset, 0.0) - v.toWorld[3].xyz;
    v.normal = camera * vec3(side + up * (corner.y - 0.5), 0.5);

    float frameIndex = floor(age / particle.x * spriteSheet.x * spriteSheet.y);
    float row = floor((frameIndex + 0.5) / spriteSheet.x);
    v.uv = (vec2(frameIndex - row * spriteSheet.x, spriteSheet.y - 1.0 - row) + corner) / spriteSheet.xy;
    v.custom = vec4(corner * 2.0 - 1.0, particle.y, spriteSheet.z * 2.0 + additive);
}

// A built-in sprite's alpha at a point from -1 to 1. `sprite` indexes the choices in engine/schema/effects.ts.
float spriteCoverage(int sprite, vec2 point, float seed, float pixelSize) {
    float r = length(point);
    float falloff = max(1.0 - r * r, 0.0);
    if (sprite == 0) return falloff * falloff * (0.4 + 0.6 * falloff);
    if (sprite == 1) return clamp((1.0 - r) / pixelSize, 0.0, 1.0);
    if (sprite == 2) return 1.0;
    if (sprite == 3) return 1.0 - smoothstep(0.0, 0.12 + pixelSize, abs(r - 0.85 + pixelSize));
    if (sprite == 4) {
        float astroid = sqrt(abs(point.x)) + sqrt(abs(point.y));
        return min(1.0 - smoothstep(0.6, 1.0, astroid) + pow(falloff, 6.0) * 0.5, 1.0);
    }
    vec2 p = point * 2.6 + seed * vec2(37.0, 91.0);
    p += 0.8 * sin(p.yx * 1.7);
    float noiseValue = sin(p.x) * sin(p.y) * 0.65 + sin(p.x * 2.3 + p.y) * sin(p.y * 2.1 - p.x) * 0.35;
    return falloff * smoothstep(0.0, 1.0, falloff * (0.8 + 0.35 * noiseValue));
}

void surface(inout Surface s) {
    int code = int(s.custom.w + 0.5);
    s.additive = float(code & 1);
#ifndef TEXTURED
    s.color.a *= spriteCoverage(code >> 1, s.custom.xy, s.custom.z, max(length(fwidth(s.custom.xy)) * 0.7, 1e-4));
#endif
}
