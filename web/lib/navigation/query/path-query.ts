// Navmesh queries. Heights here are those of Detour's flat polygons, until `toPath` snaps them to the ground.
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { tileSide } from '../mesh/heightfield.js';
import type { TiledMesh } from '../mesh/tiled-mesh.js';
import { hasFailed, horizontalDistance, listOf, type Raw, recast } from '../recast.js';
import { type MeshLocation, PolygonSearch } from './polygon-search.js';

/**
 * A path on a {@link NavMesh}.
 * @public
 */
export interface Path {
  /**
   * `complete` if it reaches its goal, and `partial` if it ends at the nearest reachable point. It has no points if the
   * start is `off-mesh`, or if the mesh is `empty` or missing.
   */
  status: 'complete' | 'partial' | 'off-mesh' | 'empty';
  /** Its corners in world space, from start to end. */
  points: [number, number, number][];
  /** The sum of its segments' lengths. */
  length: number;
}

export interface Corridor {
  /** In order from start to end. */
  polygons: number[];
  corners: MeshLocation[];
  end: MeshLocation;
  isComplete: boolean;
}

/** The limit for one raycast. The longest level has fewer tiles along it. */
const maxPolygons = 2 ** 16;
/** A long path is optimised in pieces of this many corners, since each shortcut measures its whole piece again. */
const pieceLength = 48;
/** How many corners one shortcut may skip. */
const maxShortcut = 6;

export function noPath(status: 'off-mesh' | 'empty'): Path {
  return { status, points: [], length: 0 };
}

function lengthOf(points: Vec3[]): number {
  return points.reduce((sum, point, i) => sum + (i > 0 ? vec.distance(points[i - 1], point) : 0), 0);
}

/** Detour's output parameters, shared by all meshes. */
function makeScratch() {
  const scratch = {
    filter: new recast.dtQueryFilter(),
    polygon: new recast.UnsignedIntRef(),
    point: new recast.Vec3(),
    isOver: new recast.BoolRef(),
    count: new recast.IntRef(),
    polygons: new recast.UnsignedIntArray(),
    corners: new recast.FloatArray(),
    cornerFlags: new recast.UnsignedCharArray(),
    cornerPolygons: new recast.UnsignedIntArray(),
    hit: new recast.dtRaycastHit(),
    crossed: new recast.UnsignedIntArray(),
  };
  scratch.crossed.resize(maxPolygons);
  // The bindings cannot set dtRaycastHit's `path` pointer, which is its sixth word.
  recast.HEAPU32[recast.getPointer(scratch.hit) / 4 + 5] = scratch.crossed.getDataPointer();
  scratch.hit.maxPath = maxPolygons;
  return scratch;
}

let scratch: ReturnType<typeof makeScratch>;

const scratchPoint = (): Vec3 => [scratch.point.x, scratch.point.y, scratch.point.z];

export class PathQuery {
  readonly tiles: TiledMesh;
  readonly #detourQuery: Raw<'NavMeshQuery'>;
  readonly #search: PolygonSearch;

  constructor(tiles: TiledMesh) {
    scratch ??= makeScratch();
    this.tiles = tiles;
    this.#search = new PolygonSearch(tiles, scratch.filter);
    this.#detourQuery = this.#search.query;
  }

  /** Where an agent at this point stands, even if it is in an eroded margin or its origin is well above its feet. */
  locate(point: Vec3): MeshLocation | null {
    const { radius, height, cellSize } = this.tiles.heightfield;
    const [across, up] = [3 * radius + 3 * cellSize, 2 * height];
    const location = this.#nearestInBox(this.#clampToRange(point), across, up);
    if (!location || horizontalDistance(location.point, point) > across) return null;
    return Math.abs(location.point[1] - point[1]) <= up ? location : null;
  }

