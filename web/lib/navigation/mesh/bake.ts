// Voxelises triangles into a Heightfield with Recast.

import { FwglError } from 'fwgl';
import * as box from '../../math/box.js';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { Triangles } from '../../systems/index.js';
import { checkAllocation, type Raw, type ResourceScope, recast, withScope } from '../recast.js';
import type { NavmeshAttributes } from '../schema.generated.js';
import { type Heightfield, type Layer, maxCells, maxLayers, tileCells, tileSide } from './heightfield.js';

/** Without a given cell size, cells grow so that a level has at most this many. */
const defaultMaxCells = 4e6;
/** Recast keeps a height in 13 bits. */
const maxCellHeights = 8000;

/** The grid for a level, with no layers yet. */
function planHeightfield(settings: NavmeshAttributes, { min, max }: box.Box): Heightfield {
  const [width, rise, depth] = vec.subtract(max, min);
  const fitting = Math.max(Math.sqrt((width * depth) / defaultMaxCells), Math.max(width, depth) / 2 ** 14);
  const cellSize = settings.cellSize ?? Math.max(settings.radius / 4, fitting);
  const gradient = Math.tan((settings.slope * Math.PI) / 180);
  // A slope across a whole tile must fit in a layer's 8-bit heights.
  const cellHeight = Math.max(cellSize / 2, (cellSize * gradient) / 3.5, rise / maxCellHeights);
  const [tilesX, tilesZ] = [width, depth].map((length) => Math.ceil((length / cellSize + 2) / tileSide));
  if (!(tilesX * tilesZ * tileCells <= maxCells && cellSize < 1e6)) {
    const size = [width, depth].map((length) => Number(length.toPrecision(4))).join(' by ');
    const mend = 'Give it a larger cellSize, or name what lies far off in its "ignore".';
    throw new FwglError('LIMIT_EXCEEDED', `A level of ${size} is too large for cells of ${cellSize}. ${mend}`);
  }
  return {
    radius: settings.radius,
    height: settings.height,
    // Voxelised, a slope is a staircase, each step of which must be climbable.
    climb: Math.max(settings.climb, 2 * cellSize * gradient + cellHeight),
    cellSize,
    cellHeight,
    origin: [min[0] - cellSize, min[1] - cellHeight * 1.75, min[2] - cellSize],
    tilesX,
    tilesZ,
    layers: [],
  };
}

/** The indices of the triangles that reach into each tile or its border. */
function sortIntoTiles(heightfield: Heightfield, { positions, indices }: Triangles, border: number): number[][] {
  const bins = Array.from({ length: heightfield.tilesX * heightfield.tilesZ }, (): number[] => []);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    const span = (axis: number, tiles: number): number[] => {
      const [p, q, r] = [positions[a * 3 + axis], positions[b * 3 + axis], positions[c * 3 + axis]];
      const tileAt = (position: number, margin: number): number =>
        Math.floor(((position - heightfield.origin[axis]) / heightfield.cellSize + margin) / tileSide);
      return [Math.max(tileAt(Math.min(p, q, r), -border), 0), Math.min(tileAt(Math.max(p, q, r), border), tiles - 1)];
    };
    const [[left, right], [back, front]] = [span(0, heightfield.tilesX), span(2, heightfield.tilesZ)];
    for (let z = back; z <= front; z++)
      for (let x = left; x <= right; x++) bins[z * heightfield.tilesX + x].push(a, b, c);
  }
  return bins;
}

/** Gives each cell of a tile's layers the exact height of the triangle under its centre. */
function sampleHeights(heightfield: Heightfield, layers: Layer[], positions: Float32Array, corners: number[]): void {
  const { origin, cellSize, cellHeight, climb } = heightfield;
  const topOf = (layer: Layer, cell: number): number => origin[1] + (layer.base + layer.heights[cell]) * cellHeight;
  const [left, back] = [layers[0].x * tileSide + 0.5, layers[0].z * tileSide + 0.5];
  const inCells = (index: number): Vec3 => [
    (positions[index * 3] - origin[0]) / cellSize - left,
    positions[index * 3 + 1],
    (positions[index * 3 + 2] - origin[2]) / cellSize - back,
  ];
  for (let at = 0; at < corners.length; at += 3) {
    const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = corners.slice(at, at + 3).map(inCells);
    const area = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
    if (!(area > 0)) continue;
    const [lastX, lastZ] = [Math.max(ax, bx, cx), Math.max(az, bz, cz)].map((last) => Math.min(last, tileSide - 1));
    for (let z = Math.max(Math.ceil(Math.min(az, bz, cz)), 0); z <= lastZ; z++) {
      for (let x = Math.max(Math.ceil(Math.min(ax, bx, cx)), 0); x <= lastX; x++) {
        const u = ((z - az) * (cx - ax) - (x - ax) * (cz - az)) / area;
        const v = ((bz - az) * (x - ax) - (bx - ax) * (z - az)) / area;
        if (u < -1e-6 || v < -1e-6 || u + v > 1 + 1e-6) continue;
        const y = ay + u * (by - ay) + v * (cy - ay);
        const cell = z * tileSide + x;
        for (const layer of layers) {
          const below = topOf(layer, cell) - y;
          if (below > -cellHeight / 8 && below < climb + cellHeight && y > layer.exactHeights[cell])
            layer.exactHeights[cell] = y;
        }
      }
    }
  }
  for (const layer of layers) {
    for (let cell = 0; cell < tileCells; cell++) {
      if (layer.areas[cell] === 0) layer.exactHeights[cell] = 0;
      else if (layer.exactHeights[cell] === -Infinity) layer.exactHeights[cell] = topOf(layer, cell);
    }
  }
}

