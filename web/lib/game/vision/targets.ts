// The points on a target that line-of-sight tests aim at.
import type { SceneNode } from 'fwgl';
import * as box from '../../math/box.js';
import * as mat from '../../math/mat.js';
import * as vec from '../../math/vec.js';
import { subtreeOf, trianglesOf } from '../../systems/index.js';
import { areEqual } from './occluders.js';

export type Aim = 'feet' | 'middle' | 'any';

/** The fraction of its height by which the points are inset, so that sinking a little does not hide a node. */
const inset = 0.05;

/** An axis-aligned box, relative to the node's origin. */
interface TargetBounds {
  /** The nodes that were measured, and the entries of the world matrix on which the box depends. */
  cacheKey: unknown[];
  middle: number[];
  height: number;
  halfWidth: number;
}

const boundsCache = new WeakMap<SceneNode, TargetBounds>();

/** Uses triangles, since `bounds` would include the node's labels and its own cone. */
function measure(parts: SceneNode[], origin: number[], cacheKey: unknown[]): TargetBounds {
  const { positions, indices } = trianglesOf(parts);
  if (indices.length === 0) return { cacheKey, middle: [0, 0, 0], height: 0, halfWidth: 0 };
  const inWorld = box.fromPoints(positions, indices);
  const [min, max] = [vec.subtract(inWorld.min, origin), vec.subtract(inWorld.max, origin)];
  const [x, y, z] = vec.scale(vec.add(min, max), 0.5);
  const standsOnOrigin = min[0] <= 0 && max[0] >= 0 && min[2] <= 0 && max[2] >= 0;
  return {
    cacheKey,
    middle: standsOnOrigin ? [0, y, 0] : [x, y, z],
    height: max[1] - min[1],
    halfWidth: Math.min(max[0] - min[0], max[2] - min[2]) / 2,
  };
}

/** Three numbers for each point to test. */
export function pointsOf(node: SceneNode, aim: Aim, eye: number[]): number[] {
  const matrix = node.worldMatrix;
  const origin = mat.column(matrix, 3);
  const parts = [...subtreeOf(node)] as SceneNode[];
  let bounds = boundsCache.get(node);
  // Yaw does not affect the bounds of a node that is centred over its origin.
  const turns = bounds && (bounds.middle[0] !== 0 || bounds.middle[2] !== 0);
  const cacheKey = [...parts, ...(turns ? [0, 1, 2, 4, 5, 6, 8, 9, 10] : [1, 5, 9]).map((i) => matrix[i].toFixed(4))];
  if (!bounds || !areEqual(bounds.cacheKey, cacheKey)) {
    bounds = measure(parts, origin, cacheKey);
    boundsCache.set(node, bounds);
  }
  const [x, y, z] = vec.add(bounds.middle, origin);
  const rise = bounds.height * (0.5 - inset);
  if (aim !== 'any') return [x, aim === 'feet' ? y - rise : y, z];
  const aside = (bounds.halfWidth * (1 - 2 * inset)) / (Math.hypot(x - eye[0], z - eye[2]) || 1);
  const [dx, dz] = [(z - eye[2]) * aside, (eye[0] - x) * aside];
  return [x, y, z, x, y + rise, z, x, y - rise, z, x + dx, y, z + dz, x - dx, y, z - dz];
}
