import type { SceneNode } from 'fwgl';
import * as mat from '../math/mat.js';
import type { Mat4, Numbers, Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';

const transposed = (m: Mat4, v: Numbers) => [0, 1, 2].map((i) => vec.dot(mat.column(m, i), v));

/** Converts between world space and a node's local space, as that is when this is made. */
export class LocalSpace {
  readonly matrix: Mat4;
  readonly #inverse: Mat4;
  /** Whether a scale of zero has left it without an inverse. */
  readonly isSingular: boolean;

  constructor(node: SceneNode) {
    this.matrix = node.worldMatrix;
    const inverse = mat.invert(this.matrix);
    this.isSingular = !inverse?.every(Number.isFinite);
    this.#inverse = inverse ?? mat.identity;
  }

  pointToLocal(point: Numbers): Vec3 {
    return mat.transformDirection(this.#inverse, vec.subtract(point, mat.column(this.matrix, 3)));
  }

  /** The result is not normalised. */
  normalToLocal(normal: Numbers): number[] {
    return transposed(this.matrix, normal);
  }

  normalToWorld(normal: Numbers): Vec3 {
    return vec.normalize(transposed(this.#inverse, normal));
  }
}
