// Graph searches on a mesh of any size. Detour's own stop with a partial result when their node pool runs out.
import type { Vec3 } from '../../math/types.js';
import type { TiledMesh } from '../mesh/tiled-mesh.js';
import { checkAllocation, hasFailed, listOf, type Raw, recast, withScope } from '../recast.js';

/** Detour numbers the nodes of a search in 16 bits. */
const maxNodes = 65_535;
/** DT_OUT_OF_NODES, a bit of a dtStatus. */
const outOfNodes = 1 << 5;
/** How many polygons of a breadth-first path A* refines at once. */
const stageLength = 1024;
const noLink = 0xffff_ffff;

/** A point on the mesh, and the polygon that it is in. */
export interface MeshLocation {
  polygon: number;
  point: Vec3;
}

export class PolygonSearch {
  readonly query: Raw<'NavMeshQuery'>;
  readonly #tiles: TiledMesh;
  readonly #filter: Raw<'dtQueryFilter'>;
  #nodes = 0;

  constructor(tiles: TiledMesh, filter: Raw<'dtQueryFilter'>) {
    this.#tiles = tiles;
    this.#filter = filter;
    this.query = tiles.scope.ownWrapper(new recast.NavMeshQuery());
    this.#setNodes(4096 + tiles.heightfield.layers.length * 48);
  }

  /** The corridor's polygons to the end, or toward it if it is unreachable. */
  corridor(start: MeshLocation, end: MeshLocation): number[] {
    const found = this.#aStar(start, end);
    if (found) return found;
    const parents = this.#breadthFirst(start.polygon, end.polygon);
    if (!parents.has(end.polygon)) return [start.polygon];
    const rough: number[] = [];
    for (let polygon = end.polygon; polygon; polygon = parents.get(polygon) as number) rough.push(polygon);
    rough.reverse();
    const polygons = [start.polygon];
    for (let at = 0, from = start; at < rough.length - 1; at += stageLength) {
      const stage = rough.slice(at, at + stageLength + 1);
      const to = at + stage.length === rough.length ? end : this.#cornerOf(stage[stageLength]);
      const better = this.#aStar(from, to);
      for (const polygon of (better?.at(-1) === to.polygon ? better : stage).slice(1)) polygons.push(polygon);
      from = to;
    }
    return polygons;
  }

  /** Every polygon that can be reached within a distance, nearest first. */
  reachable(start: MeshLocation, reach: number): number[] {
    const found = this.#withEnoughNodes(() =>
      withScope((scope) => {
        const [polygons, count] = [scope.own(new recast.UnsignedIntArray()), scope.own(new recast.IntRef())];
        // Parents and costs are not wanted. An array that was never sized has a null pointer, so Detour skips it.
        const [parents, costs] = [scope.own(new recast.UnsignedIntArray()), scope.own(new recast.FloatArray())];
        polygons.resize(this.#nodes);
        const [{ polygon, point }, filter, most] = [start, this.#filter, this.#nodes];
        const outputs = [polygons, parents, costs, count] as const;
        const status = this.query.findPolysAroundCircle(polygon, point, reach, filter, ...outputs, most);
        return status & outOfNodes ? null : listOf(polygons, count.value);
      }),
    );
    return found ?? [...this.#breadthFirst(start.polygon).keys()];
  }

  #setNodes(count: number): void {
    this.#nodes = Math.min(count, maxNodes);
    checkAllocation(!hasFailed(this.query.init(this.#tiles.mesh, this.#nodes)));
  }

  /** @param search - Returns null if it has run out of nodes. */
  #withEnoughNodes(search: () => number[] | null): number[] | null {
    for (;;) {
      const found = search();
      if (found || this.#nodes === maxNodes) return found;
      this.#setNodes(this.#nodes * 4);
    }
  }

  #aStar(start: MeshLocation, end: MeshLocation): number[] | null {
    return this.#withEnoughNodes(() =>
      withScope((scope) => {
        const [found, filter, query] = [scope.own(new recast.UnsignedIntArray()), this.#filter, this.query];
        const status = query.findPath(start.polygon, end.polygon, start.point, end.point, filter, found, this.#nodes);
        if (hasFailed(status) || found.size === 0) return [start.polygon];
        const polygons = listOf(found, found.size);
        return status & outOfNodes && polygons.at(-1) !== end.polygon ? null : polygons;
      }),
    );
  }

  /** Each polygon that was visited, with the one from which it was reached, or 0 for the start. */
  #breadthFirst(start: number, goal = 0): Map<number, number> {
    const parents = new Map([[start, 0]]);
    for (const polygon of parents.keys()) {
      if (polygon === goal) break;
      const { tile, poly } = this.#tiles.mesh.getTileAndPolyByRefUnsafe(polygon);
      for (let at = poly.firstLink >>> 0; at !== noLink; ) {
        const link = tile.get_links(at);
        const neighbour = link.ref >>> 0;
        if (neighbour && !parents.has(neighbour)) parents.set(neighbour, polygon);
        at = link.next >>> 0;
      }
    }
    return parents;
  }

  #cornerOf(polygon: number): MeshLocation {
    const { tile, poly } = this.#tiles.mesh.getTileAndPolyByRefUnsafe(polygon);
    const at = poly.get_verts(0) * 3;
    return { polygon, point: [tile.get_verts(at), tile.get_verts(at + 1), tile.get_verts(at + 2)] };
  }
}
