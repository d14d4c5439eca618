// Carves an obstacle's footprint out of a Heightfield.
import * as box from '../../math/box.js';
import { clamp } from '../../math/scalar.js';
import { type Heightfield, type Layer, tileSide } from './heightfield.js';

type Pair = [x: number, z: number];

/** An upright convex prism. */
export interface Footprint extends box.Box {
  corners: Pair[];
}

function orientation([ax, az]: Pair, [bx, bz]: Pair, x: number, z: number): number {
  return (bx - ax) * (z - az) - (bz - az) * (x - ax);
}

/** Half of a convex hull, by Andrew's monotone chain. */
function halfHull(sorted: Pair[]): Pair[] {
  const kept: Pair[] = [];
  for (const point of sorted) {
    while (kept.length > 1 && orientation(kept[kept.length - 2], kept[kept.length - 1], ...point) <= 0) kept.pop();
    kept.push(point);
  }
  return kept.slice(0, -1);
}

/** The smallest footprint around these points, or null if there are none. */
export function footprintOf(positions: number[]): Footprint | null {
  const { min, max } = box.fromPoints(positions);
  if (![...min, ...max].every(Number.isFinite)) return null;
  const points = Array.from({ length: positions.length / 3 }, (_, i): Pair => [positions[i * 3], positions[i * 3 + 2]]);
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return { corners: [...halfHull(points), ...halfHull(points.toReversed())], min, max };
}

function isWithin({ corners }: Footprint, x: number, z: number, margin: number): boolean {
  let isInside = corners.length > 2;
  for (let i = 0; i < corners.length; i++) {
    const [a, b] = [corners[i], corners[(i + 1) % corners.length]];
    const [dx, dz] = [b[0] - a[0], b[1] - a[1]];
    const along = clamp(((x - a[0]) * dx + (z - a[1]) * dz) / (dx * dx + dz * dz) || 0, 0, 1);
    if ((a[0] + along * dx - x) ** 2 + (a[1] + along * dz - z) ** 2 < margin * margin) return true;
    isInside &&= orientation(a, b, x, z) >= 0;
  }
  return isInside;
}

/** Distances are to cell centres, so one more cell allows for the cell's extent and for simplified edges. */
function marginOf({ radius, cellSize }: Heightfield): number {
  return radius + cellSize;
}

/** The first and last column (axis 0) or row (axis 2) of cells that a footprint may cover. */
export function cellsUnder(heightfield: Heightfield, { min, max }: Footprint, axis: 0 | 2): number[] {
  const { origin, cellSize, tilesX, tilesZ } = heightfield;
  const cellAt = (coordinate: number): number => Math.floor((coordinate - origin[axis]) / cellSize);
  const [count, margin] = [(axis === 0 ? tilesX : tilesZ) * tileSide, marginOf(heightfield)];
  return [Math.max(cellAt(min[axis] - margin), 0), Math.min(cellAt(max[axis] + margin), count - 1)];
}

/** Clears the cells of a layer's `areas` where an agent would touch the footprint. */
export function carve(heightfield: Heightfield, layer: Layer, footprint: Footprint, areas: Uint8Array): void {
  const [{ origin, cellSize }, margin] = [heightfield, marginOf(heightfield)];
  const [[left, right], [back, front]] = [cellsUnder(heightfield, footprint, 0), cellsUnder(heightfield, footprint, 2)];
  const [firstX, firstZ] = [layer.x * tileSide, layer.z * tileSide];
  const [lowest, highest] = [footprint.min[1] - heightfield.height, footprint.max[1] + heightfield.cellHeight];
  for (let z = Math.max(back, firstZ); z <= Math.min(front, firstZ + tileSide - 1); z++) {
    for (let x = Math.max(left, firstX); x <= Math.min(right, firstX + tileSide - 1); x++) {
      const cell = (z - firstZ) * tileSide + x - firstX;
      if (areas[cell] === 0 || layer.exactHeights[cell] <= lowest || layer.exactHeights[cell] > highest) continue;
      if (isWithin(footprint, origin[0] + (x + 0.5) * cellSize, origin[2] + (z + 0.5) * cellSize, margin))
        areas[cell] = 0;
    }
  }
}
