// A baked level, as plain data: square tiles of cells, in layers where floors lie over one another. Detour's polygons are
// made from it tile by tile, which is how obstacles come and go.

/** Cells along a tile's side. */
export const tileSide = 48;
export const tileCells = tileSide * tileSide;
/** Recast's area for a cell that can be stood on. Others have 0. */
export const walkable = 63;
export const maxCells = 2 ** 24;
/** Detour's references have room for no more. */
export const maxLayers = 2 ** 14;

/** The lists have an item for each cell, row by row along X. */
export interface Layer {
  /** Its tile. */
  x: number;
  z: number;
  /** What `heights` count from, in cell heights above the field's origin. */
  base: number;
  heights: Uint8Array;
  areas: Uint8Array;
  /** A bit for each of -X, +Z, +X and -Z where the cell joins one of this layer, then four for joining another layer. */
  connections: Uint8Array;
  /** The true height of the ground, which `heights` rounds up. */
  exactHeights: Float32Array;
}

export interface Heightfield {
  radius: number;
  height: number;
  climb: number;
  cellSize: number;
  cellHeight: number;
  origin: [number, number, number];
  tilesX: number;
  tilesZ: number;
  layers: Layer[];
}

/** The layers of each tile, at `z * tilesX + x`. */
export function stackLayers({ tilesX, tilesZ, layers }: Heightfield): Layer[][] {
  const stacks = Array.from({ length: tilesX * tilesZ }, (): Layer[] => []);
  for (const layer of layers) stacks[layer.z * tilesX + layer.x].push(layer);
  return stacks;
}
