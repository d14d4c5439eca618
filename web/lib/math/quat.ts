// Rotations, as unit quaternions.
import * as quat from 'gl-matrix/esm/quat.js';
import { transformQuat } from 'gl-matrix/esm/vec3.js';
import { toRadians } from './scalar.js';
import type { Numbers, Quat, Vec3 } from './types.js';

/** `axis` is a unit vector. The rotation is anticlockwise as seen from its tip. */
export function fromAxisAngle(axis: Numbers, degrees: number): Quat {
  return quat.setAxisAngle([0, 0, 0, 1], axis, toRadians(degrees)) as Quat;
}

/** Rotates by `q`, and then by `p`. */
export const multiply = (p: Numbers, q: Numbers): Quat => quat.multiply([0, 0, 0, 1], p, q) as Quat;
/** The inverse rotation. */
export const conjugate = (q: Numbers): Quat => [-q[0], -q[1], -q[2], q[3]];
export const rotate = (q: Numbers, v: Numbers): Vec3 => transformQuat([0, 0, 0], v, q) as Vec3;
