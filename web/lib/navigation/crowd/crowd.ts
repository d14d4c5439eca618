// Detour's crowd, which steers, avoids, and keeps agents on the mesh.
import type { Paths, Spot, Way } from '../query/path-query.js';
import { briefly, Holder, need, type Point, type Raw, recast } from '../recast.js';

export interface Gait {
  radius: number;
  speed: number;
  acceleration: number;
}

/** Detour's UpdateFlags. */
const anticipatesTurns = 1;
const avoidsOthers = 2;
const cutsCorners = 8;
/** Words of a dtPathCorridor, which the glue has no accessors for. */
const corridorWord = { target: 3, polygons: 6, count: 7, room: 8 };
/** Words of a dtCrowdAgent, counted from its `params`. Each step reads them, and the glue's accessors are slow. */
const agentWord = { neighbours: -17, position: -15, velocity: -3 };

let detour: Raw<'Detour'>;

/** One agent's place in a crowd. */
export class Seat {
  readonly index: number;
  readonly #crowd: Raw<'dtCrowd'>;
  readonly #paths: Paths;
  readonly #agent: Raw<'dtCrowdAgent'>;
  readonly #params: Raw<'dtCrowdAgentParams'>;
  /** In words. */
  readonly #corridor: number;
  readonly #paramsAt: number;
  #avoids = false;
  /** A way that is longer than Detour's corridor, and how many of its polygons that has been given. */
  #longWay: { way: Way; given: number } | null = null;
  /** As of the last `read`. */
  readonly position: Point = [0, 0, 0];
  readonly velocity: Point = [0, 0, 0];

  constructor(crowd: Raw<'dtCrowd'>, paths: Paths, spot: Spot, gait: Gait) {
    this.#crowd = crowd;
    this.#paths = paths;
    this.index = briefly((holder) => {
      const params = holder.hold(new recast.dtCrowdAgentParams());
      Object.assign(params, { separationWeight: 0, obstacleAvoidanceType: 0, queryFilterType: 0 });
      params.updateFlags = anticipatesTurns | cutsCorners;
      return crowd.addAgent(spot.point, params);
    });
    this.#agent = crowd.getEditableAgent(this.index);
    this.#params = this.#agent.params;
    this.#paramsAt = recast.getPointer(this.#params) / 4;
    this.#corridor = recast.getPointer(this.#agent.corridor) / 4;
    this.setGait(gait);
    this.putAt(spot);
  }

  get hasNeighbours(): boolean {
    return recast.HEAPU32[this.#paramsAt + agentWord.neighbours] > 0;
  }

  /** Whether no corner lies between it and the end of its way. */
  get isOnLastStretch(): boolean {
    return this.#agent.ncorners <= 1 && !this.#longWay;
  }

  /** Null if its polygon has gone. */
  get spot(): Spot | null {
    const polygon = recast.HEAPU32[recast.HEAPU32[this.#corridor + corridorWord.polygons] / 4];
    return this.#paths.tiles.mesh.isValidPolyRef(polygon) ? { polygon, point: [...this.position] } : null;
  }

  setGait({ radius, speed, acceleration }: Gait): void {
    Object.assign(this.#params, { radius, maxSpeed: speed, maxAcceleration: acceleration });
    Object.assign(this.#params, { collisionQueryRange: radius * 8, pathOptimizationRange: radius * 30 });
    this.#params.height = this.#paths.tiles.field.height;
  }

  /** Detour's avoidance shies from walls too, and is most of its work, so it is on only while there is someone to avoid. */
  setAvoiding(avoids: boolean): void {
    if (avoids !== this.#avoids)
      this.#params.updateFlags = anticipatesTurns | cutsCorners | (avoids ? avoidsOthers : 0);
    this.#avoids = avoids;
  }

  putAt({ polygon, point }: Spot): void {
    this.#longWay = null;
    this.#agent.corridor.reset(polygon, point);
    this.#agent.state = recast.DT_CROWDAGENT_STATE_WALKING;
    for (const [axis, place] of point.entries()) this.#agent.set_npos(axis, place);
    this.read();
  }

  /** Hands Detour the way itself. Its own search is shared out over many steps, and would not be the path that was shown. */
  walk(start: Spot, way: Way): void {
    const { end } = way;
    this.putAt(start);
    this.#extendCorridor(way, 0, 0);
    this.#crowd.requestMoveTarget(this.index, end.polygon, end.point);
    this.#agent.targetState = recast.DT_CROWDAGENT_TARGET_VALID;
    this.#agent.targetReplanTime = 0;
  }

  /** Before each step. Near the end of its corridor, Detour would search for the rest by itself, and not far enough. */
  feedCorridor(): void {
    if (!this.#longWay) return;
    const [{ way, given }, words] = [this.#longWay, recast.HEAPU32];
    const count = words[this.#corridor + corridorWord.count];
    if (count > words[this.#corridor + corridorWord.room] / 2) return;
    const last = words[words[this.#corridor + corridorWord.polygons] / 4 + count - 1];
    // Otherwise the mesh has changed under it, and its journey searches again.
    if (last === way.polygons[given - 1]) this.#extendCorridor(way, given, count);
  }

  #extendCorridor(way: Way, given: number, count: number): void {
    const { HEAPU32: words, HEAPF32: floats } = recast;
    const fitting = way.polygons.slice(given, given + words[this.#corridor + corridorWord.room] - 1 - count);
    words.set(fitting, words[this.#corridor + corridorWord.polygons] / 4 + count);
    words[this.#corridor + corridorWord.count] = count + fitting.length;
    floats.set(way.end.point, this.#corridor + corridorWord.target);
    this.#longWay = given + fitting.length < way.polygons.length ? { way, given: given + fitting.length } : null;
  }

  drive(x: number, z: number): void {
    this.#longWay = null;
    this.#crowd.requestMoveVelocity(this.index, [x, 0, z]);
  }

  halt(): void {
    this.#longWay = null;
    this.#crowd.resetMoveTarget(this.index);
  }

  read(): void {
    const floats = recast.HEAPF32;
    for (let axis = 0; axis < 3; axis++) this.position[axis] = floats[this.#paramsAt + agentWord.position + axis];
    this.velocity[0] = floats[this.#paramsAt + agentWord.velocity];
    this.velocity[2] = floats[this.#paramsAt + agentWord.velocity + 2];
  }

  leave(): void {
    this.#crowd.removeAgent(this.index);
  }
}

export class Crowd {
  readonly holder: Holder;
  readonly room: number;
  readonly largestRadius: number;
  readonly #raw: Raw<'dtCrowd'>;
  readonly #paths: Paths;

  constructor(paths: Paths, room: number, largestRadius: number) {
    detour ??= new recast.Detour();
    this.#paths = paths;
    this.holder = new Holder(this, 2 ** 18 + room * 2 ** 11);
    this.room = room;
    this.largestRadius = largestRadius;
    this.#raw = this.holder.hold(detour.allocCrowd(), freeCrowd);
    need(this.#raw.init(room, largestRadius, paths.tiles.mesh.getNavMesh()));
    // The glue gives the crowd's own, not a copy. Its defaults look so far ahead that agents dawdle.
    Object.assign(this.#raw.getObstacleAvoidanceParams(0), { horizTime: 1.5, adaptiveDepth: 3 });
  }

  seat(spot: Spot, gait: Gait): Seat {
    return new Seat(this.#raw, this.#paths, spot, gait);
  }

  update(seconds: number): void {
    this.#raw.update(seconds, 0 as never);
  }
}

function freeCrowd(crowd: Raw<'dtCrowd'>): void {
  detour.freeCrowd(crowd);
}
