// Loads the files of fbx.js, and measures what they became.
import assert from 'node:assert/strict';
import { GraphicObject, loadScene } from 'fwgl';
import { Matrix4, Vector3 } from 'three';

export const bytesOf = (file) => new TextEncoder().encode(file.text());

/** The file must load without warnings. */
export async function open(file, options) {
  const scene = await loadScene(bytesOf(file), options);
  await scene.ready();
  assert.deepEqual(scene.warnings, []);
  return { scene, model: scene.objects[0] };
}

export const nodesIn = (node) => node.objects.flatMap((child) => [child, ...nodesIn(child)]);

/** The posed vertices of the node and its descendants, in world space. */
export function pointsOf(top) {
  return [top, ...nodesIn(top)]
    .filter((node) => node instanceof GraphicObject)
    .flatMap((node) => {
      const [numbers, matrix] = [node.vertexPositions(), new Matrix4().fromArray(node.worldMatrix)];
      return Array.from({ length: numbers.length / 3 }, (_, i) =>
        new Vector3().fromArray(numbers, i * 3).applyMatrix4(matrix),
      );
    });
}

/** The furthest that a point of either list is from its nearest in the other, or Infinity if that is beyond `reach`. */
export function gapBetween(a, b, reach) {
  const cellOf = (point, by = [0, 0, 0]) =>
    point
      .toArray()
      .map((each, i) => Math.floor(each / reach) + by[i])
      .join();
  const around = Array.from({ length: 27 }, (_, i) => [
    (i % 3) - 1,
    (Math.floor(i / 3) % 3) - 1,
    Math.floor(i / 9) - 1,
  ]);
  const furthest = (from, to) => {
    const cells = new Map();
    for (const point of to) cells.set(cellOf(point), [...(cells.get(cellOf(point)) ?? []), point]);
    const nearestIn = (point, steps) =>
      Math.min(...steps.flatMap((by) => cells.get(cellOf(point, by)) ?? []).map((other) => other.distanceTo(point)));
    const nearest = (point) => {
      const inOwnCell = nearestIn(point, [undefined]);
      return inOwnCell < reach / 100 ? inOwnCell : nearestIn(point, around);
    };
    return from.reduce((most, point) => Math.max(most, nearest(point)), 0);
  };
  return Math.max(furthest(a, b), furthest(b, a));
}

export function assertPoints(node, expected, tolerance = 1e-4) {
  const found = pointsOf(node);
  const wanted = expected.map((point) => new Vector3(...point));
  assert.ok(gapBetween(found, wanted, tolerance) <= tolerance, `${JSON.stringify(found.map((each) => [...each]))}`);
}

/** Shows a clip's pose at this time. */
export const pose = (model, clip, time) => model.play(clip, { time, paused: true, loop: false });
