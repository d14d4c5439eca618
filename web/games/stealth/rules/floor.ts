// Points and directions on the floor. Whatever the rules move is a child of the scene, so its position is in world space.

import type { SceneNode } from 'fwgl';
import { toDegrees, toRadians } from 'fwgl/math';

export type FloorPoint = readonly [x: number, y: number, z: number];

export function positionOf({ position }: SceneNode): FloorPoint {
  return [position.x, 0, position.z];
}

export function distance(from: FloorPoint, to: FloorPoint): number {
  return Math.hypot(to[0] - from[0], to[2] - from[2]);
}

export function ahead(from: FloorPoint, direction: FloorPoint, length: number): FloorPoint {
  return [from[0] + direction[0] * length, 0, from[2] + direction[2] * length];
}

/** The way that a node faces when it is turned by these degrees about Y. */
export function heading(degrees: number): FloorPoint {
  const radians = toRadians(degrees);
  return [Math.sin(radians), 0, Math.cos(radians)];
}

export function degreesOf(node: SceneNode): number {
  const [x, , z] = node.forward;
  return toDegrees(Math.atan2(x, z));
}
