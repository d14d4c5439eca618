import { columnOf, cross, dot, type Matrix, plus, times, unit, type Vector } from '../model/vectors.js';

/** From a list of x, y, z, x, y, z… */
export function vec3At(list: ArrayLike<number>, index: number): number[] {
  return [list[index * 3], list[index * 3 + 1], list[index * 3 + 2]];
}

/** Gives w too, which a projection changes. */
export function transform(matrix: Matrix, [x, y, z, w = 1]: Vector): number[] {
  return [0, 1, 2, 3].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row] * w);
}

/** Normals go by the inverse transpose. Cofactors point the same way, and exist even where a scale is 0. */
export function normalTransform(matrix: Matrix): (normal: Vector) => number[] {
  const [a, b, c] = [0, 1, 2].map((index) => columnOf(matrix, index));
  const sign = dot(a, cross(b, c)) < 0 ? -1 : 1;
  const [x, y, z] = [cross(b, c), cross(c, a), cross(a, b)].map((each) => times(each, sign));
  return (normal) => unit(plus(plus(times(x, normal[0]), times(y, normal[1])), times(z, normal[2])));
}
