import { mean } from './polygons.mjs';

/** @import { PolygonMesh, Vertex } from './polygons.mjs' */

/**
 * One step of Catmull-Clark subdivision. It smooths the skin weights along with the shape.
 * @param {PolygonMesh} cage
 * @returns {PolygonMesh}
 */
export function subdivide(cage) {
  const centers = cage.map(mean);
  /** For each vertex, its neighbours, and the centres of the polygons beside the edge to each. */
  const edges = new Map(cage.flat().map((vertex) => [vertex, /** @type {Map<Vertex, Vertex[]>} */ (new Map())]));
  const beside = (/** @type {Vertex} */ a, /** @type {Vertex} */ b) => edges.get(a)?.get(b) ?? [];
  cage.forEach((polygon, i) => {
    polygon.forEach((a, corner) => {
      const b = polygon[(corner + 1) % polygon.length];
      const shared = [...beside(a, b), centers[i]];
      edges.get(a)?.set(b, shared);
      edges.get(b)?.set(a, shared);
    });
  });

  /** @type {Map<Vertex | Vertex[], Vertex>} */
  const points = new Map();
  for (const [vertex, spokes] of edges) {
    for (const [other, sides] of spokes) points.set(sides, mean([vertex, other, ...(sides.length > 1 ? sides : [])]));
    const neighbours = [...spokes.keys()];
    const onRim = neighbours.filter((other) => beside(vertex, other).length === 1);
    const [pulls, ownShares] =
      onRim.length > 0 ? [onRim, 6] : [[mean(neighbours), mean([...spokes.values()].flat())], neighbours.length - 2];
    points.set(vertex, mean([...pulls, ...new Array(ownShares).fill(vertex)]));
  }

  const pointOf = (/** @type {Vertex | Vertex[]} */ key) => /** @type {Vertex} */ (points.get(key));
  return cage.flatMap((polygon, i) =>
    polygon.map((vertex, corner) => [
      pointOf(vertex),
      pointOf(beside(vertex, polygon[(corner + 1) % polygon.length])),
      centers[i],
      pointOf(beside(vertex, polygon[(corner || polygon.length) - 1])),
    ]),
  );
}
