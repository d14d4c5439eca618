// 3D vectors.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Numbers, Vec3, Vector } from './types.js';

/** The unit vectors along x, y and z. */
export const axes: readonly Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const add = (a: Numbers, b: Numbers): Vec3 => vec3.add([0, 0, 0], a, b) as Vec3;
export const subtract = (a: Numbers, b: Numbers): Vec3 => vec3.subtract([0, 0, 0], a, b) as Vec3;
export const scale = (a: Numbers, k: number): Vec3 => vec3.scale([0, 0, 0], a, k) as Vec3;
/** a + b × k. */
export const addScaled = (a: Numbers, b: Numbers, k: number): Vec3 => vec3.scaleAndAdd([0, 0, 0], a, b, k) as Vec3;
export const lerp = (a: Numbers, b: Numbers, t: number): Vec3 => vec3.lerp([0, 0, 0], a, b, t) as Vec3;
export const cross = (a: Numbers, b: Numbers): Vec3 => vec3.cross([0, 0, 0], a, b) as Vec3;
/** The zero vector stays zero. */
export const normalize = (a: Numbers): Vec3 => vec3.normalize([0, 0, 0], a) as Vec3;
export const dot = (a: Numbers, b: Numbers): number => vec3.dot(a, b);
export const length = (a: Numbers): number => vec3.length(a);
export const distance = (a: Numbers, b: Numbers): number => vec3.distance(a, b);
export const isZero = (a: Numbers): boolean => a[0] === 0 && a[1] === 0 && a[2] === 0;

/** Some unit vector at right angles to `a`. */
export function perpendicular(a: Numbers): Vec3 {
  return normalize(cross(a, Math.abs(a[0]) < Math.abs(a[1]) ? [1, 0, 0] : [0, 1, 0]));
}
