/** x, y and z, and sometimes w. */
export type Vector = readonly number[];
/** Sixteen numbers, column by column, as the engine gives them. */
export type Matrix = readonly number[];

export const identity: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const plus = (a: Vector, b: Vector): number[] => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Vector, b: Vector): number[] => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Vector, factor: number): number[] => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function cross(a: Vector, b: Vector): number[] {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Of length 1, unless it has no length at all. */
export function unit(a: Vector): number[] {
  return times(a, 1 / (Math.hypot(a[0], a[1], a[2]) || 1));
}

export function column(matrix: Matrix, index: number): number[] {
  return matrix.slice(index * 4, index * 4 + 3);
}

/** From a list of x, y, z, x, y, z… */
export function tripleAt(list: ArrayLike<number>, index: number): number[] {
  return [list[index * 3], list[index * 3 + 1], list[index * 3 + 2]];
}

export function transform(matrix: Matrix, [x, y, z, w = 1]: Vector): number[] {
  return [0, 1, 2, 3].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row] * w);
}

/** Normals go by the inverse transpose. Cofactors point the same way, and exist even where a scale is 0. */
export function normalTransform(matrix: Matrix): (normal: Vector) => number[] {
  const [a, b, c] = [0, 1, 2].map((index) => column(matrix, index));
  const sign = dot(a, cross(b, c)) < 0 ? -1 : 1;
  const [x, y, z] = [cross(b, c), cross(c, a), cross(a, b)].map((each) => times(each, sign));
  return (normal) => unit(plus(plus(times(x, normal[0]), times(y, normal[1])), times(z, normal[2])));
}
