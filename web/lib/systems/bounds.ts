// Adds cloth and water to a subtree's bounds. The engine leaves out derived nodes, as most are only visual aids.

import { type Bounds, SceneNode } from 'fwgl';
import { componentsIn } from './component.js';
import type { Owner } from './runtime.js';

/** For a subtree with no geometry, the given bounds are a point at its origin, which is then discarded. */
export function expandBounds(top: Owner, { min, max }: Bounds): void {
  const origin = top instanceof SceneNode ? top.worldMatrix.slice(12, 15) : [0, 0, 0];
  let isEmpty = origin.every((at, axis) => min[axis] === at && max[axis] === at);
  for (const point of componentsIn(top).flatMap((component) => component._boundingPoints?.() ?? [])) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = isEmpty ? point[axis] : Math.min(min[axis], point[axis]);
      max[axis] = isEmpty ? point[axis] : Math.max(max[axis], point[axis]);
    }
    isEmpty = false;
  }
}
