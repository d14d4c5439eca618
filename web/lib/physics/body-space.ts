// Between world space and body space. A body's transform is 7 numbers, its position and its quaternion, with no scale.
import * as quat from '../math/quat.js';
import type { Numbers, Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';

const rotationOf = (transform: Numbers) => [transform[3], transform[4], transform[5], transform[6]];

export const directionToWorld = (transform: Numbers, v: Numbers): Vec3 => quat.rotate(rotationOf(transform), v);
export const pointToWorld = (transform: Numbers, p: Numbers): Vec3 =>
  vec.add(transform, directionToWorld(transform, p));

export function directionToBody(transform: Numbers, v: Numbers): Vec3 {
  return quat.rotate(quat.conjugate(rotationOf(transform)), v);
}

export function pointToBody(transform: Numbers, p: Numbers): Vec3 {
  return directionToBody(transform, vec.subtract(p, transform));
}
