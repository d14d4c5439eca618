// An FBX file with the proportions of a Mixamo character and its dance.
import { deflateSync } from 'node:zlib';
import { Fbx } from '../support/fbx.js';

const boneCount = 60;
const around = 100;

/** A skinned tube of 50,000 triangles, and 18 seconds of keys at 30 a second. `scale` shortens both. */
export function fbxCharacter(scale) {
  const rings = Math.ceil(250 * scale) + 1;
  const points = Array.from({ length: rings * around }, (_, i) => {
    const [angle, way] = [((i % around) / around) * 2 * Math.PI, Math.floor(i / around) / (rings - 1)];
    const radius = 2 + Math.sin(way * 40 + angle * 3) / 5;
    const position = [radius * Math.sin(angle), way * (boneCount - 1), radius * Math.cos(angle)];
    return { position, normal: [Math.sin(angle), 0, Math.cos(angle)], uv: [angle / 7, way] };
  });
  const faces = Array.from({ length: (rings - 1) * around }, (_, i) => {
    const next = i + 1 - (i % around === around - 1 ? around : 0);
    return [i, next, next + around, i + around];
  });
  const byCorner = (key) => faces.flat().flatMap((point) => points[point][key]);
  const file = new Fbx();
  const positions = points.flatMap(({ position }) => position);
  const shape = file.geometry({ positions, faces, normals: byCorner('normal'), uvs: { map1: byCorner('uv') } });
  file.node('body', {}, { parts: [shape, file.material('skin', { DiffuseColor: [0.1, 0.4, 0.5] })] });

  const clusters = [];
  for (let i = 0; i < boneCount; i++) {
    const rest = { 'Lcl Translation': [0, Math.min(i, 1), 0], PreRotation: [0, 0.01, 0] };
    const bone = file.node(`bone${i}`, rest, { type: 'LimbNode', parent: clusters.at(-1)?.bone });
    const weights = points.map(({ position }, point) => [point, 1 - Math.abs(position[1] - i)]);
    clusters.push({ bone, at: [0, i, 0], weights: Object.fromEntries(weights.filter(([, weight]) => weight > 0)) });
  }
  file.skin(shape, clusters);
  const times = Array.from({ length: Math.ceil(540 * scale) + 1 }, (_, frame) => frame / 30);
  const angles = (i) => times.map((time) => [1, 2, 3].map((rate) => 5 * Math.sin(time * rate + i)));
  file.take(
    'dance',
    clusters.map(({ bone }, i) => [bone, 'Lcl Rotation', times, angles(i)]),
  );
  return Buffer.from(file.binary(deflateSync));
}
