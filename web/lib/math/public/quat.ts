import type { PointLike } from 'fwgl';
import * as glQuat from 'gl-matrix/esm/quat.js';
import { wrongValue } from '../../errors.js';
import * as raw from '../quat.js';
import { toDegrees } from '../scalar.js';
import type { Quat, Vec3 } from '../types.js';
import * as vec from '../vec.js';
import { toNumber, toQuaternion, toVector } from './arguments.js';

/**
 * A rotation: `[x, y, z, w]`, as `node.quaternion` is, or anything with those four fields.
 * @public
 */
export type QuaternionLike =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

function toDirection(name: string, value: unknown): Vec3 {
  const direction = toVector(name, value);
  if (vec.isZero(direction)) throw wrongValue(name, 'a direction', direction);
  return vec.normalize(direction);
}

export function toRotation(name: string, value: unknown): Quat {
  const q = toQuaternion(name, value);
  if (glQuat.length(q) === 0) throw wrongValue(name, 'a rotation, such as [0, 0, 0, 1] for none', q);
  return glQuat.normalize(q, q) as Quat;
}

/**
 * Rotations, as unit quaternions: `[x, y, z, w]`. `[0, 0, 0, 1]` is no rotation.
 * @public
 */
export const quat = {
  /** A turn about an axis of any length, anticlockwise as seen from its tip. */
  fromAxisAngle(axis: PointLike, degrees: number): [number, number, number, number] {
    const name = "quat.fromAxisAngle's ";
    return raw.fromAxisAngle(toDirection(`${name}axis`, axis), toNumber(`${name}angle`, degrees));
  },
  /** From Euler angles in degrees, about x, then y, then z, as `node.rotation` has them. */
  fromEuler(degrees: PointLike): [number, number, number, number] {
    const [x, y, z] = toVector("quat.fromEuler's argument", degrees).map((a, i) => raw.fromAxisAngle(vec.axes[i], a));
    return raw.multiply(z, raw.multiply(y, x));
  },
  /** The shortest turn that takes one direction to another. */
  between(from: PointLike, to: PointLike): [number, number, number, number] {
    const [a, b] = [toDirection("quat.between's from", from), toDirection("quat.between's to", to)];
    const axis = vec.cross(a, b);
    const sine = vec.length(axis);
    const degrees = toDegrees(Math.atan2(sine, vec.dot(a, b)));
    return raw.fromAxisAngle(sine > 1e-12 ? vec.normalize(axis) : vec.perpendicular(a), degrees);
  },
  /** The rotation by `q`, and then by `p`. */
  multiply(p: QuaternionLike, q: QuaternionLike): [number, number, number, number] {
    return raw.multiply(toQuaternion("quat.multiply's p", p), toQuaternion("quat.multiply's q", q));
  },
  /** The rotation that undoes `q`. */
  invert(q: QuaternionLike): [number, number, number, number] {
    return raw.conjugate(toRotation("quat.invert's argument", q));
  },
  /** Spherical linear interpolation: turns from `p` to `q` the short way, at a steady pace as `t` goes from 0 to 1. */
  slerp(p: QuaternionLike, q: QuaternionLike, t: number): [number, number, number, number] {
    const from = toRotation("quat.slerp's p", p);
    glQuat.slerp(from, from, toRotation("quat.slerp's q", q), toNumber("quat.slerp's t", t));
    return glQuat.normalize(from, from) as Quat;
  },
  /** The vector `v`, turned by `q`. */
  rotate(q: QuaternionLike, v: PointLike): [number, number, number] {
    return raw.rotate(toRotation("quat.rotate's q", q), toVector("quat.rotate's v", v));
  },
};
