// Polygon meshes. Polygons that hold the same vertex object are shaded smoothly across it.
import { add, identity, rotate } from './math.mjs';

/**
 * @typedef {Record<string, number>} Weights
 * @typedef {{ at: number[], color: number[], weights: Weights }} Vertex
 * @typedef {Vertex[][]} PolygonMesh
 */

/**
 * A point of an outline about Y, which starts at +Z and turns towards +X.
 * @param {number} turns
 * @param {number[]} size Half the width, and the z of the front and of the back.
 * @param {number} roundness 1 is an ellipse, and 0 a rectangle.
 */
export function outlineAt(turns, [halfWidth, front, back], roundness = 1) {
  const [x, z] = [Math.sin, Math.cos].map((wave) => squared(wave(turns * 2 * Math.PI), roundness));
  return [x * halfWidth, (front + back + z * (front - back)) / 2];
}

/** @type {(value: number, roundness: number) => number} */
const squared = (value, roundness) => (Math.abs(value) < 1e-9 ? 0 : Math.sign(value) * Math.abs(value) ** roundness);

/** @type {<T>(count: number, make: (turns: number, index: number) => T) => T[]} */
export const around = (count, make) => Array.from({ length: count }, (_, i) => make(i / count, i));

/**
 * Joins rings, which go upwards. A ring of one vertex closes an end.
 * @param {Vertex[][]} rings
 * @returns {PolygonMesh}
 */
export function loft(rings) {
  return rings.slice(1).flatMap((upper, row) => {
    const lower = rings[row];
    const corner = (/** @type {Vertex[]} */ ring, /** @type {number} */ i) => ring[i % ring.length];
    return around(Math.max(lower.length, upper.length), (_, i) => [
      ...new Set([corner(lower, i), corner(lower, i + 1), corner(upper, i + 1), corner(upper, i)]),
    ]);
  });
}

/**
 * A tube about Y, from rows of [y, half the width, front, back]. A row of no width closes it.
 * @param {number[][]} rows
 * @param {{ sides: number, color: number[], weights: Weights | ((y: number) => Weights), roundness?: number }} options
 */
export function tube(rows, { sides, color, weights, roundness }) {
  return loft(
    rows.map(([y, ...size]) =>
      around(size[0] > 0 ? sides : 1, (turns) => {
        const [x, z] = outlineAt(turns, size, roundness);
        return { at: [x, y, z], color, weights: typeof weights === 'function' ? weights(y) : weights };
      }),
    ),
  );
}

/**
 * Weights that pass from one bone to the next with height.
 * @type {(lower: string, from: number, upper: string, to: number) => (y: number) => Weights}
 */
export const blendWeights = (lower, from, upper, to) => (y) => {
  const share = Math.min(Math.max((y - from) / (to - from), 0), 1);
  return { [lower]: 1 - share, [upper]: share };
};

/**
 * An ellipsoid, or with less roundness a pillow.
 * @param {number[]} center
 * @param {number[]} radii
 * @param {{ color: number[], weights: Weights, sides?: number, bands?: number, roundness?: number, rotation?: number[] }} options
 */
export function blob(center, [x, y, z], { sides = 6, bands = 4, roundness = 1, rotation = identity, ...options }) {
  const rows = Array.from({ length: bands + 1 }, (_, band) => {
    const [girth, height] = [Math.sin, Math.cos].map((wave) => squared(wave((band / bands) * Math.PI), roundness));
    return [-height * y, girth * x, girth * z, -girth * z];
  });
  return moved(tube(rows, { sides, roundness, ...options }), (at) => add(center, rotate(at, rotation)));
}

/** @type {(polygonMesh: PolygonMesh, change: (vertex: Vertex) => Vertex) => PolygonMesh} */
function changed(polygonMesh, change) {
  const copies = new Map(polygonMesh.flat().map((vertex) => [vertex, change(vertex)]));
  return polygonMesh.map((polygon) => polygon.map((vertex) => copies.get(vertex) ?? vertex));
}

/** @type {(polygonMesh: PolygonMesh, move: (at: number[]) => number[]) => PolygonMesh} */
export const moved = (polygonMesh, move) => changed(polygonMesh, (vertex) => ({ ...vertex, at: move(vertex.at) }));

/** @type {(polygonMesh: PolygonMesh) => PolygonMesh} */
export const flipped = (polygonMesh) => polygonMesh.map((polygon) => polygon.toReversed());

/** @type {(vertex: Vertex) => Vertex} */
export const mirrored = ({ at: [x, y, z], color, weights }) => ({
  at: [-x, y, z],
  color,
  weights: Object.fromEntries(Object.entries(weights).map(([bone, weight]) => [bone.replace('left', 'right'), weight])),
});

/** @type {(left: PolygonMesh) => PolygonMesh} */
export const bothSides = (left) => [...left, ...flipped(changed(left, mirrored))];

/**
 * Makes one whole of a left half, joined at the vertices that have an x of 0.
 * @param {PolygonMesh} left
 */
export function joinedToMirror(left) {
  const joined = changed(left, (vertex) => (vertex.at[0] === 0 ? mean([vertex, mirrored(vertex)]) : vertex));
  return [...joined, ...flipped(changed(joined, (vertex) => (vertex.at[0] === 0 ? vertex : mirrored(vertex))))];
}

/**
 * @param {Vertex[]} vertices
 * @returns {Vertex}
 */
export function mean(vertices) {
  const average = (/** @type {(vertex: Vertex) => number} */ read) =>
    vertices.reduce((sum, vertex) => sum + read(vertex), 0) / vertices.length;
  const bones = [...new Set(vertices.flatMap(({ weights }) => Object.keys(weights)))];
  return {
    at: [0, 1, 2].map((i) => average(({ at }) => at[i])),
    color: [0, 1, 2].map((i) => average(({ color }) => color[i])),
    weights: Object.fromEntries(bones.map((bone) => [bone, average(({ weights }) => weights[bone] ?? 0)])),
  };
}
