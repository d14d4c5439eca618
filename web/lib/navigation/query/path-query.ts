// Questions about a mesh. Heights here are those of Detour's flat polygons, until `toPath` puts them on the ground.
import { tileSide } from '../mesh/heightfield.js';
import type { Tiles } from '../mesh/tiled-mesh.js';
import { addressOf, distance, hasFailed, levelDistance, listOf, type Point, type Raw, recast } from '../recast.js';
import { Search } from './polygon-search.js';

/**
 * A way over a {@link NavMesh}.
 * @public
 */
export interface Path {
  /**
   * `complete` if it reaches its goal, and `partial` if it ends as near as can be reached. It has no points if the start is
   * `off-mesh`, or if the mesh is `empty` or missing.
   */
  status: 'complete' | 'partial' | 'off-mesh' | 'empty';
  /** Its corners in the world, from start to end. */
  points: [number, number, number][];
  /** Along its corners. */
  length: number;
}

/** A point of the mesh. */
export interface Spot {
  polygon: number;
  point: Point;
}

export interface Way {
  /** From the start's to the end's. */
  polygons: number[];
  corners: Spot[];
  end: Spot;
  isComplete: boolean;
}

/** Of one straight line. The longest level has fewer tiles along it. */
const mostPolygons = 2 ** 16;
/** A long path is tightened in pieces of so many corners, since each short cut measures all of its piece again. */
const pieceLength = 48;
/** How many corners one short cut may pass. */
const longestCut = 6;

export function noPath(status: 'off-mesh' | 'empty'): Path {
  return { status, points: [], length: 0 };
}

function lengthOf(points: Point[]): number {
  return points.reduce((sum, point, i) => sum + (i > 0 ? distance(points[i - 1], point) : 0), 0);
}

