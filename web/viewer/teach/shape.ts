import { Frustum, GraphicObject, Grid, Label, Lines, Points, type SceneNode, Sprite } from 'fwgl';
import type { LiveScene } from '../model/live-scene.js';

/** Sprites and labels are left out: they are billboards, whose corners depend on the camera. */
export function hasVertices(node: SceneNode | undefined): node is GraphicObject {
  return node instanceof GraphicObject && !node.disposed && !(node instanceof Sprite || node instanceof Label);
}

export function hasNormals(node: SceneNode | undefined): node is GraphicObject {
  return hasVertices(node) && ![Lines, Points, Grid, Frustum].some((unlit) => node instanceof unlit);
}

/** From a flat list of x, y, z, x, y, z… */
export function vec3At(list: ArrayLike<number>, index: number): number[] {
  return [list[index * 3], list[index * 3 + 1], list[index * 3 + 2]];
}

/** Above this many numbers, reading them again for each move of the camera is too slow. */
const manyNumbers = 60_000;
const latest = new WeakMap<
  LiveScene,
  { shape: GraphicObject; revision: number; stateKey: string; positions: number[] }
>();

/** The shape's vertices as they are now. While they stay the same, so does the array. */
export function positionsOf(live: LiveScene, shape: GraphicObject): readonly number[] {
  const known = latest.get(live);
  const before = known?.shape === shape ? known : undefined;
  const revision = live.revision.peek();
  if (before?.revision === revision) return before.positions;

  const stateKey = JSON.stringify([live.scene.time, shape.bounds(), shape.morphs]);
  const isLargeAndStill = before && before.positions.length > manyNumbers && before.stateKey === stateKey;
  const now = isLargeAndStill ? before.positions : shape.vertexPositions();
  const isSame = before?.positions.length === now.length && now.every((value, i) => value === before.positions[i]);
  const positions = isSame ? before.positions : now;
  latest.set(live, { shape, revision, stateKey, positions });
  return positions;
}
