// Measures of a mesh's lists, worked out without the engine.

const at = (list, i) => [list[i * 3], list[i * 3 + 1], list[i * 3 + 2]];
const minus = (a, b) => a.map((value, k) => value - b[k]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

export const triples = (list) => Array.from({ length: list.length / 3 }, (_, i) => at(list, i));

/** By the divergence theorem. It is negative for a solid that is inside out. */
export function volumeOf({ positions, indices }) {
  return triples(indices).reduce((sum, corners) => {
    const [a, b, c] = corners.map((i) => at(positions, i));
    return sum + dot(a, cross(b, c)) / 6;
  }, 0);
}

/** Whether each edge has a twin that runs the other way, between the same two places. */
export function isWatertight({ positions, indices }) {
  const place = (i) => String(at(positions, i).map((value) => Math.round(value * 1e4 + 0.137)));
  const open = new Map();
  for (const corners of triples(indices)) {
    for (const [k, corner] of corners.entries()) {
      const [from, to] = [place(corner), place(corners[(k + 1) % 3])];
      const key = from < to ? `${from} ${to}` : `${to} ${from}`;
      if (from !== to) open.set(key, (open.get(key) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return open.size > 0 && [...open.values()].every((count) => count === 0);
}

/** The largest angle in degrees between a triangle's own normal and that of one of its corners. */
export function worstNormalOf({ positions, indices, normals }) {
  return triples(indices).reduce((worst, corners) => {
    const [a, b, c] = corners.map((i) => at(positions, i));
    const area = cross(minus(b, a), minus(c, a));
    const cosine = Math.min(...corners.map((i) => dot(area, at(normals, i)) / Math.hypot(...area)), 1);
    return Math.max(worst, (Math.acos(cosine) * 180) / Math.PI);
  }, 0);
}

/** The area of a regular polygon whose corners are on a circle. */
export const polygonArea = (sides, radius) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);

/** `count` points around a circle, anticlockwise. */
export const circle = (count, radius, [x, y] = [0, 0]) =>
  Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).map((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);
