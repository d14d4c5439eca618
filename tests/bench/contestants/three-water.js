// The wave's shading for three.js: shaders/wave-water.glsl, less all that this one scene does not use.
import * as THREE from 'three';
import { ripplePixels } from '../../../web/lib/wave/ripples.ts';

const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
const between = (from, to) => [to[0] - from[0], to[1] - from[1]];

/** The distance along a ray from one point of a profile to its next hit on that profile. */
function castRay(points, at, direction) {
  let nearest = Infinity;
  for (let i = 0; i + 1 < points.length; i++) {
    if (i === at || i + 1 === at) continue;
    const [edge, toEdge] = [between(points[i], points[i + 1]), between(points[at], points[i])];
    const [distance, part] = [edge, direction].map((each) => cross(toEdge, each) / cross(direction, edge));
    if (distance > 0 && part >= 0 && part <= 1) nearest = Math.min(nearest, distance);
  }
  return nearest;
}

/** Translucency and ambient occlusion, as engine/effects/wave/bake.cpp has them. */
function bakeLighting(points, at) {
  if (at === 0 || at === points.length - 1) return [0, 0];
  const [x, y] = new THREE.Vector2(...between(points[at - 1], points[at + 1])).normalize();
  const fan = [-0.9, -0.6, -0.28, 0, 0.28, 0.6, 0.9].map((along) => {
    const out = Math.sqrt(1 - along * along);
    return [x * along - y * out, y * along + x * out];
  });
  const mean = (of) => fan.reduce((sum, ray) => sum + of(ray), 0) / fan.length;
  return [
    mean(([dx, dy]) => Math.exp(-castRay(points, at, [-dx, -dy]) / 1.6)),
    mean((ray) => Number(castRay(points, at, ray) < Infinity)),
  ];
}

const filtered = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, wrapT: THREE.RepeatWrapping };

