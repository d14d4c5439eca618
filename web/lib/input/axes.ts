import * as mat from '../math/mat.js';
import type { Mat4, Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';

/** A node's right, up and back, as unit vectors in its parent's space. */
export function axesOf({ matrix }: { matrix: Mat4 }): [Vec3, Vec3, Vec3] {
  const axis = (index: number) => vec.normalize(mat.column(matrix, index));
  return [axis(0), axis(1), axis(2)];
}
