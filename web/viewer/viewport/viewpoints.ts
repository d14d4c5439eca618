// Ways to move the editable view's camera without dragging it. None changes the document.

import { Camera, Light } from 'fwgl';
import * as mat from '../../lib/math/mat.js';
import type { Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import { powerOfTenBelow, roundTo } from '../../shared/rounding.js';
import type { LiveScene } from '../model/live-scene.js';

/** The share of the view that is left around what is framed, for its handles. */
const margin = 0.25;

function placeCamera(live: LiveScene, target: Vector, back: Vector, distance: number): void {
  const tidy = (point: Vector) => point.map((value) => roundTo(value, powerOfTenBelow(distance / 1000)));
  live.camera.position = tidy(vec.addScaled(target, vec.normalize(back), distance));
  live.camera.target = tidy(target);
  live.viewMoved();
}

/** Fills the view with the selection, or else the whole scene, from the side that it is seen from now. */
export function frameSelection(live: LiveScene, aspect: number): void {
  const { camera, scene } = live;
  const selected = live.selected.peek();
  const subject = selected ?? scene;
  const { min, max } = selected?.bounds() ?? { min: [0], max: [1] };
  live.asAuthored(() => camera.frame(subject, { aspectRatio: aspect, margin }));
  const target = camera.target?.toArray() ?? live.extent.center;
  let distance = vec.distance(camera.position.toArray(), target);
  // A light, a camera or an empty group has no size, and is shown with its surroundings.
  if (min.every((low, axis) => low === max[axis])) {
    const radius = live.extent.radius / (selected instanceof Camera || selected instanceof Light ? 2 : 4);
    distance = radius * 3;
    if (camera.projection === 'orthographic') camera.viewHeight = radius * 2.3;
  }
  if (camera.projection === 'orthographic') {
    camera.viewHeight = Number(camera.viewHeight.toPrecision(3));
    // In an orthographic view, moving closer enlarges nothing, and would only clip what is in front.
    distance = Math.max(distance, live.extent.radius * 3);
  }
  camera.nearPlaneDistance = Math.min(camera.nearPlaneDistance, powerOfTenBelow(distance / 10));
  camera.farPlaneDistance = Math.max(camera.farPlaneDistance, powerOfTenBelow(distance * 30));
  placeCamera(live, target, mat.column(camera.worldMatrix, 2), distance);
}

/** Looks at the same point from the same distance, from the side that an axis of the world points to. */
export function lookFrom(live: LiveScene, side: Vector): void {
  const { camera, extent } = live;
  const target = camera.target?.toArray() ?? extent.center;
  const distance = vec.distance(camera.position.toArray(), target) || extent.radius * 3;
  camera.upVec = [0, 1, 0];
  // Straight above or below, the view direction would be parallel to the up vector.
  placeCamera(live, target, side[1] ? vec.add(side, [0, 0, 0.01]) : side, distance);
}
