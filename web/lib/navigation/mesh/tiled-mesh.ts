// Detour's tiled navmesh for a Heightfield, rebuilt where obstacles change.
import { FwglError } from 'fwgl';
import type { Vec3 } from '../../math/types.js';
import {
  checkAllocation,
  hasFailed,
  horizontalDistance,
  type Raw,
  ResourceScope,
  recast,
  withScope,
} from '../recast.js';
import { carve, cellsUnder, type Footprint } from './footprint.js';
import { HeightSampler } from './height-sampler.js';
import { type Heightfield, type Layer, stackLayers, tileSide } from './heightfield.js';

/** How far a polygon's edge may deviate from the cells, in cells. Much less, and diagonal walls come out jagged. */
const maxSimplificationError = 1;
/** Scratch memory for building one layer's polygons. */
const workBytes = 2 ** 19;

/** What all meshes share. */
function makeTools() {
  const process = new recast.TileCacheMeshProcess();
  // Detour's filters pass only polygons that have a flag.
  process.process = (params: number, _areas: number, flags: number): void => {
    const first = recast.wrapPointer(flags, recast.UnsignedShortArray).getDataPointer() / 2;
    recast.HEAPU16.fill(1, first, first + recast.wrapPointer(params, recast.dtNavMeshCreateParams).polyCount);
  };
  return {
    process,
    detour: new recast.Detour(),
    builder: new recast.DetourTileCacheBuilder(),
    allocator: new recast.RecastLinearAllocator(workBytes),
    compressor: new recast.RecastFastLZCompressor(),
  };
}

let tools: ReturnType<typeof makeTools>;

export class TiledMesh {
  readonly heightfield: Heightfield;
  readonly heights: HeightSampler;
  readonly mesh: Raw<'NavMesh'>;
  readonly scope: ResourceScope;
  /** Incremented whenever polygons change. */
  version = 0;
  readonly #stacks: Layer[][];
  readonly #footprints = new Map<object, Footprint>();
  readonly #dirty = new Set<number>();
  /** Each layer's areas as its polygons were last made. */
  readonly #built = new Map<Layer, Uint8Array>();

