// Carries out one move request. Detour steers along each leg's corridor, but the final approach uses seek and arrive
// steering here, since Detour would slow down at every waypoint and creep up to the last.
import type { SceneNode } from 'fwgl';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { toPoint } from '../checks.js';
import { type Corridor, noPath, type Path, type PathQuery } from '../query/path-query.js';
import type { MeshLocation } from '../query/polygon-search.js';
import { horizontalDistance } from '../recast.js';
import type { AgentParams, CrowdAgent } from './crowd.js';

export type Outcome = 'arrive' | 'blocked';

export interface MoveRequest {
  points: Vec3[];
  /** Where in `points` to begin. */
  first?: number;
  loop?: boolean;
  wait?: number;
  /** A node to pursue, which the only point tracks. */
  target?: SceneNode;
  /** Whether it emits `waypoint` events. */
  isRoute?: boolean;
}

/** What a PathFollower needs of its agent. */
export interface SteeredAgent extends AgentParams {
  stopDistance: number;
  /** The radius of a node's agent, or 0 if it has none. */
  radiusOf(node: SceneNode): number;
  emit(event: 'waypoint', index: number): void;
}

/** The fraction of its acceleration that an agent plans to brake with. The rest is for steering. */
const brakingShare = 0.7;
/** Seconds without progress, near the waypoint and far from it, after which it replans once and then gives up. */
const stuckTimeout = { near: 0.6, far: 2 };
/** Seconds between replans for a target with no straight path, and of rest after a loop that took no time. */
const replanInterval = 0.25;
/** Far from its waypoint Detour steers alone, and progress is checked only at this interval, in seconds. */
const maxCheckInterval = 0.2;

export class PathFollower {
  readonly request: MoveRequest;
  /** Whether the mesh has changed since its corridor was found. */
  isStale = false;
  /** Whether it is heading straight for another agent, and so must not avoid it. */
  isPursuing = false;
  #index: number;
  #leg: Corridor | null = null;
  /** The corridor that `preview` found to the next point. It saves a search if nothing changes before the step. */
  #previewed: { corridor: Corridor; from: Vec3; to: Vec3; query: PathQuery; version: number } | null = null;
  #isSeeking = false;
  #waitLeft = 0;
  /** Seconds until the next check, and since the last. */
  #checkInterval = 0;
  #sinceCheck = 0;
  #sinceSearch = 0;
  /** The target's position in the previous step. */
  #lastTargetPosition: Vec3 | null = null;
  #progress = { from: [0, 0, 0] as Vec3, left: Infinity, seconds: 0, hasRetried: false };

  constructor(request: MoveRequest) {
    this.request = request;
    this.#index = request.first ?? 0;
  }

