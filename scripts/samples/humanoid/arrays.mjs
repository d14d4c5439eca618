// From a polygon mesh to the arrays of a glTF primitive.
import { add, cross, normalize, subtract } from './math.mjs';
import { bones } from './skeleton.mjs';

/** @import { PolygonMesh, Weights } from './polygons.mjs' */

/**
 * The four heaviest bones, with weights in bytes that add up to exactly 255.
 * @param {Weights} weights
 */
function influences(weights) {
  const heaviest = Object.entries(weights)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 4);
  const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
  const bytes = [0, 1, 2, 3].map((i) => (i < heaviest.length ? Math.round((heaviest[i][1] / total) * 255) : 0));
  bytes[0] = 255 - bytes[1] - bytes[2] - bytes[3];
  return {
    bytes,
    joints: bytes.map((byte, i) => (byte > 0 ? bones.findIndex(({ name }) => name === heaviest[i][0]) : 0)),
  };
}

/** @param {PolygonMesh} polygonMesh */
export function shapeArrays(polygonMesh) {
  const vertices = [...new Set(polygonMesh.flat())];
  const polygons = polygonMesh.map((polygon) => polygon.map((vertex) => vertices.indexOf(vertex)));
  const normals = vertices.map(() => [0, 0, 0]);
  const indices = polygons.flatMap((corners) => {
    const fan = corners.slice(2).map((corner, i) => [corners[0], corners[i + 1], corner]);
    const area = fan
      .map((triangle) => triangle.map((i) => vertices[i].at))
      .map(([a, b, c]) => cross(subtract(b, a), subtract(c, a)))
      .reduce(add);
    for (const corner of corners) normals[corner] = add(normals[corner], area);
    return fan.flat();
  });
  return {
    indices: Uint16Array.from(indices),
    positions: Float32Array.from(vertices.flatMap(({ at }) => at)),
    normals: Float32Array.from(normals.flatMap(normalize)),
    colors: Uint8Array.from(vertices.flatMap(({ color }) => [...color, 1].map((value) => Math.round(value * 255)))),
  };
}

/** @param {PolygonMesh} polygonMesh */
export function skinArrays(polygonMesh) {
  const all = [...new Set(polygonMesh.flat())].map(({ weights }) => influences(weights));
  return {
    joints: Uint8Array.from(all.flatMap(({ joints }) => joints)),
    weights: Uint8Array.from(all.flatMap(({ bytes }) => bytes)),
  };
}
