// An agent's state while it plays, and what it does with its node.
import type { SceneNode } from 'fwgl';
import { trianglesOf } from '../../systems/index.js';
import { shownIn } from '../mesh/input-geometry.js';
import type { Paths } from '../query/path-query.js';
import type { Point } from '../recast.js';
import type { Agent } from './agent.js';
import type { Seat } from './crowd.js';
import type { Journey, Traveller } from './path-follower.js';

export type AgentEvent = 'arrive' | 'blocked' | 'waypoint';

/** Below this part of its speed, the way that it moves is mostly jostling. */
const leastPace = 0.1;

export const walkers = new WeakMap<SceneNode, Walker>();

export class Walker implements Traveller {
  readonly agent: Agent;
  seat: Seat | null = null;
  journey: Journey | null = null;
  /** From `move`, at a length of at most 1. */
  direction: [x: number, z: number] | null = null;
  facing: (() => Point | null) | null = null;
  /** Events that wait for the end of the step. */
  news: [AgentEvent, number][] = [];
  /** Where its node was last seen or put, in the world. */
  readonly place: Point = [Number.NaN, 0, 0];
  // Copies of the attributes that each step reads.
  radius = 0;
  speed = 0;
  acceleration = 0;
  stopDistance = 0;
  offset = 0;
  #turnSpeed = 0;
  #avoids = true;
  #isDriven = false;

  constructor(agent: Agent) {
    this.agent = agent;
  }

  readAttributes(meshRadius: number): void {
    const { agent } = this;
    this.radius = agent.radius ?? meshRadius;
    this.speed = agent.speed;
    this.acceleration = agent.acceleration;
    this.stopDistance = agent.stopDistance;
    this.#turnSpeed = (agent.turnSpeed * Math.PI) / 180;
    this.#avoids = agent.avoids;
    this.seat?.setGait(this);
  }

  measureOffset(): void {
    const { node, offset } = this.agent;
    const { positions, indices } = trianglesOf(offset === null ? [node, ...shownIn(node)] : []);
    const lowest = indices.reduce((least, index) => Math.min(least, positions[index * 3 + 1]), Infinity);
    this.offset = offset ?? (indices.length > 0 ? node.worldMatrix[13] - lowest : 0);
  }

  radiusOf(node: SceneNode): number {
    const other = walkers.get(node);
    return other?.seat ? other.radius : 0;
  }

  tell(event: AgentEvent, index = 0): void {
    this.news.push([event, index]);
  }

  /** Drops its order, with any events of it that have not been told. */
  dropOrder(): void {
    this.journey = this.direction = this.facing = null;
    this.news = [];
  }

  /** Whether the program has put its node somewhere else. Positions are kept as floats. */
  wasMoved(places: Float64Array, at: number): boolean {
    const { place } = this;
    const away =
      Math.abs(places[at] - place[0]) + Math.abs(places[at + 1] - place[1]) + Math.abs(places[at + 2] - place[2]);
    return !(away <= this.radius / 1000 + (Math.abs(place[0]) + Math.abs(place[1]) + Math.abs(place[2])) * 1e-6);
  }

  steer(paths: Paths | null, seconds: number): void {
    const { seat, journey, direction } = this;
    const ending = journey && (seat && paths ? journey.steer(this, seat, paths, seconds) : 'blocked');
    if (ending) {
      this.journey = null;
      this.tell(ending);
    }
    if (!seat) return;
    seat.feedCorridor();
    const isDriven = this.journey !== null || direction !== null;
    if (direction) seat.drive(direction[0] * this.speed, direction[1] * this.speed);
    else if (!isDriven && (this.#isDriven || ending)) seat.halt();
    this.#isDriven = isDriven;
    seat.setAvoiding(this.#avoids && isDriven && !journey?.isCharging && seat.hasNeighbours);
  }

  /** Puts the node's new place over its old, and says whether they differ. */
  follow(paths: Paths, places: Float64Array, at: number, seconds: number): boolean {
    const { seat, place } = this;
    if (!seat) return false;
    seat.read();
    // Taking arrays apart by pattern is slow enough to show, here and in the turn.
    const x = seat.position[0];
    const z = seat.position[2];
    const moves = x !== place[0] || z !== place[2] || Number.isNaN(place[1]);
    if (moves) {
      place[0] = x;
      place[1] = paths.tiles.ground.at(x, seat.position[1], z) + this.offset;
      place[2] = z;
    }
    for (let axis = 0; axis < 3; axis++) places[at + axis] = place[axis];
    return this.#turn(seat, places, at + 3, seconds) || moves;
  }

  /** Turns a quaternion about the upright, which keeps any tilt that the node was given. */
  #turn({ velocity }: Seat, places: Float64Array, at: number, seconds: number): boolean {
    let dx = velocity[0];
    let dz = velocity[2];
    if (!this.#isDriven || dx * dx + dz * dz <= (this.speed * leastPace) ** 2) {
      const point = this.facing?.();
      if (point) [dx, dz] = [point[0] - this.place[0], point[2] - this.place[2]];
      // One that is pressed against a wall still faces the way that it is told.
      else if (this.direction) [dx, dz] = this.direction;
      else return false;
    }
    const x = places[at];
    const y = places[at + 1];
    const z = places[at + 2];
    const w = places[at + 3];
    const aheadX = 2 * (x * z + w * y);
    const aheadZ = 1 - 2 * (x * x + y * y);
    const wanted = Math.atan2(aheadZ * dx - aheadX * dz, aheadX * dx + aheadZ * dz);
    const most = this.#turnSpeed * seconds;
    const angle = Math.min(Math.max(wanted, -most), most);
    if (Math.abs(angle) < 1e-5 || (dx === 0 && dz === 0)) return false;
    const sin = Math.sin(angle / 2);
    const cos = Math.cos(angle / 2);
    places[at] = cos * x + sin * z;
    places[at + 1] = cos * y + sin * w;
    places[at + 2] = cos * z - sin * x;
    places[at + 3] = cos * w - sin * y;
    return true;
  }
}