class TileBaker {
  readonly #heightfield: Heightfield;
  readonly #slope: number;
  readonly #top: number;
  readonly #rc: Raw<'Recast'>;
  readonly #context: Raw<'rcContext'>;
  readonly #vertices: Raw<'FloatArray'>;
  /** The erosion radius, in cells. */
  readonly #margin: number;
  readonly border: number;

  constructor(scope: ResourceScope, heightfield: Heightfield, slope: number, top: number, positions: Float32Array) {
    this.#heightfield = heightfield;
    // Recast leaves out a slope that equals its limit.
    this.#slope = slope + 0.01;
    this.#top = top + 2 * heightfield.cellHeight;
    this.#rc = scope.own(new recast.Recast());
    this.#context = scope.own(new recast.rcContext());
    this.#vertices = scope.ownArray(new recast.FloatArray(), positions);
    this.#margin = Math.ceil(heightfield.radius / heightfield.cellSize - 1e-6);
    this.border = this.#margin + 3;
  }

  bakeTile(scope: ResourceScope, x: number, z: number, corners: number[]): Layer[] {
    const { origin, cellSize, cellHeight } = this.#heightfield;
    const [rc, context, vertices, border] = [this.#rc, this.#context, this.#vertices, this.border];
    const height = Math.max(Math.ceil(this.#heightfield.height / cellHeight - 1e-6), 3);
    const climb = Math.floor(this.#heightfield.climb / cellHeight + 1e-6);
    const side = tileSide + 2 * border;
    const left = origin[0] + (x * tileSide - border) * cellSize;
    const back = origin[2] + (z * tileSide - border) * cellSize;
    const min = [left, origin[1], back];
    const max = [left + side * cellSize, this.#top, back + side * cellSize];

    const count = corners.length / 3;
    const triangles = scope.ownArray(new recast.IntArray(), new Uint32Array(corners));
    const areas = scope.ownArray(new recast.UnsignedCharArray(), new Uint8Array(count));
    const spans = scope.own(rc.allocHeightfield(), (it) => rc.freeHeightfield(it));
    checkAllocation(rc.createHeightfield(context, spans, side, side, min, max, cellSize, cellHeight));
    rc.markWalkableTriangles(context, this.#slope, vertices, vertices.size / 3, triangles, count, areas);
    checkAllocation(rc.rasterizeTriangles(context, vertices, vertices.size / 3, triangles, areas, count, spans, climb));
    rc.filterLowHangingWalkableObstacles(context, climb, spans);
    rc.filterLedgeSpans(context, height, climb, spans);
    rc.filterWalkableLowHeightSpans(context, height, spans);

    const compact = scope.own(rc.allocCompactHeightfield(), (it) => rc.freeCompactHeightfield(it));
    checkAllocation(rc.buildCompactHeightfield(context, height, climb, spans, compact));
    checkAllocation(rc.erodeWalkableArea(context, this.#margin, compact));
    const set = scope.own(rc.allocHeightfieldLayerSet(), (it) => rc.freeHeightfieldLayerSet(it));
    if (!rc.buildHeightfieldLayers(context, compact, border, height, set)) {
      const position = [left, back].map((at) => Math.round(at + (side * cellSize) / 2));
      const message = `The level has too many floors or separate patches near x ${position[0]}, z ${position[1]}.`;
      throw new FwglError('LIMIT_EXCEEDED', `${message} Try another cellSize, or name the clutter in "ignore".`);
    }

    const copy = (array: Raw<'UnsignedCharArray'>): Uint8Array =>
      recast.HEAPU8.slice(scope.own(array).getDataPointer(), array.getDataPointer() + tileCells);
    return Array.from({ length: set.nlayers }, (_, i) => set.get_layers(i)).map((layer) => ({
      x,
      z,
      base: layer.hmin,
      heights: copy(rc.getHeightfieldLayerHeights(layer)),
      areas: copy(rc.getHeightfieldLayerAreas(layer)),
      connections: copy(rc.getHeightfieldLayerCons(layer)),
      exactHeights: new Float32Array(tileCells).fill(-Infinity),
    }));
  }
}

export function emptyHeightfield(settings: NavmeshAttributes): Heightfield {
  return planHeightfield(settings, { min: [0, 0, 0], max: [0, 0, 0] });
}

export function bake(geometry: Triangles, settings: NavmeshAttributes): Heightfield {
  if (geometry.indices.length === 0) return emptyHeightfield(settings);
  const bounds = box.fromPoints(geometry.positions, geometry.indices);
  const heightfield = planHeightfield(settings, bounds);
  // Recast's distance field has 8 bits, with two units to a cell.
  if (heightfield.radius / heightfield.cellSize > 64) {
    const message = `A cellSize of ${heightfield.cellSize} is too fine for a radius of ${heightfield.radius}.`;
    throw new FwglError('LIMIT_EXCEEDED', `${message} A quarter of the radius is usual, and a 64th is the least.`);
  }
  withScope((scope) => {
    const baker = new TileBaker(scope, heightfield, settings.slope, bounds.max[1], geometry.positions);
    sortIntoTiles(heightfield, geometry, baker.border).forEach((corners, i) => {
      if (corners.length === 0) return;
      const [x, z] = [i % heightfield.tilesX, Math.floor(i / heightfield.tilesX)];
      const layers = withScope((own) => baker.bakeTile(own, x, z, corners));
      if (layers.length > 0) sampleHeights(heightfield, layers, geometry.positions, corners);
      if (heightfield.layers.push(...layers) > maxLayers)
        throw new FwglError(
          'LIMIT_EXCEEDED',
          'The level has too much ground for its cells. Give it a larger cellSize.',
        );
    });
  });
  return heightfield;
}
