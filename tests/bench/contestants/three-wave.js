import * as THREE from 'three';
import { waterMaterial } from './three-water.js';

/** As an expert would write it: flat arrays, a column's frames mixed once, and normals from the derivatives. */
export async function build(canvas, { cells, sea, eye, step }) {
  const { src, start, speed, spacing, swell, size, length } = sea;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  const geometry = new THREE.PlaneGeometry(1, 1, cells, cells);
  const { position, normal, uv } = geometry.attributes;

  const frames = (await (await fetch(src)).text())
    .split(/frame \d+/)
    .slice(1)
    .map((lines) => lines.trim().split('\n'))
    .map((lines) => lines.map((line) => line.split(' ').map(Number)));
  const last = frames[0].length - 1;
  const [back, width] = [frames[0][0][0], frames[0][last][0] - frames[0][0][0]];
  const offsets = frames.map(
    (points) => new Float64Array(points.flatMap(([z, y], i) => [z - back - (i * width) / last, y])),
  );
  const weights = (t) =>
    [t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1)].map((w) => w / 2);
  const slopes = (t) => [t * (4 - 3 * t) - 1, t * (9 * t - 10), t * (8 - 9 * t) + 1, t * (3 * t - 2)].map((w) => w / 2);

  const xs = Float64Array.from({ length: cells + 1 }, (_, i) => (i / cells - 0.5) * size[0]);
  const zs = xs.map((x) => {
    const even = x + (size[0] - size[1]) / 2;
    return even - Math.min(Math.max((even - back) / 6, 0), width) * 5;
  });
  for (let i = 0; i < uv.count; i++) uv.setXY(i, xs[Math.floor(i / (cells + 1))], zs[i % (cells + 1)]);
  const material = waterMaterial(frames, sea);
  const scene = new THREE.Scene().add(Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false }));
  const [knots, across] = [new Int32Array(zs.length * 4), new Float64Array(zs.length * 8)];
  for (const [j, z] of zs.entries()) {
    const place = ((z - back) / width) * last;
    const before = Math.floor(place);
    for (let k = 0; k < 4; k++) knots[j * 4 + k] = Math.min(Math.max(before + k - 1, 0), last) * 2;
    across.set([...weights(place - before), ...slopes(place - before).map((s) => (s * last) / width)], j * 8);
  }
  const swells = Float64Array.from({ length: (swell.length / 4) * 6 });
  for (let i = 0; i < swell.length / 4; i++) {
    const [height, wavelength, degrees, steepness] = swell.slice(i * 4);
    const [k, angle] = [(2 * Math.PI) / wavelength, (degrees * Math.PI) / 180];
    swells.set([Math.sin(angle), Math.cos(angle), k, Math.sqrt(9.81 * k), height / 2, (height / 2) * steepness], i * 6);
  }

  const [curve, change] = [new Float64Array(last * 2 + 2), new Float64Array(last * 2 + 2)];
  function mixFrames(x, time) {
    const inside = Math.min(((length / 2 - Math.abs(x)) / length) * 6, 1);
    const [strength, growth] = [
      inside * inside * (3 - 2 * inside),
      (-36 * inside * (1 - inside) * Math.sign(x)) / length,
    ];
    const row = start + (speed * time - x) / spacing;
    const [w, s] = [weights(row - Math.floor(row)), slopes(row - Math.floor(row))];
    curve.fill(0);
    change.fill(0);
    for (let k = 0; k < 4; k++) {
      const frame = offsets.at((Math.floor(row) + k - 1) % frames.length);
      const [a, b] = [w[k] * strength, w[k] * growth - (s[k] * strength) / spacing];
      for (let n = 0; n < frame.length; n++) {
        curve[n] += frame[n] * a;
        change[n] += frame[n] * b;
      }
    }
  }
  function deformColumn(i, time, positions, normals) {
    for (let j = 0; j <= cells; j++) {
      let x = xs[i];
      let y = 0;
      let z = zs[j];
      let ux = 1;
      let uy = 0;
      let uz = 0;
      let vx = 0;
      let vy = 0;
      let vz = 1;
      for (let k = 0; k < 4; k++) {
        const n = knots[j * 4 + k];
        const w = across[j * 8 + k];
        const s = across[j * 8 + 4 + k];
        z += curve[n] * w;
        y += curve[n + 1] * w;
        uz += change[n] * w;
        uy += change[n + 1] * w;
        vz += curve[n] * s;
        vy += curve[n + 1] * s;
      }
      const z0 = z;
      const uz0 = uz;
      const vz0 = vz;
      for (let k = 0; k < swells.length; k += 6) {
        const dx = swells[k];
        const dz = swells[k + 1];
        const angle = swells[k + 2] * (dx * xs[i] + dz * z0) - swells[k + 3] * time;
        const sin = Math.sin(angle);
        const cos = Math.cos(angle);
        const u = swells[k + 2] * (dx + dz * uz0);
        const v = swells[k + 2] * dz * vz0;
        const rise = swells[k + 4];
        const sway = swells[k + 5];
        x -= dx * sway * sin;
        y += rise * cos;
        z -= dz * sway * sin;
        ux -= dx * sway * cos * u;
        uy -= rise * sin * u;
        uz -= dz * sway * cos * u;
        vx -= dx * sway * cos * v;
        vy -= rise * sin * v;
        vz -= dz * sway * cos * v;
      }
      const at = (i * (cells + 1) + j) * 3;
      positions[at] = x;
      positions[at + 1] = y;
      positions[at + 2] = z;
      // Its shader makes them of length 1.
      normals[at] = vy * uz - vz * uy;
      normals[at + 1] = vz * ux - vx * uz;
      normals[at + 2] = vx * uy - vy * ux;
    }
  }

  let time = 0;
  for (const each of [position, normal]) each.setUsage(THREE.DynamicDrawUsage);
  const frame = () => {
    time += step;
    material.uniforms.time.value = time;
    for (let i = 0; i <= cells; i++) {
      mixFrames(xs[i], time);
      deformColumn(i, time, position.array, normal.array);
    }
    position.needsUpdate = normal.needsUpdate = true;
    renderer.render(scene, camera);
  };
  const someVertices = () =>
    Array.from({ length: 500 }, (_, n) => {
      const at = (n * 7919) % position.count;
      const way = new THREE.Vector3().fromBufferAttribute(normal, at).normalize();
      const rest = [xs[Math.floor(at / (cells + 1))], zs[at % (cells + 1)]];
      return { time, rest, numbers: [...position.array.subarray(at * 3, at * 3 + 3), ...way] };
    });
  return Object.assign(frame, { someVertices });
}
