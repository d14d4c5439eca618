// 4 × 4 matrices.
import * as mat4 from 'gl-matrix/esm/mat4.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import * as vec4 from 'gl-matrix/esm/vec4.js';
import type { Mat4, Numbers, Vec3, Vec4 } from './types.js';

export const identity: Mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Transforms by `b`, and then by `a`. */
export const multiply = (a: Numbers, b: Numbers): number[] => mat4.multiply([], a, b) as number[];
/** Null if the matrix is singular, as it is with a scale of 0. */
export const invert = (m: Numbers): number[] | null => mat4.invert([], m) as number[] | null;
/** Columns 0 to 2 are the x, y and z axes, and column 3 is the translation. */
export const column = (m: Numbers, index: number): Vec3 => [m[index * 4], m[index * 4 + 1], m[index * 4 + 2]];
/** The length of each axis, so never negative. */
export const getScale = (m: Numbers): Vec3 => mat4.getScaling([0, 0, 0], m) as Vec3;
/** Divides by w, if the matrix is a projection. */
export const transformPoint = (m: Numbers, p: Numbers): Vec3 => vec3.transformMat4([0, 0, 0], p, m) as Vec3;
/** In homogeneous coordinates, without dividing by w. */
export const transformVec4 = (m: Numbers, v: Numbers): Vec4 => vec4.transformMat4([0, 0, 0, 0], v, m) as Vec4;

/** Ignores the translation, and does not normalise the result. */
export function transformDirection(m: Numbers, v: Numbers): Vec3 {
  return [
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2],
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2],
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2],
  ];
}
