// Vectors and quaternions as plain arrays that are never changed. Angles are degrees.
import { quat, vec3 } from 'gl-matrix';

export const radians = (/** @type {number} */ degrees) => (degrees * Math.PI) / 180;

/** @type {(a: number[], b: number[]) => number[]} */
export const add = (a, b) => a.map((value, i) => value + b[i]);

/** @type {(a: number[], b: number[]) => number[]} */
export const subtract = (a, b) => a.map((value, i) => value - b[i]);

/** @type {(a: number[], factor: number) => number[]} */
export const scale = (a, factor) => a.map((value) => value * factor);

/** @type {(a: number[]) => number[]} */
export const normalize = (a) => scale(a, 1 / Math.hypot(...a));

/** @type {(a: number[], b: number[]) => number[]} */
export const cross = (a, b) => [...vec3.cross([0, 0, 0], a, b)];

/** @type {(point: number[], rotation: number[]) => number[]} */
export const rotate = (point, rotation) => [...vec3.transformQuat([0, 0, 0], point, rotation)];

export const identity = [0, 0, 0, 1];

/** @type {(axis: number[]) => (degrees: number) => number[]} */
const about = (axis) => (degrees) => [...quat.setAxisAngle([...identity], axis, radians(degrees))];
export const aboutX = about([1, 0, 0]);
export const aboutY = about([0, 1, 0]);
export const aboutZ = about([0, 0, 1]);

/**
 * The product, which applies the last rotation first.
 * @param {...number[]} rotations
 */
export const multiply = (...rotations) => rotations.reduce((a, b) => [...quat.multiply([...identity], a, b)]);

/** @type {(rotation: number[]) => number[]} */
export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];

/** @type {(x: number[], y: number[]) => number[]} */
export const fromAxes = (x, y) => [...quat.fromMat3([...identity], [...x, ...y, ...cross(x, y)])];

/**
 * A smooth curve through [time, value] keys that never overshoots them, so that a planted foot stays put.
 * @param {number[][]} keys
 * @returns {(time: number) => number}
 */
export function monotoneCubic(keys) {
  const slopes = keys.map(([time, value], i) => {
    if (i === 0 || i === keys.length - 1) return 0;
    const before = (value - keys[i - 1][1]) / (time - keys[i - 1][0]);
    const after = (keys[i + 1][1] - value) / (keys[i + 1][0] - time);
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (time) => {
    const next = keys.findIndex(([each]) => each > time);
    if (next <= 0) return keys[next === 0 ? 0 : keys.length - 1][1];
    const [[start, from], [end, to]] = [keys[next - 1], keys[next]];
    const span = end - start;
    return hermite(from, slopes[next - 1] * span, to, slopes[next] * span, (time - start) / span);
  };
}

/** @type {(from: number, fromSlope: number, to: number, toSlope: number, u: number) => number} */
export const hermite = (from, fromSlope, to, toSlope, u) =>
  from + (to - from) * u * u * (3 - 2 * u) + u * (1 - u) * (fromSlope * (1 - u) - toSlope * u);
