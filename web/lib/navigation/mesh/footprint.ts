// What an obstacle takes out of a Field.
import { type Field, type Layer, tileSide } from './heightfield.js';

type Pair = [x: number, z: number];

/** An upright convex prism. */
export interface Outline {
  corners: Pair[];
  min: [number, number, number];
  max: [number, number, number];
}

function turn([ax, az]: Pair, [bx, bz]: Pair, x: number, z: number): number {
  return (bx - ax) * (z - az) - (bz - az) * (x - ax);
}

/** Half of Andrew's monotone chain. */
function chain(sorted: Pair[]): Pair[] {
  const kept: Pair[] = [];
  for (const point of sorted) {
    while (kept.length > 1 && turn(kept[kept.length - 2], kept[kept.length - 1], ...point) <= 0) kept.pop();
    kept.push(point);
  }
  return kept.slice(0, -1);
}

/** The least one about these points, or null if there are none. */
export function outlineOf(positions: ArrayLike<number>): Outline | null {
  const points: Pair[] = [];
  const min: Outline['min'] = [Infinity, Infinity, Infinity];
  const max: Outline['max'] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at += 3) {
    points.push([positions[at], positions[at + 2]]);
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], positions[at + axis]);
      max[axis] = Math.max(max[axis], positions[at + axis]);
    }
  }
  if (![...min, ...max].every(Number.isFinite)) return null;
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return { corners: [...chain(points), ...chain(points.toReversed())], min, max };
}

function isWithin({ corners }: Outline, x: number, z: number, margin: number): boolean {
  let isInside = corners.length > 2;
  for (let i = 0; i < corners.length; i++) {
    const [a, b] = [corners[i], corners[(i + 1) % corners.length]];
    const [dx, dz] = [b[0] - a[0], b[1] - a[1]];
    const along = Math.min(Math.max(((x - a[0]) * dx + (z - a[1]) * dz) / (dx * dx + dz * dz) || 0, 0), 1);
    if ((a[0] + along * dx - x) ** 2 + (a[1] + along * dz - z) ** 2 < margin * margin) return true;
    isInside &&= turn(a, b, x, z) >= 0;
  }
  return isInside;
}

/** It is measured to the middle of a cell, and the rest allows for the cell's own half and for straightened edges. */
function marginOf({ radius, cellSize }: Field): number {
  return radius + cellSize;
}

/** The first and last column (axis 0) or row (axis 2) of the field's cells that an outline may cover. */
export function cellsUnder(field: Field, { min, max }: Outline, axis: 0 | 2): number[] {
  const cellAt = (place: number): number => Math.floor((place - field.origin[axis]) / field.cellSize);
  const count = (axis === 0 ? field.tilesX : field.tilesZ) * tileSide;
  return [Math.max(cellAt(min[axis] - marginOf(field)), 0), Math.min(cellAt(max[axis] + marginOf(field)), count - 1)];
}

/** Clears the cells of a layer's `areas` where an agent would touch the outline. */
export function carve(field: Field, layer: Layer, outline: Outline, areas: Uint8Array): void {
  const { origin, cellSize } = field;
  const [[left, right], [back, front]] = [cellsUnder(field, outline, 0), cellsUnder(field, outline, 2)];
  const [firstX, firstZ] = [layer.x * tileSide, layer.z * tileSide];
  const [lowest, highest] = [outline.min[1] - field.height, outline.max[1] + field.cellHeight];
  for (let z = Math.max(back, firstZ); z <= Math.min(front, firstZ + tileSide - 1); z++) {
    for (let x = Math.max(left, firstX); x <= Math.min(right, firstX + tileSide - 1); x++) {
      const cell = (z - firstZ) * tileSide + x - firstX;
      if (areas[cell] === 0 || layer.ground[cell] <= lowest || layer.ground[cell] > highest) continue;
      if (isWithin(outline, origin[0] + (x + 0.5) * cellSize, origin[2] + (z + 0.5) * cellSize, marginOf(field)))
        areas[cell] = 0;
    }
  }
}
