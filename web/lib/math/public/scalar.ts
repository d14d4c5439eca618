import * as scalar from '../scalar.js';
import { toNumber } from './arguments.js';

/**
 * The nearest number to `value` from `min` to `max`.
 * @public
 */
export function clamp(value: number, min: number, max: number): number {
  return scalar.clamp(toNumber("clamp's value", value), toNumber("clamp's min", min), toNumber("clamp's max", max));
}

/**
 * Linear interpolation: `a` when `t` is 0, and `b` when it is 1. Beyond those it extrapolates.
 * @public
 */
export function lerp(a: number, b: number, t: number): number {
  return scalar.lerp(toNumber("lerp's a", a), toNumber("lerp's b", b), toNumber("lerp's t", t));
}

/**
 * Moves `value` toward `goal` by exponential decay, at the same pace at any frame rate. Call it once a frame.
 * @param rate - How quickly: after `1 / rate` seconds, 63% of the way has been covered.
 * @param seconds - The time since the last frame.
 * @public
 */
export function damp(value: number, goal: number, rate: number, seconds: number): number {
  const share = scalar.dampingShare(toNumber("damp's rate", rate), toNumber("damp's seconds", seconds));
  return scalar.lerp(toNumber("damp's value", value), toNumber("damp's goal", goal), share);
}

/**
 * Degrees as the radians that `Math.sin` takes.
 * @public
 */
export function toRadians(degrees: number): number {
  return scalar.toRadians(toNumber("toRadians's argument", degrees));
}

/**
 * Radians, such as `Math.atan2` gives, as degrees.
 * @public
 */
export function toDegrees(radians: number): number {
  return scalar.toDegrees(toNumber("toDegrees's argument", radians));
}
