// The engine does not measure derived nodes, most of which only show something. Cloth and water have a size of their own.
import { type Bounds, SceneNode } from 'fwgl';
import { componentsOn } from './lifecycle.js';
import { type Owner, subtreeOf } from './runtime.js';

/** @param measured - The engine's box for the subtree, which is its origin if it has no geometry. */
export function withComponents(top: Owner, measured: Bounds): Bounds {
  const origin = top instanceof SceneNode ? top.worldMatrix.slice(12, 15) : [0, 0, 0];
  const { min, max } = measured;
  let isEmpty = origin.every((at, axis) => min[axis] === at && max[axis] === at);
  for (const node of subtreeOf(top)) {
    for (const component of componentsOn(node)) {
      for (const point of component._boundingPoints?.() ?? []) {
        for (let axis = 0; axis < 3; axis++) {
          min[axis] = isEmpty ? point[axis] : Math.min(min[axis], point[axis]);
          max[axis] = isEmpty ? point[axis] : Math.max(max[axis], point[axis]);
        }
        isEmpty = false;
      }
    }
  }
  return measured;
}
