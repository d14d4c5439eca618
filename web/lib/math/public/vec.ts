import type { PointLike } from 'fwgl';
import { dampingShare, toDegrees } from '../scalar.js';
import * as raw from '../vec.js';
import { toNumber, toVector } from './arguments.js';

/**
 * 3D vectors. Each function takes arrays, or points such as `node.position`, and returns a new array or a number.
 * @public
 */
export const vec = {
  /** a + b. */
  add(a: PointLike, b: PointLike): [number, number, number] {
    return raw.add(toVector("vec.add's a", a), toVector("vec.add's b", b));
  },
  /** a − b, which points from `b` to `a`. */
  subtract(a: PointLike, b: PointLike): [number, number, number] {
    return raw.subtract(toVector("vec.subtract's a", a), toVector("vec.subtract's b", b));
  },
  /** a × k. */
  scale(a: PointLike, k: number): [number, number, number] {
    return raw.scale(toVector("vec.scale's a", a), toNumber("vec.scale's k", k));
  },
  /** a + b × k, such as a position after `k` seconds at the velocity `b`. */
  addScaled(a: PointLike, b: PointLike, k: number): [number, number, number] {
    const name = "vec.addScaled's ";
    return raw.addScaled(toVector(`${name}a`, a), toVector(`${name}b`, b), toNumber(`${name}k`, k));
  },
  /** The dot product. For unit vectors, it is the cosine of the angle between them. */
  dot(a: PointLike, b: PointLike): number {
    return raw.dot(toVector("vec.dot's a", a), toVector("vec.dot's b", b));
  },
  /** The cross product, which is at right angles to both, by the right-hand rule. */
  cross(a: PointLike, b: PointLike): [number, number, number] {
    return raw.cross(toVector("vec.cross's a", a), toVector("vec.cross's b", b));
  },
  /** Its length, or magnitude. */
  length(a: PointLike): number {
    return raw.length(toVector("vec.length's argument", a));
  },
  /** The distance between two points. */
  distance(a: PointLike, b: PointLike): number {
    return raw.distance(toVector("vec.distance's a", a), toVector("vec.distance's b", b));
  },
  /** The unit vector in the same direction. The zero vector stays zero. */
  normalize(a: PointLike): [number, number, number] {
    return raw.normalize(toVector("vec.normalize's argument", a));
  },
  /** Linear interpolation: `a` when `t` is 0, and `b` when it is 1. */
  lerp(a: PointLike, b: PointLike, t: number): [number, number, number] {
    return raw.lerp(toVector("vec.lerp's a", a), toVector("vec.lerp's b", b), toNumber("vec.lerp's t", t));
  },
  /** Moves a point toward a goal, as `damp` moves a number. */
  damp(value: PointLike, goal: PointLike, rate: number, seconds: number): [number, number, number] {
    const share = dampingShare(toNumber("vec.damp's rate", rate), toNumber("vec.damp's seconds", seconds));
    return raw.lerp(toVector("vec.damp's value", value), toVector("vec.damp's goal", goal), share);
  },
  /** The angle between two directions, from 0 to 180 degrees. It is 0 if either is the zero vector. */
  angle(a: PointLike, b: PointLike): number {
    const [u, v] = [toVector("vec.angle's a", a), toVector("vec.angle's b", b)];
    // Unlike an arc cosine, this is precise near 0 and 180 degrees.
    return toDegrees(Math.atan2(raw.length(raw.cross(u, v)), raw.dot(u, v) + 0));
  },
  /** The part of `a` that lies along `onto`. It is zero if `onto` is. */
  project(a: PointLike, onto: PointLike): [number, number, number] {
    const unit = raw.normalize(toVector("vec.project's onto", onto));
    return raw.scale(unit, raw.dot(toVector("vec.project's a", a), unit));
  },
  /** The direction `a` after it bounces off a surface with this normal. */
  reflect(a: PointLike, normal: PointLike): [number, number, number] {
    const [v, unit] = [toVector("vec.reflect's a", a), raw.normalize(toVector("vec.reflect's normal", normal))];
    return raw.addScaled(v, unit, -2 * raw.dot(v, unit));
  },
};
