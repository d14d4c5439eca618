import type { Camera } from 'fwgl';
import * as mat from '../../lib/math/mat.js';
import * as vec from '../../lib/math/vec.js';
import { powerOfTenBelow, roundTo } from '../../shared/rounding.js';
import { t } from '../language.js';
import { labelOf } from '../model/outline.js';
import { worldMatrixOf } from '../tree/edits/world-transform.js';

/** A camera that was rotated has no target, so a point straight ahead stands in for one. */
export function targetOf({ matrix, target }: Camera): number[] {
  return target?.toArray() ?? vec.subtract(mat.column(matrix, 3), mat.column(matrix, 2));
}

/** Its `upVec`, or its own y axis if it has a roll that `upVec` does not describe. */
function upOf({ matrix, upVec }: Camera): number[] {
  const isLevel = Math.abs(vec.dot(vec.normalize(mat.column(matrix, 0)), vec.normalize(upVec.toArray()))) < 1e-4;
  return isLevel ? upVec.toArray() : mat.column(matrix, 1);
}

/** Gives `camera`, which may have a parent, the world transform of `view`, which has none. */
export function matchView(camera: Camera, view: Camera): void {
  const parent = camera.parentNode;
  const fromWorld = mat.invert(worldMatrixOf(parent));
  if (!fromWorld)
    throw new Error(
      t('{name} is scaled to nothing, so nothing can move into it.', { name: parent ? labelOf(parent) : '' }),
    );
  const [position, target] = [mat.column(view.matrix, 3), targetOf(view)].map((point) =>
    mat.transformPoint(fromWorld, point),
  );
  const step = powerOfTenBelow(vec.distance(target, position) / 1000);
  // Framing moves the view's near and far planes apart, so they are copied too.
  const { viewHeight, nearPlaneDistance, farPlaneDistance } = view;
  Object.assign(camera, {
    position: position.map((value) => roundTo(value, step)),
    target: target.map((value) => roundTo(value, step)),
    upVec: vec.normalize(mat.transformDirection(fromWorld, upOf(view))).map((value) => roundTo(value, 1e-4)),
    viewHeight,
    nearPlaneDistance,
    farPlaneDistance,
  });
}
