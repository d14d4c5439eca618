// The engine does not measure derived nodes, most of which only show something. Cloth and water have a size of their
// own.

import { type Bounds, SceneNode } from 'fwgl';
import { componentsIn } from './component.js';
import type { Owner } from './runtime.js';

/** The engine's box for the subtree is a point at its origin if it has no geometry. */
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