  nearest(given: Vec3): MeshLocation | null {
    const point = this.#clampToRange(given);
    for (let reach = 2 * this.tiles.heightfield.radius; reach < this.#span() * 16; reach *= 4) {
      const location = this.#nearestInBox(point, reach, reach);
      if (!location) continue;
      // A point in a corner of the search box may be farther than one just outside its side.
      const away = vec.distance(location.point, point);
      return away > reach ? (this.#nearestInBox(point, away, away) ?? location) : location;
    }
    return null;
  }

  closestOn(polygon: number, point: Vec3): MeshLocation {
    this.#detourQuery.closestPointOnPoly(polygon, point, scratch.point, scratch.isOver);
    return { polygon, point: scratchPoint() };
  }

  /** The polygons along a straight walk, or null if it meets an edge or ends on another floor. */
  raycast(from: MeshLocation, to: Vec3): number[] | null {
    const { hit, filter, crossed } = scratch;
    if (hasFailed(this.#detourQuery.raycast(from.polygon, from.point, to, filter, 0, hit, 0))) return null;
    const { cellSize, climb } = this.tiles.heightfield;
    // A point on the very edge counts as reached.
    if (hit.pathCount === 0 || (1 - hit.t) * horizontalDistance(from.point, to) > cellSize / 100) return null;
    const polygons = listOf(crossed, hit.pathCount);
    return vec.distance(this.closestOn(polygons[polygons.length - 1], to).point, to) <= climb ? polygons : null;
  }

  find(start: MeshLocation, goal: Vec3): Corridor {
    const { radius, height, climb, cellSize } = this.tiles.heightfield;
    const wanted = this.nearest(goal) ?? start;
    let end = wanted;
    let polygons = this.#findPolygons(start, end);
    if (polygons.at(-1) !== end.polygon) {
      end = this.#nearestReachable(start, goal);
      polygons = this.#findPolygons(start, end);
      end = this.closestOn(polygons[polygons.length - 1], end.point);
    }
    const isAt = ({ point }: MeshLocation, across: number, up: number): boolean =>
      horizontalDistance(point, goal) <= across && Math.abs(this.tiles.heights.at(...point) - goal[1]) <= up;
    const isCutOff = end !== wanted && isAt(wanted, cellSize, climb);
    const isComplete = !isCutOff && isAt(end, 1.5 * radius + 2 * cellSize, height);
    return { ...this.#optimize(start, end, polygons), end, isComplete };
  }

  straightPath(from: Vec3, to: Vec3, polygons: number[]): MeshLocation[] {
    const { corners, cornerFlags, cornerPolygons, count } = scratch;
    scratch.polygons.resize(polygons.length);
    recast.HEAPU32.set(polygons, scratch.polygons.getDataPointer() / 4);
    // There is at most one corner between two polygons, and one at each end.
    const maxCorners = polygons.length + 2;
    corners.resize(maxCorners * 3);
    cornerFlags.resize(maxCorners);
    cornerPolygons.resize(maxCorners);
    count.value = 0;
    const [query, path] = [this.#detourQuery, scratch.polygons];
    query.findStraightPath(from, to, path, corners, cornerFlags, cornerPolygons, count, maxCorners, 0);
    return listOf(cornerPolygons, count.value).map((polygon, i) => ({
      polygon,
      point: [corners.get(i * 3), corners.get(i * 3 + 1), corners.get(i * 3 + 2)],
    }));
  }

  toPath(corners: MeshLocation[], isComplete: boolean): Path {
    const { cellSize } = this.tiles.heightfield;
    const grounded = corners
      .filter(({ point }, i) => i === 0 || vec.distance(point, corners[i - 1].point) > cellSize / 1000)
      .map(({ point }) => this.tiles.snapToGround(point));
    const points = this.tiles.followGround(grounded);
    return { status: isComplete ? 'complete' : 'partial', points, length: lengthOf(points) };
  }

  /** An upper bound on any distance in the heightfield. */
  #span(): number {
    const { tilesX, tilesZ, cellSize, cellHeight } = this.tiles.heightfield;
    return (tilesX + tilesZ) * tileSide * cellSize + 2 ** 13 * cellHeight;
  }

  /** Detour uses floats and integer tile coordinates, so a very distant point is pulled in towards the origin. */
  #clampToRange(point: Vec3): Vec3 {
    const { origin } = this.tiles.heightfield;
    const share = (2 * this.#span()) / vec.distance(point, origin);
    return share >= 1 ? point : (point.map((at, axis) => origin[axis] + (at - origin[axis]) * share) as Vec3);
  }

  #nearestInBox(point: Vec3, across: number, up: number): MeshLocation | null {
    const { filter, polygon, isOver } = scratch;
    polygon.value = 0;
    this.#detourQuery.findNearestPoly(point, [across, up, across], filter, polygon, scratch.point, isOver);
    return polygon.value ? { polygon: polygon.value >>> 0, point: scratchPoint() } : null;
  }

  /** The corridor's polygons to the end, or toward it if it is unreachable. */
  #findPolygons(start: MeshLocation, end: MeshLocation): number[] {
    const direct = this.raycast(start, end.point);
    return direct?.at(-1) === end.polygon ? direct : this.#search.corridor(start, end);
  }

  /** Detour's own partial paths end at whichever polygon has an edge near the goal, which may be far from the best. */
  #nearestReachable(start: MeshLocation, given: Vec3): MeshLocation {
    const goal = this.#clampToRange(given);
    // Polygons come nearest first, so in a near tie the shorter walk wins.
    const tie = this.tiles.heightfield.cellSize * 1.5;
    let best = start;
    for (const polygon of this.#search.reachable(start, this.#span())) {
      const location = this.closestOn(polygon, goal);
      if (vec.distance(location.point, goal) < vec.distance(best.point, goal) - (best === start ? 0 : tie))
        best = location;
    }
    return best;
  }

  /** Detour's A* runs through edge midpoints, and so bends at tile corners. This shortcuts them with raycasts. */
  #optimize(start: MeshLocation, end: MeshLocation, found: number[]): Pick<Corridor, 'polygons' | 'corners'> {
    const corners = this.straightPath(start.point, end.point, found);
    if (corners.length <= pieceLength) return this.#optimizePiece(start.point, end.point, found, corners);
    const polygons = [found[0]];
    for (let first = 0, from = 0; first < corners.length - 1; first += pieceLength) {
      const piece = corners.slice(first, first + pieceLength + 1);
      const last = piece[piece.length - 1];
      const to = first + piece.length === corners.length ? found.length - 1 : found.indexOf(last.polygon, from);
      const tight = this.#optimizePiece(piece[0].point, last.point, found.slice(from, to + 1), piece);
      for (const polygon of tight.polygons.slice(1)) polygons.push(polygon);
      from = to;
    }
    return { polygons, corners: this.straightPath(start.point, end.point, polygons) };
  }

  #optimizePiece(
    start: Vec3,
    end: Vec3,
    found: number[],
    loose: MeshLocation[],
  ): Pick<Corridor, 'polygons' | 'corners'> {
    const measure = (locations: MeshLocation[]): number => lengthOf(locations.map(({ point }) => point));
    let [polygons, corners] = [found, loose];
    for (let from = 0; from + 2 < corners.length; from++) {
      for (let to = Math.min(from + maxShortcut, corners.length - 1); to > from + 1; to--) {
        const cut = this.raycast(corners[from], corners[to].point);
        if (!cut) continue;
        const leaves = polygons.indexOf(cut[0]);
        const connections = polygons.findLastIndex((polygon) => cut.includes(polygon));
        if (leaves < 0 || connections <= leaves) continue;
        const shorter = [
          ...polygons.slice(0, leaves),
          ...cut.slice(0, cut.indexOf(polygons[connections])),
          ...polygons.slice(connections),
        ];
        const fewer = this.straightPath(start, end, shorter);
        if (measure(fewer) > measure(corners) - this.tiles.heightfield.cellSize / 100) continue;
        [polygons, corners] = [shorter, fewer];
        from = Math.max(from - 2, -1);
        break;
      }
    }
    return { polygons, corners };
  }
}
