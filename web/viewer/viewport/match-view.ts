import type { Camera } from 'fwgl';
import { t } from '../language.js';
import { labelOf } from '../model/outline.js';
import {
  carryDirection,
  carryPoint,
  columnOf,
  dot,
  lengthOf,
  minus,
  powerOfTenBelow,
  roundTo,
  unit,
} from '../model/vectors.js';
import { inverseOf, worldMatrixOf } from '../tree/edits/world-transform.js';

/** A camera that was turned has no target, and is shown one straight ahead. */
export function targetOf({ matrix, target }: Camera): number[] {
  return target?.toArray() ?? minus(columnOf(matrix, 3), columnOf(matrix, 2));
}

/** Its `upVec`, unless it is rolled in a way that that does not tell. */
function upOf({ matrix, upVec }: Camera): number[] {
  const isLevel = Math.abs(dot(unit(columnOf(matrix, 0)), unit(upVec.toArray()))) < 1e-4;
  return isLevel ? upVec.toArray() : columnOf(matrix, 1);
}

/** Makes `camera` see what `view` does, from inside whatever parent it has. `view` has none. */
export function matchView(camera: Camera, view: Camera): void {
  const parent = camera.parentNode;
  const fromWorld = inverseOf(worldMatrixOf(parent));
  if (!fromWorld)
    throw new Error(
      t('{name} is scaled to nothing, so nothing can move into it.', { name: parent ? labelOf(parent) : '' }),
    );
  const [position, target] = [columnOf(view.matrix, 3), targetOf(view)].map((point) => carryPoint(fromWorld, point));
  const step = powerOfTenBelow(lengthOf(minus(target, position)) / 1000);
  // The view's planes only ever move apart, to take in what was framed.
  const { viewHeight, nearPlaneDistance, farPlaneDistance } = view;
  Object.assign(camera, {
    position: position.map((value) => roundTo(value, step)),
    target: target.map((value) => roundTo(value, step)),
    upVec: unit(carryDirection(fromWorld, upOf(view))).map((value) => roundTo(value, 1e-4)),
    viewHeight,
    nearPlaneDistance,
    farPlaneDistance,
  });
}
