// A baked level, as a layered heightfield: square tiles of cells, with several layers where floors overlap. Detour's
// polygons are built from it tile by tile, so an obstacle rebuilds only the tiles that it touches.

/** Cells along a tile's side. */
export const tileSide = 48;
export const tileCells = tileSide * tileSide;
/** Recast's area id for a walkable cell. Others have 0. */
export const walkable = 63;
export const maxCells = 2 ** 24;
/** Detour's polygon references have bits for no more. */
export const maxLayers = 2 ** 14;

/** The lists have an item for each cell, row by row along X. */
export interface Layer {
  /** Its tile. */
  x: number;
  z: number;
  /** The base of `heights`, in cell heights above the heightfield's origin. */
  base: number;
  heights: Uint8Array;
  areas: Uint8Array;
  /** Bits for -X, +Z, +X and -Z where the cell connects within this layer, then four for portals to other layers. */
  connections: Uint8Array;
  /** The exact height of the ground, which `heights` rounds up. */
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
