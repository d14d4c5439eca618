// Detour's polygons for a Field, kept up to date with the obstacles on it.
import { FwglError } from 'fwgl';
import { addressOf, briefly, Holder, hasFailed, levelDistance, need, type Point, type Raw, recast } from '../recast.js';
import { carve, cellsUnder, type Outline } from './footprint.js';
import { Ground } from './height-sampler.js';
import { type Field, type Layer, stackLayers, tileSide } from './heightfield.js';

/** How far a polygon's edge may stray from the cells' own, in cells. Much less, and slanted walls come out as stairs. */
const straying = 1;
/** Room for making the polygons of one layer. */
const workBytes = 2 ** 19;

/** What all meshes share. */
function makeTools() {
  const process = new recast.TileCacheMeshProcess();
  // Detour's filters pass only polygons that have a flag.
  process.process = (params: number, _areas: number, flags: number): void => {
    const first = addressOf(recast.wrapPointer(flags, recast.UnsignedShortArray)) / 2;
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

export class Tiles {
  readonly field: Field;
  readonly ground: Ground;
  readonly mesh: Raw<'NavMesh'>;
  readonly holder: Holder;
  /** Grows whenever polygons change. */
  edition = 0;
  readonly #stacks: Layer[][];
  readonly #outlines = new Map<object, Outline>();
  readonly #stale = new Set<number>();
  /** Each layer's areas as its polygons were last made. */
  readonly #built = new Map<Layer, Uint8Array>();

  constructor(field: Field) {
    tools ??= makeTools();
    this.field = field;
    // The polygons, and the nodes for searching them.
    this.holder = new Holder(this, 2 ** 18 + field.layers.length * 2 ** 13);
    this.#stacks = stackLayers(field);
    this.ground = new Ground(field, this.#stacks);
    this.mesh = this.holder.holdWrapper(new recast.NavMesh());
    briefly((holder) => {
      const params = holder.hold(new recast.dtNavMeshParams());
      for (const [axis, place] of field.origin.entries()) params.set_orig(axis, place);
      params.tileWidth = params.tileHeight = tileSide * field.cellSize;
      params.maxTiles = 2 ** Math.ceil(Math.log2(Math.max(field.layers.length, 2)));
      params.maxPolys = Math.min(2 ** 22 / params.maxTiles, 2 ** 12);
      need(this.mesh.initTiled(params));
    });
    for (const { x, z } of field.layers) this.#stale.add(z * field.tilesX + x);
  }

  /** The point, on the true ground. */
  grounded([x, y, z]: Point): Point {
    return [x, this.ground.at(x, y, z), z];
  }

  /** Points on the ground, with those that straight walks between them need to stay within a cell's size of it. */
  withBends(points: Point[]): Point[] {
    return points.flatMap((point, i) => (i === 0 ? [point] : [...this.#bendsBetween(points[i - 1], point), point]));
  }

  #bendsBetween(from: Point, to: Point): Point[] {
    const { cellSize } = this.field;
    const count = Math.ceil(levelDistance(from, to) / cellSize);
    const along = (i: number, axis: number): number => from[axis] + ((to[axis] - from[axis]) * i) / count;
    const heights = [from[1]];
    for (let i = 1; i < count; i++) heights.push(this.ground.at(along(i, 0), heights[i - 1], along(i, 2)));
    heights.push(to[1]);
    const split = (first: number, last: number): Point[] => {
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

  /** Puts, moves or (with null) takes away an obstacle, as of the next `update`. */
  setOutline(owner: object, outline: Outline | null): void {
    for (const each of [this.#outlines.get(owner), outline]) {
      if (!each) continue;
      const [[left, right], [back, front]] = ([0, 2] as const).map((axis) =>
        cellsUnder(this.field, each, axis).map((cell) => Math.floor(cell / tileSide)),
      );
      for (let z = back; z <= front; z++)
        for (let x = left; x <= right; x++) this.#stale.add(z * this.field.tilesX + x);
    }
    if (outline) this.#outlines.set(owner, outline);
    else this.#outlines.delete(owner);
  }

  update(): void {
    for (const tile of this.#stale) {
      this.#stale.delete(tile);
      this.#stacks[tile].forEach((layer, level) => {
        const areas = layer.areas.slice();
        for (const outline of this.#outlines.values()) carve(this.field, layer, outline, areas);
        if (this.#built.get(layer)?.every((area, cell) => area === areas[cell])) return;
        this.#built.set(layer, areas);
        this.edition++;
        briefly((holder) => this.#build(holder, layer, level, areas));
      });
    }
  }

  /** The corners of each polygon, on the true ground. */
  *polygons(): Generator<Point[]> {
    for (let i = 0, count = this.mesh.getMaxTiles(); i < count; i++) {
      const tile = this.mesh.getTile(i);
      const polygonCount = recast.getPointer(tile.header) ? tile.header.polyCount : 0;
      for (let j = 0; j < polygonCount; j++) {
        const polygon = tile.get_polys(j);
        yield Array.from({ length: polygon.vertCount }, (_, corner) => {
          const at = polygon.get_verts(corner) * 3;
          return this.grounded([tile.get_verts(at), tile.get_verts(at + 1), tile.get_verts(at + 2)]);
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
      for (let i = 2; i < corners.length; i++) this.#drape(corners[0], corners[i - 1], corners[i], numbers);
    return new Float32Array(numbers);
  }

  /** Halves a triangle across its longest side until it lies on the ground, as one that runs onto a ramp does not. */
  #drape(a: Point, b: Point, c: Point, numbers: number[]): void {
    const { cellSize, cellHeight } = this.field;
    const length = levelDistance(a, b);
    if (length < levelDistance(b, c) || length < levelDistance(c, a)) {
      this.#drape(b, c, a, numbers);
      return;
    }
    const middleOf = (...points: Point[]): Point =>
      a.map((_, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length) as Point;
    const probes = [middleOf(a, b), middleOf(b, c), middleOf(c, a), middleOf(a, b, c)];
    if (
      length < 4 * cellSize ||
      probes.every((probe) => Math.abs(this.ground.at(...probe) - probe[1]) < cellHeight / 3)
    ) {
      numbers.push(...a, ...b, ...c);
      return;
    }
    const middle = this.grounded(probes[0]);
    this.#drape(a, middle, c, numbers);
    this.#drape(middle, b, c, numbers);
  }

  /**
   * Through a tile cache that lasts for this one layer. Its own obstacles are not used, since they keep no margin,
   * are only boxes and cylinders, and are limited in size and number.
   */
  #build(holder: Holder, layer: Layer, level: number, areas: Uint8Array): void {
    const { origin, cellSize, cellHeight, height, radius, climb } = this.field;
    const header = holder.hold(new recast.dtTileCacheLayerHeader());
    Object.assign(header, { magic: tools.detour.TILECACHE_MAGIC, version: tools.detour.TILECACHE_VERSION });
    Object.assign(header, { tx: layer.x, ty: layer.z, tlayer: level, hmin: layer.base, hmax: layer.base + 255 });
    Object.assign(header, {
      width: tileSide,
      height: tileSide,
      minx: 0,
      miny: 0,
      maxx: tileSide - 1,
      maxy: tileSide - 1,
    });
    const params = holder.hold(new recast.dtTileCacheParams());
    Object.assign(params, {
      cs: cellSize,
      ch: cellHeight,
      width: tileSide,
      height: tileSide,
      maxTiles: 1,
      maxObstacles: 1,
    });
    // Detour rounds the climb down to cells again, in floats.
    Object.assign(params, { walkableHeight: height, walkableRadius: radius, walkableClimb: climb + cellHeight / 100 });
    params.maxSimplificationError = straying;
    const side = tileSide * cellSize;
    const [starts, lengths] = [
      [layer.x * side, layer.base * cellHeight, layer.z * side],
      [side, 255 * cellHeight, side],
    ];
    origin.forEach((place, axis) => {
      params.set_orig(axis, place);
      header.set_bmin(axis, place + starts[axis]);
      header.set_bmax(axis, place + starts[axis] + lengths[axis]);
    });

    const lists = [layer.heights, areas, layer.joins].map((list) =>
      holder.holdArray(new recast.UnsignedCharArray(), list),
    );
    const packed = holder.hold(new recast.UnsignedCharArray());
    need(!hasFailed(tools.builder.buildTileCacheLayer(tools.compressor, header, lists[0], lists[1], lists[2], packed)));
    const cache = holder.holdWrapper(new recast.TileCache());
    need(cache.init(params, tools.allocator, tools.compressor, tools.process));
    need(!hasFailed(cache.addTile(packed, 0).status));
    if (hasFailed(cache.buildNavMeshTilesAt(layer.x, layer.z, this.mesh))) {
      const [x, z] = [0, 2].map((axis) => Math.round(origin[axis] + starts[axis] + side / 2));
      const message = `The ground near x ${x}, z ${z} is too intricate for a navmesh. Try a smaller cellSize.`;
      throw new FwglError('LIMIT_EXCEEDED', message);
    }
  }
}
