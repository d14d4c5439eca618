// Samples the exact ground height, which Detour's flat polygons only approximate. Each agent does so in each step.
import { type Heightfield, type Layer, tileCells, tileSide } from './heightfield.js';

const maxFloors = 8;

/** A fast path: the heights of a tile's floors if all are flat and well apart, and otherwise an empty list. */
function flatFloorsOf(stack: Layer[], climb: number): number[] {
  const floors: number[] = [];
  for (const { areas, exactHeights } of stack) {
    for (let cell = 0; cell < tileCells; cell++) {
      const height = exactHeights[cell];
      if (areas[cell] === 0 || floors.includes(height)) continue;
      if (floors.length === maxFloors || floors.some((floor) => Math.abs(floor - height) <= 2 * climb)) return [];
      floors.push(height);
    }
  }
  return floors;
}

/** The signed distance from a height to the nearest walkable layer of a cell. */
function offsetToGround(stack: Layer[], cell: number, height: number): number {
  let nearest = Infinity;
  for (const { areas, exactHeights } of stack)
    if (areas[cell] !== 0 && Math.abs(exactHeights[cell] - height) < Math.abs(nearest))
      nearest = exactHeights[cell] - height;
  return nearest;
}

export class HeightSampler {
  readonly #heightfield: Heightfield;
  readonly #stacks: Layer[][];
  readonly #floors: number[][];

  constructor(heightfield: Heightfield, stacks: Layer[][]) {
    this.#heightfield = heightfield;
    this.#stacks = stacks;
    this.#floors = stacks.map((stack) => flatFloorsOf(stack, heightfield.climb));
  }

  /** @param polygonHeight - The height of Detour's polygon there, which tells floors apart. */
  at(x: number, polygonHeight: number, z: number): number {
    const { origin, cellSize, tilesX, tilesZ, climb } = this.#heightfield;
    const u = (x - origin[0]) / cellSize - 0.5;
    const v = (z - origin[2]) / cellSize - 0.5;
    const tileX = Math.floor(u / tileSide);
    const tileZ = Math.floor(v / tileSide);
    const isInOneTile = u + 1 < (tileX + 1) * tileSide && v + 1 < (tileZ + 1) * tileSide;
    if (isInOneTile && tileX >= 0 && tileZ >= 0 && tileX < tilesX && tileZ < tilesZ)
      for (const floor of this.#floors[tileZ * tilesX + tileX])
        if (Math.abs(floor - polygonHeight) < climb) return floor;
    return this.#bilinear(u, polygonHeight, v);
  }

  /** Interpolates the four nearest cells. `u` and `v` are in cells. */
  #bilinear(u: number, polygonHeight: number, v: number): number {
    const { tilesX, tilesZ, height, climb } = this.#heightfield;
    const column = Math.floor(u);
    const row = Math.floor(v);
    let sum = 0;
    let weights = 0;
    for (let j = Math.max(row, 0); j <= row + 1 && j < tilesZ * tileSide; j++) {
      const tileZ = Math.floor(j / tileSide);
      for (let i = Math.max(column, 0); i <= column + 1 && i < tilesX * tileSide; i++) {
        const tileX = Math.floor(i / tileSide);
        const cell = (j - tileZ * tileSide) * tileSide + i - tileX * tileSide;
        const offset = offsetToGround(this.#stacks[tileZ * tilesX + tileX], cell, polygonHeight);
        if (Math.abs(offset) >= height + climb) continue;
        const weight = (1 - Math.abs(u - i)) * (1 - Math.abs(v - j)) + 1e-9;
        sum += offset * weight;
        weights += weight;
      }
    }
    return weights > 0 ? polygonHeight + sum / weights : polygonHeight;
  }
}
