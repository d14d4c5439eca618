// The transform gizmo: where its handles are on the screen, and which one is under the pointer.

import { Camera, Light, type SceneNode } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';
import { clamp } from '../../../lib/math/scalar.js';
import type { Vector } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import * as vec2 from '../../../lib/math/vec2.js';
import type { Mode } from '../../model/modes.js';
import type { Projector } from '../../model/projector.js';
import { StartTransform } from './start-transform.js';

export interface Handle {
  /** `x` for an arrow or a ring, `yz` for a square, and `all` for the centre. */
  name: string;
  shape: 'arrow' | 'square' | 'ring' | 'center';
  /** The axis whose colour it has: an arrow's direction, or the normal of a square or a ring. */
  axis: number;
  /** The directions in the world that it moves along, or that a ring lies in. */
  directions: Vector[];
  /** The pixels of what can be grabbed. */
  points: Vector[];
  /** A ring's pixels, with its far half. */
  whole?: Vector[];
}

export interface Gizmo {
  mode: Exclude<Mode, 'navigate'>;
  isLocal: boolean;
  projector: Projector;
  start: StartTransform;
  /** An arrow's length and a ring's radius, in world units. */
  size: number;
  center: Vector;
  handles: Handle[];
}

const letters = 'xyz';
const ringSteps = 64;
const othersOf = (axis: number): number[] => [(axis + 1) % 3, (axis + 2) % 3];

function arrows({ projector, start: { origin }, size }: Gizmo, axes: readonly Vector[]): Handle[] {
  return axes.flatMap((direction, axis): Handle[] => {
    // One that points at the viewer cannot be dragged along.
    if (vec.length(vec.cross(direction, projector.towardEye(origin))) < 0.2) return [];
    const points = [0.2, 1].map((part) => projector.project(vec.addScaled(origin, direction, size * part)));
    return [{ name: letters[axis], shape: 'arrow', axis, directions: [direction], points }];
  });
}

function squares({ projector, start: { origin }, size }: Gizmo, axes: readonly Vector[]): Handle[] {
  const [near, far] = [size * 0.3, size * 0.54];
  return axes.flatMap((_, axis): Handle[] => {
    const [u, v] = othersOf(axis).map((other) => axes[other]);
    if (Math.abs(vec.dot(vec.cross(u, v), projector.towardEye(origin))) < 0.2) return [];
    const points = [
      [near, near],
      [far, near],
      [far, far],
      [near, far],
    ].map(([a, b]) => projector.project(vec.addScaled(vec.addScaled(origin, u, a), v, b)));
    return [{ name: letters.replace(letters[axis], ''), shape: 'square', axis, directions: [u, v], points }];
  });
}

/** The pixels of an arc about the gizmo's centre, from `u` toward `v`, which are perpendicular. */
export function arcOf({ projector, start, size }: Gizmo, [u, v]: Vector[], from: number, to: number): Vector[] {
  return Array.from({ length: ringSteps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / ringSteps;
    return projector.project(
      vec.addScaled(vec.addScaled(start.origin, u, size * Math.cos(angle)), v, size * Math.sin(angle)),
    );
  });
}

function rings(gizmo: Gizmo, axes: readonly Vector[]): Handle[] {
  const toEye = gizmo.projector.towardEye(gizmo.start.origin);
  return axes.map((_, axis) => {
    const [u, skewed] = othersOf(axis).map((other) => axes[other]);
    const normal = vec.normalize(vec.cross(u, skewed));
    const directions = [u, vec.cross(normal, u)];
    const nearest = Math.atan2(vec.dot(toEye, directions[1]), vec.dot(toEye, u));
    const reach = Math.abs(vec.dot(normal, toEye)) > 0.9 ? Math.PI : Math.PI * 0.55;
    const points = arcOf(gizmo, directions, nearest - reach, nearest + reach);
    const whole = arcOf(gizmo, directions, 0, 2 * Math.PI);
    return { name: letters[axis], shape: 'ring', axis, directions, points, whole };
  });
}

function hasNoSize(node: SceneNode): boolean {
  return (node instanceof Camera || node instanceof Light) && node.objects.length === 0;
}

export function gizmoFor(node: SceneNode, mode: Mode, local: boolean, projector: Projector): Gizmo | undefined {
  if (mode === 'navigate' || (mode === 'scale' && hasNoSize(node))) return undefined;
  const start = new StartTransform(node);
  const { origin, parentMatrix } = start;
  if (!start.isMovable || !projector.isInFront(origin)) return undefined;

  // A scale along any axes but the node's own would be a shear.
  const isLocal = local || mode === 'scale';
  const axes = isLocal ? start.axes.map((axis) => vec.normalize(mat.transformDirection(parentMatrix, axis))) : vec.axes;
  const size = projector.pixelSizeAt(origin) * Math.min(96, projector.height / 4);
  const gizmo: Gizmo = { mode, isLocal, projector, start, size, center: projector.project(origin), handles: [] };
  const directions = [projector.right, projector.up];
  const center: Handle = { name: 'all', shape: 'center', axis: -1, directions, points: [gizmo.center] };
  if (mode === 'rotate') gizmo.handles = rings(gizmo, axes);
  else gizmo.handles = [...(mode === 'translate' ? squares(gizmo, axes) : []), ...arrows(gizmo, axes), center];
  return gizmo;
}

function distanceToSegment(pixel: Vector, from: Vector, to: Vector): number {
  const along = vec2.subtract(to, from);
  const part = clamp(vec2.dot(vec2.subtract(pixel, from), along) / (vec2.dot(along, along) || 1), 0, 1);
  return vec2.distance(pixel, vec2.addScaled(from, along, part));
}

function distanceTo({ shape, points }: Handle, pixel: Vector): number {
  if (shape === 'center') return vec2.distance(pixel, points[0]) - 6;
  const edges = points.slice(1).map((point, i) => [points[i], point]);
  if (shape === 'square') {
    edges.push([points[3], points[0]]);
    const sides = edges.map(([from, to]) => Math.sign(vec2.cross(vec2.subtract(to, from), vec2.subtract(pixel, from))));
    if (sides.every((side) => side === sides[0])) return 1;
  }
  // An arrow's head reaches past its last point.
  if (shape === 'arrow')
    edges[0] = [points[0], vec2.addScaled(points[1], vec2.normalize(vec2.subtract(points[1], points[0])), 8)];
  return Math.min(...edges.map(([from, to]) => distanceToSegment(pixel, from, to))) + (shape === 'square' ? 2 : 0);
}

/** The nearest within `reach` pixels, so that a finger's wide reach never makes one handle cover another. */
export function handleAt({ handles }: Gizmo, pixel: Vector, reach: number): Handle | undefined {
  const distances = handles.map((handle) => distanceTo(handle, pixel));
  const least = Math.min(...distances);
  return least <= reach ? handles[distances.indexOf(least)] : undefined;
}
