import { Lines } from 'fwgl';
import { carryPoint, cross, type Matrix, minus, plus, times } from '../../model/vectors.js';
import { normalTransform, vec3At } from '../algebra.js';
import type { MeshData } from './mesh-data.js';

/** Any more would hide the shape. */
const maxLines = 4000;

/** 1 if every vertex gets a line, 2 if every second one does, and so on. */
export function strideFor(vertices: number): number {
  return Math.ceil(vertices / maxLines);
}

/** Whether the shape's vertices are where the surface has them, to within single precision. */
export function isAtRest({ positions: rest }: MeshData, positions: readonly number[]): boolean {
  return (
    rest.length === positions.length &&
    positions.every((value, i) => Math.abs(value - rest[i]) <= Math.abs(value) * 1e-5 + 1e-9)
  );
}

/** For a skin or a morph: the mean of the triangles round each vertex, where they are now. */
export function posedNormals({ indices }: MeshData, positions: readonly number[]): Float32Array {
  const sums = new Float32Array(positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = vec3At(indices, at / 3);
    const [a, b, c] = triangle.map((vertex) => vec3At(positions, vertex));
    const normal = cross(minus(b, a), minus(c, a));
    for (const vertex of triangle) sums.set(plus(vec3At(sums, vertex), normal), vertex * 3);
  }
  return sums;
}

/** Lines in the world, all of one length, which suits the shape's size. */
export function normalLines(positions: readonly number[], normals: ArrayLike<number>, world: Matrix): Lines {
  const count = positions.length / 3;
  const stride = strideFor(count);
  const roots = Array.from({ length: Math.ceil(count / stride) }, (_, i) =>
    carryPoint(world, vec3At(positions, i * stride)),
  );
  const sides = [0, 1, 2].map((axis) => {
    const values = roots.map((root) => root[axis]);
    return Math.max(...values) - Math.min(...values);
  });
  const length = Math.hypot(...sides) * (count > 100 ? 0.06 : 0.12);
  const toWorld = normalTransform(world);
  return new Lines({
    positions: roots.flatMap((root, i) => [
      ...root,
      ...plus(root, times(toWorld(vec3At(normals, i * stride)), length)),
    ]),
    color: '#3df58c',
    width: devicePixelRatio,
    castsShadow: false,
  });
}