/** A row for each frame, and a texel for each of its points. */
function tableOf(frames, texelOf) {
  const numbers = frames.flatMap((points) => points.flatMap((point, i) => texelOf(point, i, points)));
  const halves = Uint16Array.from(numbers, (value) => THREE.DataUtils.toHalfFloat(value));
  const table = new THREE.DataTexture(halves, frames[0].length, frames.length, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(table, filtered, { needsUpdate: true });
}

const vertexShader = `
  uniform sampler2D surfaces, flows;
  uniform vec4 profile, sequence;
  uniform float time;
  varying vec4 vSurface;
  varying vec3 vNormal, vToEye, vFlow;

  void main() {
    float inside = min(3.0 - abs(uv.x) / sequence.w * 6.0, 1.0);
    float strength = inside * inside * (3.0 - 2.0 * inside);
    vec2 texel = vec2((uv.y - profile.x) / profile.y * (profile.z - 1.0), sequence.x + (sequence.y * time - uv.x) / sequence.z);
    vec2 at = (texel + 0.5) / profile.zw;
    vec2 flow = texture(flows, at).xy * strength;
    vSurface = texture(surfaces, at) * strength;
    vFlow = vec3(uv.x, uv.y + flow.x, flow.y);
    vNormal = normalize(normal);
    vToEye = cameraPosition - position;
    gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1.0));
  }`;

const fragmentShader = `
  uniform sampler2D pattern;
  uniform vec3 deep, glow;
  uniform float time;
  varying vec4 vSurface;
  varying vec3 vNormal, vToEye, vFlow;
  const vec3 toSun = vec3(0.36, 0.66, -0.66), sunlight = vec3(1.0, 0.95, 0.85), daylight = vec3(0.4, 0.52, 0.72);

  void main() {
    float foam = vSurface.x, spray = vSurface.y, thin = vSurface.z, shelter = vSurface.w;
    float rush = min(vFlow.z * 0.2, 1.0), far = min(length(vToEye) / 260.0, 1.0);
    vec3 broad = texture(pattern, vFlow.xy * vec2(0.043, 0.061) + time * vec2(0.004, 0.062)).rgb - 0.5;
    vec3 fine = texture(pattern, vFlow.xy * vec2(0.23, 0.27) + broad.xy * 0.07 + time * vec2(-0.027, 0.33)).rgb - 0.5;
    vec3 streaks = texture(pattern, vFlow.xy * vec2(0.17, 0.028) + broad.xy * 0.05 + time * vec2(0.006, 0.11)).rgb - 0.5;
    float lace = 0.5 + mix(broad.z * 0.75 + fine.z * 0.65, streaks.z * 0.85 + fine.z * 0.7, rush * 0.8);
    float white = smoothstep(0.0, 0.42, lace + foam * 1.12 - 0.94) * min(foam * 6.0, 1.0);
    if (spray * min(thin * 5.0, 1.0) - 0.42 > lace * 0.5 + fine.x * 0.9) discard;

    vec2 slope = mix(broad.xy * 0.7 + fine.xy * 0.7, streaks.xy * vec2(0.7, 0.25) + fine.xy * 0.45, rush);
    slope += (broad.xy * 2.0 + fine.xy * 1.5) * white;
    // The grid's triangles face down.
    vec3 N = normalize(gl_FrontFacing ? -vNormal : vNormal), V = normalize(vToEye);
    vec3 across = vec3(0.0, -N.z, N.y);
    N = normalize(N - cross(N, across) * slope.x - across * slope.y);
    float NdotV = clamp(dot(N, V), 0.0, 1.0), sunlit = max(dot(N, toSun), 0.0) * (1.0 - shelter);

    float behind = dot(-V, toSun) * 0.5 + 0.5;
    float through = thin * (0.55 + behind * behind) * (1.0 - dot(slope, vec2(1.5, 1.0))) + (1.0 - abs(N.y)) * 0.1 + foam * foam * 0.5;
    const vec3 light = daylight * 0.7 + sunlight * 0.65;
    vec3 water = deep * (0.55 + 0.55 * NdotV + 0.3 * sunlit + dot(slope, vec2(0.5, 1.1)));
    water = (water + glow * through * mix(vec3(0.6, 0.8, 0.95), vec3(1.5, 1.0, 0.9), thin)) * light;

    vec3 R = reflect(-V, N);
    float slant = 1.0 - max(NdotV, far * 0.16);
    float fresnel = 0.02 + 0.98 * slant * slant * slant * slant * slant;
    float height = normalize(vec3(R.x, abs(R.y) + 0.04 + far * 0.16, R.z)).y;
    vec3 sky = mix(vec3(0.62, 0.76, 0.9), vec3(0.14, 0.33, 0.75), sqrt(height)) * vec3(0.72, 0.95, 1.05);
    sky += sunlight * pow(max(dot(R, toSun), 0.0), mix(1600.0, 160.0, far)) * mix(45.0, 7.0, far) * max(1.0 - shelter * 4.0, 0.0);
    sky = mix(sky, (deep + glow * 0.3) * light, max(min(shelter * 1.1, 0.9), clamp(-R.y * 4.0, 0.0, 1.0) * 0.8));

    vec3 froth = daylight * vec3(0.8, 0.95, 0.75) * (0.72 + 0.2 * N.y) + sunlight * (0.46 + thin * 0.4 + sunlit * 0.6);
    froth *= mix(glow * 0.6 + 0.3, vec3(1.0), clamp(lace * 1.1 + 0.35 - shelter * 0.3, 0.0, 1.0));
    vec3 color = mix(mix(water, sky, fresnel), froth * mix(vec3(0.6, 0.95, 1.0), vec3(1.0), white), white);
    gl_FragColor = vec4(clamp(color, 0.0, 1.0), 1.0);
    #include <colorspace_fragment>
  }`;

/** Each point of `frames` is z, y, foam, spray and a velocity. A vertex's uv is its x and z at rest. */
export function waterMaterial(frames, { start, speed, spacing, length, color, glow }) {
  const [first] = frames;
  const [back, width] = [first[0][0], first.at(-1)[0] - first[0][0]];
  // By how much the curve up to each point is longer than at rest, on average, which keeps the ripples of one size.
  const stretches = [0];
  for (let i = 1; i < first.length; i++) {
    const total = frames.reduce((sum, points) => sum + Math.hypot(...between(points[i - 1], points[i])), 0);
    stretches.push(stretches[i - 1] + total / frames.length - width / (first.length - 1));
  }
  const ripples = ripplePixels();
  const values = {
    surfaces: tableOf(frames, ([, , foam, spray], i, points) => [foam, spray, ...bakeLighting(points, i)]),
    flows: tableOf(frames, (point, i) => [stretches[i], Math.hypot(...point.slice(4)), 0, 0]),
    pattern: Object.assign(new THREE.DataTexture(new Uint8Array(ripples.data), ripples.width, ripples.height), {
      ...filtered,
      minFilter: THREE.LinearMipmapLinearFilter,
      wrapS: THREE.RepeatWrapping,
      generateMipmaps: true,
      needsUpdate: true,
    }),
    profile: [back, width, first.length, frames.length],
    sequence: [start, speed, spacing, length],
    deep: new THREE.Color(color),
    glow: new THREE.Color(glow),
    time: 0,
  };
  const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
  return new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: THREE.DoubleSide });
}