  constructor(heightfield: Heightfield) {
    tools ??= makeTools();
    this.heightfield = heightfield;
    // An estimate for the polygons and the search's node pool.
    this.scope = new ResourceScope(this, 2 ** 18 + heightfield.layers.length * 2 ** 13);
    this.#stacks = stackLayers(heightfield);
    this.heights = new HeightSampler(heightfield, this.#stacks);
    this.mesh = this.scope.ownWrapper(new recast.NavMesh());
    withScope((scope) => {
      const params = scope.own(new recast.dtNavMeshParams());
      for (const [axis, coordinate] of heightfield.origin.entries()) params.set_orig(axis, coordinate);
      params.tileWidth = params.tileHeight = tileSide * heightfield.cellSize;
      params.maxTiles = 2 ** Math.ceil(Math.log2(Math.max(heightfield.layers.length, 2)));
      params.maxPolys = Math.min(2 ** 22 / params.maxTiles, 2 ** 12);
      checkAllocation(this.mesh.initTiled(params));
    });
    for (const { x, z } of heightfield.layers) this.#dirty.add(z * heightfield.tilesX + x);
  }

  /** Sets the point's y to the exact ground height. */
  snapToGround([x, y, z]: Vec3): Vec3 {
    return [x, this.heights.at(x, y, z), z];
  }

  /** Inserts points so that each segment stays within a cell's size of the ground. */
  followGround(points: Vec3[]): Vec3[] {
    return points.flatMap((point, i) => (i === 0 ? [point] : [...this.#bendsBetween(points[i - 1], point), point]));
  }

  #bendsBetween(from: Vec3, to: Vec3): Vec3[] {
    const { cellSize } = this.heightfield;
    const count = Math.ceil(horizontalDistance(from, to) / cellSize);
    const along = (i: number, axis: number): number => from[axis] + ((to[axis] - from[axis]) * i) / count;
    const heights = [from[1]];
    for (let i = 1; i < count; i++) heights.push(this.heights.at(along(i, 0), heights[i - 1], along(i, 2)));
    heights.push(to[1]);
    const split = (first: number, last: number): Vec3[] => {
      let [worst, most] = [0, cellSize];
      for (let i = first + 1; i < last; i++) {
        const gap = Math.abs(
          heights[first] + ((heights[last] - heights[first]) * (i - first)) / (last - first) - heights[i],
        );
        if (gap > most) [worst, most] = [i, gap];
      }
      return worst
        ? [...split(first, worst), [along(worst, 0), heights[worst], along(worst, 2)], ...split(worst, last)]
        : [];
    };
    return split(0, count);
  }

  /** Adds, moves or (with null) removes an obstacle. It takes effect at the next `update`. */
  setFootprint(owner: object, footprint: Footprint | null): void {
    for (const each of [this.#footprints.get(owner), footprint]) {
      if (!each) continue;
      const [[left, right], [back, front]] = ([0, 2] as const).map((axis) =>
        cellsUnder(this.heightfield, each, axis).map((cell) => Math.floor(cell / tileSide)),
      );
      for (let z = back; z <= front; z++)
        for (let x = left; x <= right; x++) this.#dirty.add(z * this.heightfield.tilesX + x);
    }
    if (footprint) this.#footprints.set(owner, footprint);
    else this.#footprints.delete(owner);
  }

  update(): void {
    for (const tile of this.#dirty) {
      this.#dirty.delete(tile);
      this.#stacks[tile].forEach((layer, layerIndex) => {
        const areas = layer.areas.slice();
        for (const footprint of this.#footprints.values()) carve(this.heightfield, layer, footprint, areas);
        if (this.#built.get(layer)?.every((area, cell) => area === areas[cell])) return;
        this.#built.set(layer, areas);
        this.version++;
        withScope((scope) => this.#build(scope, layer, layerIndex, areas));
      });
    }
  }

  /** The corners of each polygon, at the exact ground height. */
  *polygons(): Generator<Vec3[]> {
    for (let i = 0, count = this.mesh.getMaxTiles(); i < count; i++) {
      const tile = this.mesh.getTile(i);
      const polygonCount = recast.getPointer(tile.header) ? tile.header.polyCount : 0;
      for (let j = 0; j < polygonCount; j++) {
        const polygon = tile.get_polys(j);
        yield Array.from({ length: polygon.vertCount }, (_, corner) => {
          const at = polygon.get_verts(corner) * 3;
          return this.snapToGround([tile.get_verts(at), tile.get_verts(at + 1), tile.get_verts(at + 2)]);
        });
      }
    }
  }

  get isEmpty(): boolean {
    return this.polygons().next().done === true;
  }

  /** Nine numbers for each. */
  triangles(): Float32Array {
    const numbers: number[] = [];
    for (const corners of this.polygons())
      for (let i = 2; i < corners.length; i++) this.#subdivide(corners[0], corners[i - 1], corners[i], numbers);
    return new Float32Array(numbers);
  }

  /** Bisects a triangle's longest side until it follows the ground, as where it runs onto a ramp. */
  #subdivide(a: Vec3, b: Vec3, c: Vec3, numbers: number[]): void {
    const { cellSize, cellHeight } = this.heightfield;
    const length = horizontalDistance(a, b);
    if (length < horizontalDistance(b, c) || length < horizontalDistance(c, a)) {
      this.#subdivide(b, c, a, numbers);
      return;
    }
    const middleOf = (...points: Vec3[]): Vec3 =>
      a.map((_, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length) as Vec3;
    const probes = [middleOf(a, b), middleOf(b, c), middleOf(c, a), middleOf(a, b, c)];
    if (
      length < 4 * cellSize ||
      probes.every((probe) => Math.abs(this.heights.at(...probe) - probe[1]) < cellHeight / 3)
    ) {
      numbers.push(...a, ...b, ...c);
      return;
    }
    const middle = this.snapToGround(probes[0]);
    this.#subdivide(a, middle, c, numbers);
    this.#subdivide(middle, b, c, numbers);
  }

  /**
   * Builds one layer through a temporary tile cache. The cache's own obstacles are not used, since they keep no
   * clearance, are only boxes and cylinders, and are limited in size and number.
   */
  #build(scope: ResourceScope, layer: Layer, layerIndex: number, areas: Uint8Array): void {
    const { origin, cellSize, cellHeight, height, radius, climb } = this.heightfield;
    const header = scope.own(new recast.dtTileCacheLayerHeader());
    Object.assign(header, { magic: tools.detour.TILECACHE_MAGIC, version: tools.detour.TILECACHE_VERSION });
    Object.assign(header, { tx: layer.x, ty: layer.z, tlayer: layerIndex, hmin: layer.base, hmax: layer.base + 255 });
    const [square, last] = [{ width: tileSide, height: tileSide }, tileSide - 1];
    Object.assign(header, square, { minx: 0, miny: 0, maxx: last, maxy: last });
    const params = scope.own(new recast.dtTileCacheParams());
    Object.assign(params, square, { cs: cellSize, ch: cellHeight, maxTiles: 1, maxObstacles: 1 });
    // Detour rounds the climb down to cells again, in floats.
    Object.assign(params, { walkableHeight: height, walkableRadius: radius, walkableClimb: climb + cellHeight / 100 });
    params.maxSimplificationError = maxSimplificationError;
    const side = tileSide * cellSize;
    const starts = [layer.x * side, layer.base * cellHeight, layer.z * side];
    const lengths = [side, 255 * cellHeight, side];
    origin.forEach((coordinate, axis) => {
      params.set_orig(axis, coordinate);
      header.set_bmin(axis, coordinate + starts[axis]);
      header.set_bmax(axis, coordinate + starts[axis] + lengths[axis]);
    });

    const lists = [layer.heights, areas, layer.connections].map((list) =>
      scope.ownArray(new recast.UnsignedCharArray(), list),
    );
    const packed = scope.own(new recast.UnsignedCharArray());
    checkAllocation(
      !hasFailed(tools.builder.buildTileCacheLayer(tools.compressor, header, lists[0], lists[1], lists[2], packed)),
    );
    const cache = scope.ownWrapper(new recast.TileCache());
    checkAllocation(cache.init(params, tools.allocator, tools.compressor, tools.process));
    checkAllocation(!hasFailed(cache.addTile(packed, 0).status));
    if (hasFailed(cache.buildNavMeshTilesAt(layer.x, layer.z, this.mesh))) {
      const [x, z] = [0, 2].map((axis) => Math.round(origin[axis] + starts[axis] + side / 2));
      const message = `The ground near x ${x}, z ${z} is too intricate for a navmesh. Try a smaller cellSize.`;
      throw new FwglError('LIMIT_EXCEEDED', message);
    }
  }
}
