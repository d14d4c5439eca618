// The little that is done with vectors outside Jolt. A place is x, y and z, and then a quaternion.

export type Vector = [number, number, number];
export type Numbers = ArrayLike<number>;

export const radiansInDegree = Math.PI / 180;

export const add = (a: Numbers, b: Numbers): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Numbers, b: Numbers): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Numbers, k: number): Vector => [a[0] * k, a[1] * k, a[2] * k];
export const dot = (a: Numbers, b: Numbers): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const lengthOf = (a: Numbers): number => Math.sqrt(dot(a, a));
export const unit = (a: Numbers): Vector => times(a, 1 / lengthOf(a));
export const isZero = (a: Numbers): boolean => a[0] === 0 && a[1] === 0 && a[2] === 0;

export function cross(a: Numbers, b: Numbers): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function perpendicular(a: Numbers): Vector {
  return unit(cross(a, Math.abs(a[0]) < Math.abs(a[1]) ? [1, 0, 0] : [0, 1, 0]));
}

/** By a place's rotation, or with -1 by its inverse. */
export function turn(place: Numbers, vector: Numbers, way = 1): Vector {
  const axis = [place[3] * way, place[4] * way, place[5] * way];
  const twice = times(cross(axis, vector), 2);
  return add(add(vector, times(twice, place[6])), cross(axis, twice));
}

export const fromPlace = (place: Numbers, point: Numbers): Vector => add(place, turn(place, point));
export const intoPlace = (place: Numbers, point: Numbers): Vector => turn(place, subtract(point, place), -1);

/** Matrices are a node's: 16 numbers, column by column. With a `w` of 0 it is a direction that is transformed. */
export function transformMat4(m: Numbers, v: Numbers, w = 1): Vector {
  return [
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2] + m[12] * w,
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2] + m[13] * w,
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2] + m[14] * w,
  ];
}

export function scaleOf(m: number[]): Vector {
  return [lengthOf(m), lengthOf(m.slice(4)), lengthOf(m.slice(8))];
}

/** Null if the matrix flattens space. */
export function inverseOf(m: number[]): number[] | null {
  const [x, y, z, origin] = [m, m.slice(4), m.slice(8), m.slice(12)];
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const determinant = dot(x, rows[0]);
  if (determinant === 0) return null;
  const column = (pick: (row: Vector) => number) => [...rows.map((row) => pick(row) / determinant), 0];
  return [
    ...[0, 1, 2].flatMap((axis) => column((row) => row[axis])), //
    ...column((row) => -dot(row, origin)),
  ];
}
