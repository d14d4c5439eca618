import * as THREE from 'three';
import { randomFrom } from '../workloads.js';

/** `once` and `twice` are the integrals over a step of the decay by drag, so a step is exact. */
function integrate(p, v, kept, once, twice, gravity) {
  for (let i = 0; i < p.length; i += 3) {
    p[i] += v[i] * once;
    p[i + 1] += v[i + 1] * once + gravity * twice;
    p[i + 2] += v[i + 2] * once;
    v[i] *= kept;
    v[i + 1] = v[i + 1] * kept + gravity * once;
    v[i + 2] *= kept;
  }
}

/** As an expert would write it: one pass over flat arrays, a ring for births, and no culling. */
function fountain(canvas, { count, life, speed, spread, gravity, drag, eye, step }, attribute, object) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(...eye);
  object.frustumCulled = false;
  const scene = new THREE.Scene().add(object);
  const [positions, velocities] = [attribute.setUsage(THREE.DynamicDrawUsage).array, new Float32Array(count * 3)];

  const [kept, leastY] = [Math.exp(-drag * step), Math.cos((spread * Math.PI) / 180)];
  const once = (1 - kept) / drag;
  const random = randomFrom(1);
  let [born, due] = [0, 0];
  function move() {
    integrate(positions, velocities, kept, once, (step - once) / drag, gravity);
    for (due += (count / life) * step; born < due; born++) {
      const i = (born % count) * 3;
      const y = 1 - random() * (1 - leastY);
      const angle = random() * 2 * Math.PI;
      const pace = speed[0] + random() * (speed[1] - speed[0]);
      const flat = Math.sqrt(1 - y * y) * pace;
      const age = ((due - born) * life) / count;
      velocities[i] = Math.cos(angle) * flat;
      velocities[i + 1] = y * pace + gravity * age;
      velocities[i + 2] = Math.sin(angle) * flat;
      for (let k = i; k < i + 3; k++) positions[k] = velocities[k] * age;
    }
  }
  for (let i = 0; i < (life / step) * 2; i++) move();
  return () => {
    move();
    attribute.needsUpdate = true;
    renderer.render(scene, camera);
  };
}

const blended = { transparent: true, depthWrite: false };

export function points(canvas, data) {
  const attribute = new THREE.BufferAttribute(new Float32Array(data.count * 3), 3);
  const geometry = new THREE.BufferGeometry().setAttribute('position', attribute);
  // A point's size is a part of the picture's half height, at a distance of 1.
  const material = new THREE.PointsMaterial({ ...blended, opacity: 0.5, size: data.side / Math.tan(Math.PI / 8) });
  return fountain(canvas, data, attribute, new THREE.Points(geometry, material));
}

/** Billboards, as FWGL's particles are. Unlike points, they could rotate, stretch and be of any size. */
export function quads(canvas, data) {
  const attribute = new THREE.InstancedBufferAttribute(new Float32Array(data.count * 3), 3);
  const square = new THREE.PlaneGeometry(data.side, data.side);
  const geometry = new THREE.InstancedBufferGeometry()
    .setIndex(square.index)
    .setAttribute('position', square.attributes.position)
    .setAttribute('center', attribute);
  geometry.instanceCount = data.count;
  const material = new THREE.ShaderMaterial({
    ...blended,
    vertexShader: `attribute vec3 center;
      void main() { gl_Position = projectionMatrix * (viewMatrix * vec4(center, 1.0) + vec4(position, 0.0)); }`,
    fragmentShader: 'void main() { gl_FragColor = vec4(1.0, 1.0, 1.0, 0.5); }',
  });
  return fountain(canvas, data, attribute, new THREE.Mesh(geometry, material));
}
