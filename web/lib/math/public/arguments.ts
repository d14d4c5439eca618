// The library's own maths trusts its arguments. What programs call checks them first, so a slip is an error and not NaN.
import { wrongValue } from '../../errors.js';
import type { Numbers, Quat, Vec3 } from '../types.js';

type Fields = Record<string | number, unknown>;

/** The first `count` members of an array, or its x, y, z and w. */
function read(value: unknown, count: number): number[] | null {
  if (typeof value !== 'object' || value === null) return null;
  const { length, x, y, z, w } = value as Fields;
  const numbers = length === undefined ? [x, y, z, w].slice(0, count) : Array.from(value as ArrayLike<unknown>);
  return numbers.length === count && numbers.every(isNumber) ? numbers : null;
}

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value);

export function toNumber(name: string, value: unknown): number {
  if (isNumber(value)) return value;
  throw wrongValue(name, 'a number', value);
}

export function toVector(name: string, value: unknown): Vec3 {
  const { length, x, y, z, w = 1 } = (value ?? {}) as Fields;
  if (length === undefined && isNumber(x) && isNumber(y) && isNumber(z) && isNumber(w))
    return w === 0 ? [x, y, z] : [x / w, y / w, z / w];
  if (length === 3 || length === 4) {
    const { 0: a, 1: b, 2: c, 3: d = 1 } = value as Fields;
    if (isNumber(a) && isNumber(b) && isNumber(c) && isNumber(d)) return d === 0 ? [a, b, c] : [a / d, b / d, c / d];
  }
  throw wrongValue(name, 'three numbers, such as [1, 2, 3] or node.position', value);
}

export function toQuaternion(name: string, value: unknown): Quat {
  // A node's rotation is a Point4D of Euler angles, which has a w too.
  const numbers = value instanceof Object && 'getX' in value ? null : read(value, 4);
  if (numbers) return numbers as Quat;
  throw wrongValue(name, 'a quaternion, [x, y, z, w], such as node.quaternion', value);
}

export function toMatrix(name: string, value: unknown): Numbers {
  const numbers = read(value, 16);
  if (numbers) return numbers;
  throw wrongValue(name, '16 numbers, such as node.matrix', value);
}
