// The little arithmetic that controls need.

export type Triple = [number, number, number];

export const radiansPerDegree = Math.PI / 180;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The sum of some vectors, each times its weight. */
export function mix(...terms: [Triple, number][]): Triple {
  const along = (axis: number) => terms.reduce((sum, [vector, weight]) => sum + vector[axis] * weight, 0);
  return [along(0), along(1), along(2)];
}

export function unit(vector: Triple): Triple {
  return mix([vector, 1 / (Math.hypot(...vector) || 1)]);
}

/** A node's own right, up and back, in its parent's coordinates. */
export function axesOf({ matrix }: { matrix: number[] }): [Triple, Triple, Triple] {
  const column = (at: number) => unit([matrix[at], matrix[at + 1], matrix[at + 2]]);
  return [column(0), column(4), column(8)];
}