/** Where Detour writes its answers, for all meshes. */
function makeSlate() {
  const slate = {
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
  slate.crossed.resize(mostPolygons);
  // The glue cannot set dtRaycastHit's pointer to its list, which is its sixth word.
  recast.HEAPU32[recast.getPointer(slate.hit) / 4 + 5] = addressOf(slate.crossed);
  slate.hit.maxPath = mostPolygons;
  return slate;
}

let slate: ReturnType<typeof makeSlate>;

const answeredPoint = (): Point => [slate.point.x, slate.point.y, slate.point.z];

export class Paths {
  readonly tiles: Tiles;
  readonly #query: Raw<'NavMeshQuery'>;
  readonly #search: Search;

  constructor(tiles: Tiles) {
    slate ??= makeSlate();
    this.tiles = tiles;
    this.#search = new Search(tiles, slate.filter);
    this.#query = this.#search.query;
  }

  /** Where something at this point stands, though it be in a margin, or have its origin well above its feet. */
  standing(point: Point): Spot | null {
    const { radius, height, cellSize } = this.tiles.field;
    const [across, up] = [3 * radius + 3 * cellSize, 2 * height];
    const spot = this.#nearestInBox(this.#inReach(point), across, up);
    return spot && levelDistance(spot.point, point) <= across && Math.abs(spot.point[1] - point[1]) <= up ? spot : null;
  }

  nearest(given: Point): Spot | null {
    const point = this.#inReach(given);
    for (let reach = 2 * this.tiles.field.radius; reach < this.#span() * 16; reach *= 4) {
      const spot = this.#nearestInBox(point, reach, reach);
      if (!spot) continue;
      // One in a corner of the box may be farther than one just outside its side.
      const away = distance(spot.point, point);
      return away > reach ? (this.#nearestInBox(point, away, away) ?? spot) : spot;
    }
    return null;
  }

  closestOn(polygon: number, point: Point): Spot {
    this.#query.closestPointOnPoly(polygon, point, slate.point, slate.isOver);
    return { polygon, point: answeredPoint() };
  }

  /** The polygons along a straight walk, or null if it meets an edge or ends on another floor. */
  straight(from: Spot, to: Point): number[] | null {
    const { hit, filter, crossed } = slate;
    if (hasFailed(this.#query.raycast(from.polygon, from.point, to, filter, 0, hit, 0))) return null;
    const { cellSize, climb } = this.tiles.field;
    // A point on the very edge counts as reached.
    if (hit.pathCount === 0 || (1 - hit.t) * levelDistance(from.point, to) > cellSize / 100) return null;
    const polygons = listOf(crossed, hit.pathCount);
    return distance(this.closestOn(polygons[polygons.length - 1], to).point, to) <= climb ? polygons : null;
  }

  find(start: Spot, goal: Point): Way {
    const { radius, height, climb, cellSize } = this.tiles.field;
    const wanted = this.nearest(goal) ?? start;
    let end = wanted;
    let polygons = this.#corridor(start, end);
    if (polygons.at(-1) !== end.polygon) {
      end = this.#nearestReachable(start, goal);
      polygons = this.#corridor(start, end);
      end = this.closestOn(polygons[polygons.length - 1], end.point);
    }
    const isAt = ({ point }: Spot, across: number, up: number): boolean =>
      levelDistance(point, goal) <= across && Math.abs(this.tiles.ground.at(...point) - goal[1]) <= up;
    const isCutOff = end !== wanted && isAt(wanted, cellSize, climb);
    const isComplete = !isCutOff && isAt(end, 1.5 * radius + 2 * cellSize, height);
    return { ...this.#tighten(start, end, polygons), end, isComplete };
  }

  cornersAlong(from: Point, to: Point, polygons: number[]): Spot[] {
    const { corners, cornerFlags, cornerPolygons, count } = slate;
    slate.polygons.resize(polygons.length);
    recast.HEAPU32.set(polygons, addressOf(slate.polygons) / 4);
    // There is at most one between each two polygons, and one at each end.
    const mostCorners = polygons.length + 2;
    corners.resize(mostCorners * 3);
    cornerFlags.resize(mostCorners);
    cornerPolygons.resize(mostCorners);
    count.value = 0;
    this.#query.findStraightPath(from, to, slate.polygons, corners, cornerFlags, cornerPolygons, count, mostCorners, 0);
    return listOf(cornerPolygons, count.value).map((polygon, i) => ({
      polygon,
      point: [corners.get(i * 3), corners.get(i * 3 + 1), corners.get(i * 3 + 2)],
    }));
  }

  toPath(corners: Spot[], isComplete: boolean): Path {
    const grounded = corners
      .filter(({ point }, i) => i === 0 || distance(point, corners[i - 1].point) > this.tiles.field.cellSize / 1000)
      .map(({ point }) => this.tiles.grounded(point));
    const points = this.tiles.withBends(grounded);
    return { status: isComplete ? 'complete' : 'partial', points, length: lengthOf(points) };
  }

  /** More than any length in the field. */
  #span(): number {
    const { tilesX, tilesZ, cellSize, cellHeight } = this.tiles.field;
    return (tilesX + tilesZ) * tileSide * cellSize + 2 ** 13 * cellHeight;
  }

  /** Detour's numbers are floats, and its tiles' are ints, so a point that is very far off is drawn in along its line. */
  #inReach(point: Point): Point {
    const { origin } = this.tiles.field;
    const share = (2 * this.#span()) / distance(point, origin);
    return share >= 1 ? point : (point.map((at, axis) => origin[axis] + (at - origin[axis]) * share) as Point);
  }

  #nearestInBox(point: Point, across: number, up: number): Spot | null {
    const { filter, polygon, isOver } = slate;
    polygon.value = 0;
    this.#query.findNearestPoly(point, [across, up, across], filter, polygon, slate.point, isOver);
    return polygon.value ? { polygon: polygon.value >>> 0, point: answeredPoint() } : null;
  }

  /** The polygons of a way to the end, or toward it. */
  #corridor(start: Spot, end: Spot): number[] {
    const direct = this.straight(start, end.point);
    return direct?.at(-1) === end.polygon ? direct : this.#search.corridor(start, end);
  }

  /** Detour's own partial paths end at whichever polygon has an edge near the goal, which may be far from the best. */
  #nearestReachable(start: Spot, given: Point): Spot {
    const goal = this.#inReach(given);
    // They come nearest first, so of two that are as good, the one with the shorter walk wins.
    const tie = this.tiles.field.cellSize * 1.5;
    let best = start;
    for (const polygon of this.#search.reachable(start, this.#span())) {
      const spot = this.closestOn(polygon, goal);
      if (distance(spot.point, goal) < distance(best.point, goal) - (best === start ? 0 : tie)) best = spot;
    }
    return best;
  }

  /** Detour's search goes by the middles of edges, and so bends round the corners of tiles. This cuts such corners. */
  #tighten(start: Spot, end: Spot, found: number[]): Pick<Way, 'polygons' | 'corners'> {
    const corners = this.cornersAlong(start.point, end.point, found);
    if (corners.length <= pieceLength) return this.#tightenPiece(start.point, end.point, found, corners);
    const polygons = [found[0]];
    for (let first = 0, from = 0; first < corners.length - 1; first += pieceLength) {
      const piece = corners.slice(first, first + pieceLength + 1);
      const last = piece[piece.length - 1];
      const to = first + piece.length === corners.length ? found.length - 1 : found.indexOf(last.polygon, from);
      const tight = this.#tightenPiece(piece[0].point, last.point, found.slice(from, to + 1), piece);
      for (const polygon of tight.polygons.slice(1)) polygons.push(polygon);
      from = to;
    }
    return { polygons, corners: this.cornersAlong(start.point, end.point, polygons) };
  }

  #tightenPiece(start: Point, end: Point, found: number[], loose: Spot[]): Pick<Way, 'polygons' | 'corners'> {
    const measure = (spots: Spot[]): number => lengthOf(spots.map(({ point }) => point));
    let [polygons, corners] = [found, loose];
    for (let from = 0; from + 2 < corners.length; from++) {
      for (let to = Math.min(from + longestCut, corners.length - 1); to > from + 1; to--) {
        const cut = this.straight(corners[from], corners[to].point);
        if (!cut) continue;
        const leaves = polygons.indexOf(cut[0]);
        const joins = polygons.findLastIndex((polygon) => cut.includes(polygon));
        if (leaves < 0 || joins <= leaves) continue;
        const shorter = [
          ...polygons.slice(0, leaves),
          ...cut.slice(0, cut.indexOf(polygons[joins])),
          ...polygons.slice(joins),
        ];
        const fewer = this.cornersAlong(start, end, shorter);
        if (measure(fewer) > measure(corners) - this.tiles.field.cellSize / 100) continue;
        [polygons, corners] = [shorter, fewer];
        from = Math.max(from - 2, -1);
        break;
      }
    }
    return { polygons, corners };
  }
}
