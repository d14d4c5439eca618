// Wraps Detour's dtCrowd, which does steering and local avoidance, and keeps agents on the mesh.
import type { Vec3 } from '../../math/types.js';
import type { Corridor, PathQuery } from '../query/path-query.js';
import type { MeshLocation } from '../query/polygon-search.js';
import { checkAllocation, type Raw, ResourceScope, recast, withScope } from '../recast.js';

export interface AgentParams {
  radius: number;
  speed: number;
  acceleration: number;
}

/** Detour's UpdateFlags. */
const anticipateTurns = 1;
const obstacleAvoidance = 2;
const optimizeVisibility = 8;
/** Offsets in 32-bit words into a dtPathCorridor, for which the bindings have no accessors. */
const corridorWord = { target: 3, polygons: 6, count: 7, capacity: 8 };
/** Word offsets into a dtCrowdAgent, from its `params`. Each step reads them, and the accessors are slow. */
const agentWord = { neighbours: -17, position: -15, velocity: -3 };

let detour: Raw<'Detour'>;

/** Wraps one dtCrowdAgent. */
export class CrowdAgent {
  readonly index: number;
  readonly #crowd: Raw<'dtCrowd'>;
  readonly #query: PathQuery;
  readonly #agent: Raw<'dtCrowdAgent'>;
  readonly #params: Raw<'dtCrowdAgentParams'>;
  /** Addresses, in 32-bit words. */
  readonly #corridor: number;
  readonly #paramsAt: number;
  #avoids = false;
  /** A corridor that is too long for Detour's buffer, and how many of its polygons have been passed on. */
  #overflow: { corridor: Corridor; given: number } | null = null;
  /** As of the last `read`. */
  readonly position: Vec3 = [0, 0, 0];
  readonly velocity: Vec3 = [0, 0, 0];

  constructor(crowd: Raw<'dtCrowd'>, query: PathQuery, location: MeshLocation, agentParams: AgentParams) {
    this.#crowd = crowd;
    this.#query = query;
    this.index = withScope((scope) => {
      const params = scope.own(new recast.dtCrowdAgentParams());
      Object.assign(params, { separationWeight: 0, obstacleAvoidanceType: 0, queryFilterType: 0 });
      params.updateFlags = anticipateTurns | optimizeVisibility;
      return crowd.addAgent(location.point, params);
    });
    this.#agent = crowd.getEditableAgent(this.index);
    this.#params = this.#agent.params;
    this.#paramsAt = recast.getPointer(this.#params) / 4;
    this.#corridor = recast.getPointer(this.#agent.corridor) / 4;
    this.setParams(agentParams);
    this.teleport(location);
  }

