// Where a new node goes, and how big it is, so that it can be seen at once.

import type { SceneNode } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';
import { toRadians } from '../../../lib/math/scalar.js';
import * as vec from '../../../lib/math/vec.js';
import { powerOfTenBelow } from '../../../shared/rounding.js';
import type { LiveScene } from '../../model/live-scene.js';
import { tidyPoint, worldMatrixOf } from './world-transform.js';

/** In the new node's parent space. */
export interface Placement {
  /** A radius that looks right in the view: 1, 2 or 5 times a power of ten. */
  unit: number;
  /** The parent's origin, or at the top of the scene, what the view looks at. */
  center: number[];
  /** Near the centre, where nothing would hide it. */
  free: number[];
  /** The view's camera position and target. */
  eye: number[];
  focus: number[];
}

/** Past this many, looking at each sibling is not worth the wait. */
const maxSiblings = 2000;

export function roundSize(size: number): number {
  const power = powerOfTenBelow(size);
  const step = [1, 2, 5].find((each) => size / power < each * 1.6) ?? 10;
  return Number((step * power).toPrecision(1));
}

function viewOf({ camera, extent }: LiveScene) {
  const matrix = camera.worldMatrix;
  const eye = mat.column(matrix, 3);
  const depth = vec.distance(eye, camera.target?.toArray() ?? extent.center) || extent.radius;
  const halfHeight =
    camera.projection === 'orthographic' ? camera.viewHeight / 2 : depth * Math.tan(toRadians(camera.fovY / 2));
  // The usual size is kept wherever it will do, since it needs no attribute.
  const unit = halfHeight > 1.5 && halfHeight < 12 ? 1 : roundSize(halfHeight / 6);
  const across = Math.abs(matrix[0]) >= Math.abs(matrix[2]) ? 0 : 2;
  return { eye, focus: mat.transformPoint(matrix, [0, 0, -depth]), unit, across };
}

export function findPlacement(live: LiveScene, parent: SceneNode | null): Placement {
  const { eye, focus, unit, across } = viewOf(live);
  const toWorld = worldMatrixOf(parent);
  const snapped = (point: number[], step: number) => tidyPoint(point.map((value) => Math.round(value / step) * step));
  const center = parent ? mat.column(toWorld, 3) : snapped(focus, unit * 2);
  const siblings = live.outline.childrenOf(parent).slice(0, maxSiblings);
  const taken = siblings.filter((node) => 'color' in node).map((node) => node.worldPosition);

  const isFree = (point: number[]) =>
    vec.distance(point, eye) > unit &&
    taken.every((other) => vec.distance(other, point) > unit * 0.9) &&
    !live.scene.raycast(eye, vec.subtract(point, eye), vec.distance(point, eye) + unit * 0.9);
  const candidates = [[0, 1], [3], [-3]].flatMap((heights) =>
    [0, 3, -3].flatMap((side) =>
      heights.map((up) => center.map((value, axis) => value + unit * (axis === across ? side : axis === 1 ? up : 0))),
    ),
  );
  const inFront = () => {
    const hit = live.scene.raycast(eye, live.camera.forward);
    return hit ? hit.point.map((value, axis) => value + hit.normal[axis] * unit) : center;
  };
  const free = live.asAuthored(() => candidates.find(isFree) ?? inFront());

  const fromWorld = mat.invert(toWorld) ?? mat.identity;
  const ownUnit = roundSize(unit * mat.getScale(fromWorld)[0]);
  const local = (point: number[], step: number) => snapped(mat.transformPoint(fromWorld, point), ownUnit * step);
  return {
    unit: ownUnit,
    center: local(center, 0.1),
    free: local(free, 0.1),
    eye: local(eye, 0.01),
    focus: local(focus, 0.01),
  };
}
