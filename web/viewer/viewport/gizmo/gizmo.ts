// The handles that move, turn and size the selection: where they are on the screen, and which is under a pointer.
import { Camera, Light, type SceneNode } from 'fwgl';
import type { Mode } from '../../model/modes.js';
import type { Projector } from '../../model/projector.js';
import {
  carryDirection,
  cross,
  dot,
  lengthOf,
  minus,
  plus,
  times,
  unit,
  type Vector,
  worldAxes,
} from '../../model/vectors.js';
import { StartTransform } from './start-transform.js';

export interface Handle {
  /** `x` for an arrow or a ring, `yz` for a square, and `all` for the middle. */
  name: string;
  shape: 'arrow' | 'square' | 'ring' | 'center';
  /** The axis whose colour it has: that of an arrow, or the one across a square or a ring. */
  axis: number;
  /** The directions in the world that it moves along, or that a ring lies in. */
  directions: Vector[];
  /** The pixels of what can be grabbed. */
  points: Vector[];
  /** Those of a ring's far half too. */
  whole?: Vector[];
}

export interface Gizmo {
  mode: Exclude<Mode, 'navigate'>;
  isLocal: boolean;
  projector: Projector;
  start: StartTransform;
  /** Of an arrow or a ring's radius, in the world. */
  size: number;
  center: Vector;
  handles: Handle[];
}

const letters = 'xyz';
const ringSteps = 64;
const othersOf = (axis: number): number[] => [(axis + 1) % 3, (axis + 2) % 3];

function arrows({ projector, start: { origin }, size }: Gizmo, axes: Vector[]): Handle[] {
  return axes.flatMap((direction, axis): Handle[] => {
    // One that points at the viewer cannot be dragged along.
    if (lengthOf(cross(direction, projector.towardEye(origin))) < 0.2) return [];
    const points = [0.2, 1].map((part) => projector.project(plus(origin, direction, size * part)));
    return [{ name: letters[axis], shape: 'arrow', axis, directions: [direction], points }];
  });
}

function squares({ projector, start: { origin }, size }: Gizmo, axes: Vector[]): Handle[] {
  const [near, far] = [size * 0.3, size * 0.54];
  return axes.flatMap((_, axis): Handle[] => {
    const [u, v] = othersOf(axis).map((other) => axes[other]);
    if (Math.abs(dot(cross(u, v), projector.towardEye(origin))) < 0.2) return [];
    const points = [
      [near, near],
      [far, near],
      [far, far],
      [near, far],
    ].map(([a, b]) => projector.project(plus(plus(origin, u, a), v, b)));
    return [{ name: letters.replace(letters[axis], ''), shape: 'square', axis, directions: [u, v], points }];
  });
}

/** The pixels of an arc about the gizmo's middle, from `u` toward `v`, which are at right angles. */
export function arcOf({ projector, start, size }: Gizmo, [u, v]: Vector[], from: number, to: number): Vector[] {
  return Array.from({ length: ringSteps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / ringSteps;
    return projector.project(plus(plus(start.origin, u, size * Math.cos(angle)), v, size * Math.sin(angle)));
  });
}

function rings(gizmo: Gizmo, axes: Vector[]): Handle[] {
  const toEye = gizmo.projector.towardEye(gizmo.start.origin);
  return axes.map((_, axis) => {
    const [u, skewed] = othersOf(axis).map((other) => axes[other]);
    const normal = unit(cross(u, skewed));
    const directions = [u, cross(normal, u)];
    const nearest = Math.atan2(dot(toEye, directions[1]), dot(toEye, u));
    const reach = Math.abs(dot(normal, toEye)) > 0.9 ? Math.PI : Math.PI * 0.55;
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
  const axes = isLocal ? start.axes.map((axis) => unit(carryDirection(parentMatrix, axis))) : worldAxes;
  const size = projector.pixelSizeAt(origin) * Math.min(96, projector.height / 4);
  const gizmo: Gizmo = { mode, isLocal, projector, start, size, center: projector.project(origin), handles: [] };
  const directions = [projector.right, projector.up];
  const center: Handle = { name: 'all', shape: 'center', axis: -1, directions, points: [gizmo.center] };
  if (mode === 'rotate') gizmo.handles = rings(gizmo, axes);
  else gizmo.handles = [...(mode === 'translate' ? squares(gizmo, axes) : []), ...arrows(gizmo, axes), center];
  return gizmo;
}

function distanceToSegment(pixel: Vector, from: Vector, to: Vector): number {
  const along = minus(to, from);
  const part = Math.max(0, Math.min(1, dot(minus(pixel, from), along) / (dot(along, along) || 1)));
  return lengthOf(minus(pixel, plus(from, along, part)));
}

function distanceTo({ shape, points }: Handle, pixel: Vector): number {
  if (shape === 'center') return lengthOf(minus(pixel, points[0])) - 6;
  const edges = points.slice(1).map((point, i) => [points[i], point]);
  if (shape === 'square') {
    edges.push([points[3], points[0]]);
    const sides = edges.map(([from, to]) => Math.sign(cross([...minus(to, from), 0], [...minus(pixel, from), 0])[2]));
    if (sides.every((side) => side === sides[0])) return 1;
  }
  // An arrow's head reaches past its last point.
  if (shape === 'arrow') edges[0] = [points[0], plus(points[1], times(unit(minus(points[1], points[0])), 8))];
  return Math.min(...edges.map(([from, to]) => distanceToSegment(pixel, from, to))) + (shape === 'square' ? 2 : 0);
}

/** The nearest within `reach` pixels, so that a finger's wide reach never makes one handle cover another. */
export function handleAt({ handles }: Gizmo, pixel: Vector, reach: number): Handle | undefined {
  const distances = handles.map((handle) => distanceTo(handle, pixel));
  const least = Math.min(...distances);
  return least <= reach ? handles[distances.indexOf(least)] : undefined;
}
