// Turns the pointer's movement on a gizmo handle into a translation, a rotation or a scale.

import * as mat from '../../../lib/math/mat.js';
import { toDegrees, toRadians } from '../../../lib/math/scalar.js';
import type { Vector } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import * as vec2 from '../../../lib/math/vec2.js';
import { powerOfTenBelow, roundTo } from '../../../shared/rounding.js';
import { arcOf, type Gizmo, type Handle } from './gizmo.js';

export interface DragUpdate {
  apply(): void;
  /** To show beside the pointer. */
  readout: string;
  /** The sector of a ring that has been swept, in pixels. */
  slice?: Vector[];
}

export interface Drag {
  /** Undefined where the pointer means nothing, as past the horizon. `step` is what to snap to. */
  to(pixel: Vector, step: number | undefined): DragUpdate | undefined;
  /** Puts the node back as it was. */
  cancel(): void;
}

/** Where a pixel's ray meets a handle's line or plane, as a distance from the gizmo's centre along each direction. */
function distancesAt(
  { projector, start: { origin }, center }: Gizmo,
  handle: Handle,
  pixel: Vector,
): Vector | undefined {
  const [u, v] = handle.directions;
  if (v) {
    const normal = vec.cross(u, v);
    const point = projector.pointOnPlane(pixel, origin, normal);
    // Under a sheared parent the directions are not at right angles.
    const toPlane = mat.invert([...u, 0, ...v, 0, ...normal, 0, ...origin, 1]);
    return point && toPlane ? mat.transformPoint(toPlane, point).slice(0, 2) : undefined;
  }
  const onScreen = vec2.normalize(vec2.subtract(handle.points[1], center));
  const onLine = vec2.addScaled(center, onScreen, vec2.dot(vec2.subtract(pixel, center), onScreen));
  const point = projector.pointOnPlane(onLine, origin, vec.cross(u, vec.cross(projector.towardEye(origin), u)));
  return point && [vec.dot(vec.subtract(point, origin), u)];
}

function translation(gizmo: Gizmo, handle: Handle, startPixel: Vector): Drag {
  const { start, projector, isLocal } = gizmo;
  const { origin } = start;
  const grabbed = distancesAt(gizmo, handle, startPixel) ?? [0, 0];
  const finest = powerOfTenBelow(projector.pixelSizeAt(origin) * 2);
  return {
    to(pixel, step) {
      const distances = distancesAt(gizmo, handle, pixel);
      if (!distances) return undefined;
      // Along the world's axes it snaps to the grid, and along its own to whole steps from where it was.
      const snapped = (distance: number, from: number) => (step ? roundTo(from + distance, step) - from : distance);
      let moves = distances.map((distance, i) => distance - grabbed[i]);
      if (handle.shape !== 'center')
        moves = moves.map((move, i) => snapped(move, isLocal ? 0 : vec.dot(origin, handle.directions[i])));
      let offset = handle.directions.reduce<Vector>(
        (sum, direction, i) => vec.addScaled(sum, direction, moves[i]),
        [0, 0, 0],
      );
      if (handle.shape === 'center') offset = offset.map((move, i) => snapped(move, origin[i]));
      const precision = step ? Math.min(finest, step / 1000) : finest;
      const distance = roundTo(moves.length === 1 ? moves[0] : vec.length(offset), step ? precision : finest);
      return { apply: () => start.translate(offset, precision), readout: String(distance) };
    },
    cancel: () => start.translate([0, 0, 0], finest),
  };
}

/** Returns a function from a pixel to its angle around a ring, in radians. */
function ringFollower(gizmo: Gizmo, handle: Handle, startPixel: Vector): (pixel: Vector) => number | undefined {
  const { projector, start, size } = gizmo;
  const [u, v] = handle.directions;
  const toEye = projector.towardEye(start.origin);
  if (Math.abs(vec.dot(vec.cross(u, v), toEye)) > 0.25) {
    return (pixel) => {
      const at = distancesAt(gizmo, handle, pixel);
      return at && Math.atan2(at[1], at[0]);
    };
  }
  // Seen from its edge, a ring is rolled like a wheel.
  const nearest = Math.atan2(vec.dot(toEye, v), vec.dot(toEye, u));
  const tangent = vec.addScaled(vec.scale(u, -Math.sin(nearest)), v, Math.cos(nearest));
  const radius = vec2.subtract(projector.project(vec.addScaled(start.origin, tangent, size)), gizmo.center);
  return (pixel) => nearest + vec2.dot(vec2.subtract(pixel, startPixel), radius) / vec2.dot(radius, radius);
}

function rotation(gizmo: Gizmo, handle: Handle, startPixel: Vector): Drag {
  const { start } = gizmo;
  const angleAt = ringFollower(gizmo, handle, startPixel);
  const first = angleAt(startPixel) ?? 0;
  // The angle is measured in the parent's coordinates, so the node follows the pointer under any stretch or mirror.
  const [u, v] = handle.directions.map((direction) => start.toParentDirection(direction));
  const axis = vec.normalize(vec.cross(u, v));
  const spokeAt = (angle: number) => vec.addScaled(vec.scale(u, Math.cos(angle)), v, Math.sin(angle));
  let [last, swept, turned] = [first, 0, 0];
  return {
    to(pixel, step) {
      const angle = angleAt(pixel);
      if (angle === undefined) return undefined;
      // Adding up the small moves lets a drag go round more than once.
      const [from, to] = [spokeAt(last), spokeAt(angle)];
      turned += Math.atan2(vec.dot(vec.cross(from, to), axis), vec.dot(from, to));
      swept += Math.atan2(Math.sin(angle - last), Math.cos(angle - last));
      last = angle;
      const degrees = roundTo(toDegrees(turned), step ?? 1);
      const shown = turned ? (swept * toRadians(degrees)) / turned : 0;
      return {
        apply: () => start.rotate(axis, degrees),
        readout: `${degrees}°`,
        slice: [gizmo.center, ...arcOf(gizmo, handle.directions, first, first + (shown % (2 * Math.PI)))],
      };
    },
    cancel: () => start.rotate(axis, 0),
  };
}

/** A drag of the centre handle this far up or to the right doubles the size. */
const pixelsToDouble = 100;

function scaling(gizmo: Gizmo, handle: Handle, startPixel: Vector): Drag {
  const { start, size } = gizmo;
  const isUniform = handle.shape === 'center';
  const along = (pixel: Vector) => distancesAt(gizmo, handle, pixel)?.[0] ?? Number.NaN;
  return {
    to(pixel, step) {
      const [right, down] = vec2.subtract(pixel, startPixel);
      const exact = isUniform ? 2 ** ((right - down) / pixelsToDouble) : 1 + (along(pixel) - along(startPixel)) / size;
      if (!Number.isFinite(exact)) return undefined;
      // It stops short of 0, from which no factor could bring it back.
      const increment = step ?? 0.01;
      const factor = Math.max(roundTo(1 + roundTo(exact - 1, increment), 1e-6), Math.min(increment, 0.5));
      const factors = [0, 1, 2].map((axis) => (isUniform || axis === handle.axis ? factor : 1));
      return { apply: () => start.scale(factors, step ? 6 : 4), readout: `× ${factor}` };
    },
    cancel: () => start.scale([1, 1, 1], 6),
  };
}

export function startDrag(gizmo: Gizmo, handle: Handle, startPixel: Vector): Drag {
  return { translate: translation, rotate: rotation, scale: scaling }[gizmo.mode](gizmo, handle, startPixel);
}
