import type { Geometry } from 'fwgl';
import * as box from '../../../lib/math/box.js';
import * as mat from '../../../lib/math/mat.js';
import type { Mat4 } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import { vec3At } from '../shape.js';

/** Any more would hide the shape. */
const maxLines = 4000;

/** 1 if every vertex gets a line, 2 if every second one does, and so on. */
export function strideFor(vertices: number): number {
  return Math.ceil(vertices / maxLines);
}

/** Whether the vertices are at their rest positions, to within single precision. */
export function isAtRest({ positions: rest }: Geometry, positions: readonly number[]): boolean {
  return (
    rest.length === positions.length &&
    positions.every((value, i) => Math.abs(value - rest[i]) <= Math.abs(value) * 1e-5 + 1e-9)
  );
}

/** For a skinned or morphed mesh: the area-weighted sum of the face normals around each vertex. */
export function posedNormals({ indices }: Geometry, positions: readonly number[]): Float32Array {
  const sums = new Float32Array(positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = vec3At(indices, at / 3);
    const [a, b, c] = triangle.map((vertex) => vec3At(positions, vertex));
    const normal = vec.cross(vec.subtract(b, a), vec.subtract(c, a));
    for (const vertex of triangle) sums.set(vec.add(vec3At(sums, vertex), normal), vertex * 3);
  }
  return sums;
}

/** The cofactor matrix: it turns normals as the inverse transpose does, and exists even where a scale is 0. */
function normalMatrixOf(matrix: Mat4): Mat4 {
  const [a, b, c] = [0, 1, 2].map((index) => mat.column(matrix, index));
  const sign = vec.dot(a, vec.cross(b, c)) < 0 ? -1 : 1;
  return [vec.cross(b, c), vec.cross(c, a), vec.cross(a, b)].flatMap((column) => [...vec.scale(column, sign), 0]);
}

/** The ends of lines in the world, all of one length, which suits the shape's size. */
export function normalLines(positions: readonly number[], normals: ArrayLike<number>, world: Mat4): number[] {
  const count = positions.length / 3;
  if (count === 0) return [];
  const stride = strideFor(count);
  const roots = Array.from({ length: Math.ceil(count / stride) }, (_, i) =>
    mat.transformPoint(world, vec3At(positions, i * stride)),
  );
  const { min, max } = box.fromPoints(roots.flat());
  const length = vec.distance(min, max) * (count > 100 ? 0.06 : 0.12);
  const normalMatrix = normalMatrixOf(world);
  const normalAt = (i: number) => vec.normalize(mat.transformDirection(normalMatrix, vec3At(normals, i * stride)));
  return roots.flatMap((root, i) => [...root, ...vec.addScaled(root, normalAt(i), length)]);
}
