// Arithmetic on plain arrays. Matrices are 16 numbers, column by column, as the engine gives them.
export type Vector = readonly number[];
export type Matrix = readonly number[];

export const worldAxes: Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const identity: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const radiansPerDegree = Math.PI / 180;

/** `a` plus `factor` times `b`. */
export const plus = (a: Vector, b: Vector, factor = 1): number[] => a.map((value, i) => value + b[i] * factor);
export const minus = (a: Vector, b: Vector): number[] => plus(a, b, -1);
export const times = (a: Vector, factor: number): number[] => a.map((value) => value * factor);
export const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const lengthOf = (a: Vector): number => Math.hypot(...a);
export const unit = (a: Vector): number[] => times(a, 1 / (lengthOf(a) || 1));

export function cross([ax, ay, az]: Vector, [bx, by, bz]: Vector): number[] {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function columnOf(matrix: Matrix, index: number): number[] {
  return matrix.slice(index * 4, index * 4 + 3);
}

export function carryDirection(matrix: Matrix, [x, y, z]: Vector): number[] {
  return [0, 1, 2].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z);
}

export function carryPoint(matrix: Matrix, point: Vector): number[] {
  return plus(carryDirection(matrix, point), columnOf(matrix, 3));
}

/** The direction that `carryDirection` turns into this one. It is not finite if the matrix flattens space. */
export function carryBack(matrix: Matrix, direction: Vector): number[] {
  const [x, y, z] = [0, 1, 2].map((index) => columnOf(matrix, index));
  const determinant = dot(x, cross(y, z));
  return [cross(y, z), cross(z, x), cross(x, y)].map((row) => dot(row, direction) / determinant);
}

/** Of a turn about an axis of length 1, anticlockwise as seen from its tip. */
export function quaternionAbout(axis: Vector, degrees: number): number[] {
  const half = (degrees * radiansPerDegree) / 2;
  return [...times(axis, Math.sin(half)), Math.cos(half)];
}

export function turned(quaternion: Vector, vector: Vector): number[] {
  const axis = quaternion.slice(0, 3);
  const twice = times(cross(axis, vector), 2);
  return plus(plus(vector, twice, quaternion[3]), cross(axis, twice));
}

/** The turn `first`, and then `second`. */
export function inTurn(first: Vector, second: Vector): number[] {
  const [a, b] = [second.slice(0, 3), first.slice(0, 3)];
  return [...plus(plus(cross(a, b), a, first[3]), b, second[3]), first[3] * second[3] - dot(a, b)];
}

/** The nearest multiple of `step`, free of digits such as those of 0.30000000000000004, and never minus zero. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

export function powerOfTenBelow(value: number): number {
  return Number(`1e${Math.floor(Math.log10(value))}`);
}
