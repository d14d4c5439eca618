// Points and directions on the floor. Whatever the rules move stands directly in the scene, so its position is the world's.
import type { SceneNode } from 'fwgl';

export type Spot = readonly [x: number, y: number, z: number];

export function spotOf({ position }: SceneNode): Spot {
  return [position.x, 0, position.z];
}

export function distance(from: Spot, to: Spot): number {
  return Math.hypot(to[0] - from[0], to[2] - from[2]);
}

export function ahead(from: Spot, direction: Spot, length: number): Spot {
  return [from[0] + direction[0] * length, 0, from[2] + direction[2] * length];
}

/** The way that a node faces when it is turned by these degrees about Y. */
export function heading(degrees: number): Spot {
  const radians = (degrees * Math.PI) / 180;
  return [Math.sin(radians), 0, Math.cos(radians)];
}

export function degreesOf(node: SceneNode): number {
  const matrix = node.worldMatrix;
  return (Math.atan2(matrix[8], matrix[10]) * 180) / Math.PI;
}