  get destination(): Vec3 {
    return [...this.request.points[this.request.loop ? this.#index : this.request.points.length - 1]];
  }

  /** Forces a replan, as after a teleport. */
  invalidatePath(): void {
    this.#leg = null;
    this.#checkInterval = 0;
  }

  /** The remaining path, or one round of a loop. */
  preview(query: PathQuery, start: MeshLocation | null): Path {
    if (!start) return noPath(query.tiles.isEmpty ? 'empty' : 'off-mesh');
    const { points, loop } = this.request;
    const ahead = [...points.slice(this.#index), ...(loop ? points.slice(0, this.#index + 1) : [])];
    const corners = [start];
    let [from, isComplete] = [start, false];
    ahead.forEach((point, i) => {
      const corridor = query.find(from, point);
      if (i === 0) this.#previewed = { corridor, from: start.point, to: point, query, version: query.tiles.version };
      const isLast = !loop && i === ahead.length - 1;
      isComplete = isLast ? corridor.isComplete : isComplete || corridor.isComplete;
      if (!corridor.isComplete && !isLast) return;
      for (const corner of corridor.corners) corners.push(corner);
      from = corridor.end;
    });
    return query.toPath(corners, isComplete);
  }

  /** Steers the crowd agent for this step. Returns the outcome if the request has ended. */
  steer(agent: SteeredAgent, crowdAgent: CrowdAgent, query: PathQuery, seconds: number): Outcome | null {
    if (this.#waitLeft > 0) {
      this.#waitLeft -= seconds;
      if (this.#waitLeft > 1e-9) return null;
    }
    this.#sinceCheck += seconds;
    if (this.#sinceCheck < this.#checkInterval) return null;
    const { points, loop, wait = 0, target, isRoute } = this.request;
    if (target?.disposed) return 'blocked';
    const isTargetMoving = target ? this.#track(target, agent, seconds) : false;
    let reached = 0;
    for (let tried = 0; tried < points.length; tried++) {
      const isLast = !loop && this.#index === points.length - 1;
      const leg = this.#leg ?? this.#search(crowdAgent, query);
      if (!leg) return 'blocked';
      const outcome =
        leg.isComplete || isLast
          ? this.#approach(agent, crowdAgent, query, seconds, isLast, isTargetMoving)
          : 'blocked';
      if (!outcome) return null;
      if (outcome === 'arrive' && isRoute) agent.emit('waypoint', this.#index);
      if (isLast) return outcome;
      this.#index = (this.#index + 1) % points.length;
      this.invalidatePath();
      this.#restartProgress(crowdAgent, false);
      if (leg.isComplete) reached++;
      if (outcome === 'arrive' && wait > 0) break;
    }
    if (reached === 0) return 'blocked';
    this.#waitLeft = wait || replanInterval;
    crowdAgent.stop();
    return null;
  }

  /** Moves the goal to the target, and returns whether the target is moving. */
  #track(target: SceneNode, agent: SteeredAgent, seconds: number): boolean {
    const now = toPoint('', target);
    const isTargetMoving =
      this.#lastTargetPosition !== null && vec.distance(now, this.#lastTargetPosition) > agent.speed * seconds * 0.05;
    this.#lastTargetPosition = now;
    this.#sinceSearch += seconds;
    const isDue = this.#sinceSearch >= replanInterval || (this.#isSeeking && this.#leg?.isComplete);
    if (isDue && vec.distance(now, this.request.points[0]) > agent.radius / 20) {
      this.request.points[0] = now;
      this.#leg = null;
      this.#progress.left = Infinity;
    }
    return isTargetMoving;
  }

  #search(crowdAgent: CrowdAgent, query: PathQuery): Corridor | null {
    const start = crowdAgent.location;
    if (!start) return null;
    const [goal, known] = [this.request.points[this.#index], this.#previewed];
    const isKnown =
      known?.query === query &&
      known.version === query.tiles.version &&
      known.to === goal &&
      known.corridor.polygons[0] === start.polygon &&
      vec.distance(known.from, start.point) === 0;
    this.#leg = isKnown ? known.corridor : query.find(start, goal);
    this.#previewed = null;
    crowdAgent.setCorridor(start, this.#leg);
    this.isStale = this.#isSeeking = this.isPursuing = false;
    this.#sinceSearch = 0;
    return this.#leg;
  }

  #approach(
    agent: SteeredAgent,
    crowdAgent: CrowdAgent,
    query: PathQuery,
    seconds: number,
    isLast: boolean,
    isTargetMoving: boolean,
  ): Outcome | null {
    const { radius, speed, acceleration } = agent;
    const { target, points, wait } = this.request;
    const { end, isComplete } = this.#leg as Corridor;
    const { position } = crowdAgent;
    const goal = points[this.#index];
    const { height } = query.tiles.heightfield;

    const otherRadius = target ? agent.radiusOf(target) : 0;
    const spare = isLast ? Math.max(agent.stopDistance, otherRadius && otherRadius + radius) : 0;
    const toEnd = horizontalDistance(position, end.point);
    const toGoal =
      spare > 0 && Math.abs(goal[1] - position[1]) <= height ? horizontalDistance(position, goal) - spare : Infinity;
    const left = Math.min(toEnd, toGoal);
    const stops = (isLast || wait) && !isTargetMoving;
    const brakingDistance = (speed * speed) / (2 * acceleration * brakingShare);
    const stride = speed * seconds;
    let tolerance = radius * (crowdAgent.hasNeighbours ? 0.25 : 0.05);
    // An intermediate waypoint counts as reached early enough to round the corner, but not to cut it off.
    if (!stops)
      tolerance = Math.max(tolerance, stride, isTargetMoving ? 0 : Math.min(brakingDistance * 0.6, 2 * radius));

    const toSeeking = left - Math.max(2 * radius, brakingDistance) - 2 * stride;
    const elapsed = this.#sinceCheck;
    this.#sinceCheck = 0;
    // Half the time to get there, since other agents may push it along.
    this.#checkInterval = target || this.#isSeeking ? 0 : Math.min(toSeeking / speed / 2, maxCheckInterval);
    if (!this.#isSeeking && toSeeking <= 0) {
      const { location } = crowdAgent;
      const isThere = toEnd <= tolerance && Math.abs(end.point[1] - position[1]) <= height / 2;
      this.#isSeeking = isThere || (location !== null && query.raycast(location, end.point) !== null);
      this.isPursuing = this.#isSeeking && otherRadius > 0;
    }
    if (this.#isSeeking) {
      if (left <= tolerance) return isComplete || toGoal <= tolerance ? 'arrive' : 'blocked';
      const desiredSpeed = stops
        ? Math.min(speed, Math.sqrt(2 * acceleration * brakingShare * left), left / seconds)
        : speed;
      crowdAgent.setVelocity(
        ((end.point[0] - position[0]) / toEnd) * desiredSpeed,
        ((end.point[2] - position[2]) / toEnd) * desiredSpeed,
      );
    }
    return this.#isStuck(agent, crowdAgent, left, elapsed) ? 'blocked' : null;
  }

  #restartProgress(crowdAgent: CrowdAgent, hasRetried: boolean): void {
    this.#progress = { from: [...crowdAgent.position], left: Infinity, seconds: 0, hasRetried };
  }

  /** Near the end it must get closer, or it could orbit a taken spot for ever. Elsewhere any movement counts. */
  #isStuck(
    { radius, speed, acceleration }: SteeredAgent,
    crowdAgent: CrowdAgent,
    left: number,
    seconds: number,
  ): boolean {
    const progress = this.#progress;
    const isNear = this.#isSeeking || crowdAgent.isOnLastStretch;
    if (
      speed === 0 ||
      (isNear ? left < progress.left - radius / 4 : horizontalDistance(crowdAgent.position, progress.from) > radius)
    ) {
      if (progress.left !== Infinity || !isNear) progress.hasRetried = false;
      progress.left = isNear ? left : Infinity;
      progress.seconds = 0;
      for (let axis = 0; axis < 3; axis++) progress.from[axis] = crowdAgent.position[axis];
      return false;
    }
    progress.seconds += seconds;
    // A slow agent needs time to turn around and to cover that distance.
    const allowance = radius / speed + (2 * speed) / acceleration;
    if (progress.seconds < (this.#isSeeking ? stuckTimeout.near : stuckTimeout.far) + allowance) return false;
    if (progress.hasRetried) return true;
    this.#restartProgress(crowdAgent, true);
    this.invalidatePath();
    return false;
  }
}
