import type { PointLike } from 'fwgl';
import { fromRotationTranslationScale, transpose } from 'gl-matrix/esm/mat4.js';
import { FwglError } from '../../errors.js';
import * as raw from '../mat.js';
import { toMatrix, toVector } from './arguments.js';
import { type QuaternionLike, toRotation } from './quat.js';

/**
 * 4 × 4 matrices: 16 numbers in column-major order, as `node.matrix` is.
 * @public
 */
export const mat = {
  /** The matrix that changes nothing. */
  identity(): number[] {
    return [...raw.identity];
  },
  /** Scales, then rotates, then translates, as a node does. */
  compose(position: PointLike, quaternion: QuaternionLike = [0, 0, 0, 1], scale: number | PointLike = 1): number[] {
    return fromRotationTranslationScale(
      [],
      toRotation("mat.compose's quaternion", quaternion),
      toVector("mat.compose's position", position),
      toVector("mat.compose's scale", typeof scale === 'number' ? [scale, scale, scale] : scale),
    ) as number[];
  },
  /** The product a b, which transforms by `b`, and then by `a`. */
  multiply(a: ArrayLike<number>, b: ArrayLike<number>): number[] {
    return raw.multiply(toMatrix("mat.multiply's a", a), toMatrix("mat.multiply's b", b));
  },
  /** The matrix that undoes `m`. It throws if there is none, as with a scale of 0. */
  invert(m: ArrayLike<number>): number[] {
    const inverse = raw.invert(toMatrix("mat.invert's argument", m));
    if (inverse) return inverse;
    throw new FwglError('INVALID_ARGUMENT', 'This matrix has no inverse: it flattens space, as a scale of 0 does.');
  },
  /** Swaps its rows and columns. */
  transpose(m: ArrayLike<number>): number[] {
    return transpose([], toMatrix("mat.transpose's argument", m)) as number[];
  },
  /** Transforms a point. After a projection matrix, the result has been divided by w. */
  transformPoint(m: ArrayLike<number>, point: PointLike): [number, number, number] {
    return raw.transformPoint(toMatrix("mat.transformPoint's m", m), toVector("mat.transformPoint's point", point));
  },
  /** Transforms a direction, which no translation affects. The result is not normalised. */
  transformDirection(m: ArrayLike<number>, direction: PointLike): [number, number, number] {
    const name = "mat.transformDirection's ";
    return raw.transformDirection(toMatrix(`${name}m`, m), toVector(`${name}direction`, direction));
  },
};
