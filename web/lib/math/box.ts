// Axis-aligned bounding boxes.
import type { Numbers, Vec3 } from './types.js';
import { length } from './vec.js';

export interface Box {
  min: Numbers;
  max: Numbers;
}

/** Of a flat list of points, or only those that `indices` names. With no points, its sides are infinite. */
export function fromPoints(positions: Numbers, indices?: Numbers): { min: Vec3; max: Vec3 } {
  const [min, max] = [Infinity, -Infinity].map((far): Vec3 => [far, far, far]);
  for (let i = 0, count = indices?.length ?? positions.length / 3; i < count; i++) {
    const at = (indices ? indices[i] : i) * 3;
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], positions[at + axis]);
      max[axis] = Math.max(max[axis], positions[at + axis]);
    }
  }
  return { min, max };
}

/** Bits 0, 1 and 2 of a corner's index choose the maximum in x, y and z. */
export function corners({ min, max }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
}

/** The two ends of each of its twelve edges. */
export function edges(box: Box): Vec3[][] {
  return corners(box).flatMap((from, i, all) =>
    [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => [from, all[i | bit]]),
  );
}

/** The distance from a point to the farthest corner. */
export function radiusAbout({ min, max }: Box, point: Numbers): number {
  return length([0, 1, 2].map((axis) => Math.max(point[axis] - min[axis], max[axis] - point[axis])));
}