  get hasNeighbours(): boolean {
    return recast.HEAPU32[this.#paramsAt + agentWord.neighbours] > 0;
  }

  /** Whether no corner is left before the end of its path. */
  get isOnLastStretch(): boolean {
    return this.#agent.ncorners <= 1 && !this.#overflow;
  }

  /** Null if its polygon has been removed. */
  get location(): MeshLocation | null {
    const polygon = recast.HEAPU32[recast.HEAPU32[this.#corridor + corridorWord.polygons] / 4];
    return this.#query.tiles.mesh.isValidPolyRef(polygon) ? { polygon, point: [...this.position] } : null;
  }

  setParams({ radius, speed, acceleration }: AgentParams): void {
    Object.assign(this.#params, { radius, maxSpeed: speed, maxAcceleration: acceleration });
    Object.assign(this.#params, { collisionQueryRange: radius * 8, pathOptimizationRange: radius * 30 });
    this.#params.height = this.#query.tiles.heightfield.height;
  }

  /** Detour's avoidance is costly and also shies from walls, so it is on only while there is an agent to avoid. */
  setAvoiding(avoids: boolean): void {
    if (avoids !== this.#avoids)
      this.#params.updateFlags = anticipateTurns | optimizeVisibility | (avoids ? obstacleAvoidance : 0);
    this.#avoids = avoids;
  }

  teleport({ polygon, point }: MeshLocation): void {
    this.#overflow = null;
    this.#agent.corridor.reset(polygon, point);
    this.#agent.state = recast.DT_CROWDAGENT_STATE_WALKING;
    for (const [axis, coordinate] of point.entries()) this.#agent.set_npos(axis, coordinate);
    this.read();
  }

  /** Sets the corridor directly. Detour's own search takes many steps, and would differ from the reported path. */
  setCorridor(start: MeshLocation, corridor: Corridor): void {
    const { end } = corridor;
    this.teleport(start);
    this.#extendCorridor(corridor, 0, 0);
    this.#crowd.requestMoveTarget(this.index, end.polygon, end.point);
    this.#agent.targetState = recast.DT_CROWDAGENT_TARGET_VALID;
    this.#agent.targetReplanTime = 0;
  }

  /** Tops up a long corridor before each step. Otherwise Detour would replan near its end, and not far enough. */
  feedCorridor(): void {
    if (!this.#overflow) return;
    const [{ corridor, given }, words] = [this.#overflow, recast.HEAPU32];
    const count = words[this.#corridor + corridorWord.count];
    if (count > words[this.#corridor + corridorWord.capacity] / 2) return;
    const last = words[words[this.#corridor + corridorWord.polygons] / 4 + count - 1];
    // Otherwise the mesh has changed under it, and its PathFollower replans.
    if (last === corridor.polygons[given - 1]) this.#extendCorridor(corridor, given, count);
  }

  #extendCorridor(corridor: Corridor, given: number, count: number): void {
    const { HEAPU32: words, HEAPF32: floats } = recast;
    const fitting = corridor.polygons.slice(given, given + words[this.#corridor + corridorWord.capacity] - 1 - count);
    words.set(fitting, words[this.#corridor + corridorWord.polygons] / 4 + count);
    words[this.#corridor + corridorWord.count] = count + fitting.length;
    floats.set(corridor.end.point, this.#corridor + corridorWord.target);
    this.#overflow =
      given + fitting.length < corridor.polygons.length ? { corridor, given: given + fitting.length } : null;
  }

  setVelocity(x: number, z: number): void {
    this.#overflow = null;
    this.#crowd.requestMoveVelocity(this.index, [x, 0, z]);
  }

  stop(): void {
    this.#overflow = null;
    this.#crowd.resetMoveTarget(this.index);
  }

  read(): void {
    const floats = recast.HEAPF32;
    for (let axis = 0; axis < 3; axis++) this.position[axis] = floats[this.#paramsAt + agentWord.position + axis];
    this.velocity[0] = floats[this.#paramsAt + agentWord.velocity];
    this.velocity[2] = floats[this.#paramsAt + agentWord.velocity + 2];
  }

  remove(): void {
    this.#crowd.removeAgent(this.index);
  }
}

export class Crowd {
  readonly scope: ResourceScope;
  readonly capacity: number;
  readonly maxRadius: number;
  readonly #raw: Raw<'dtCrowd'>;
  readonly #query: PathQuery;

  constructor(query: PathQuery, capacity: number, maxRadius: number) {
    detour ??= new recast.Detour();
    this.#query = query;
    this.scope = new ResourceScope(this, 2 ** 18 + capacity * 2 ** 11);
    this.capacity = capacity;
    this.maxRadius = maxRadius;
    this.#raw = this.scope.own(detour.allocCrowd(), freeCrowd);
    checkAllocation(this.#raw.init(capacity, maxRadius, query.tiles.mesh.getNavMesh()));
    // The bindings return the crowd's own parameters, not a copy. The default time horizon makes agents dawdle.
    Object.assign(this.#raw.getObstacleAvoidanceParams(0), { horizTime: 1.5, adaptiveDepth: 3 });
  }

  addAgent(location: MeshLocation, agentParams: AgentParams): CrowdAgent {
    return new CrowdAgent(this.#raw, this.#query, location, agentParams);
  }

  update(seconds: number): void {
    this.#raw.update(seconds, 0 as never);
  }
}

function freeCrowd(crowd: Raw<'dtCrowd'>): void {
  detour.freeCrowd(crowd);
}
