// An agent's runtime state: it steers a crowd agent, and copies the result to the node.

import type { SceneNode } from 'fwgl';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/types.js';
import { type Component, trianglesOf } from '../../systems/index.js';
import { visibleDescendants } from '../mesh/input-geometry.js';
import type { PathQuery } from '../query/path-query.js';
import type { AgentAttributes } from '../schema.generated.js';
import type { CrowdAgent } from './crowd.js';
import type { PathFollower, SteeredAgent } from './path-follower.js';

export type AgentEvent = 'arrive' | 'blocked' | 'waypoint';

/** A fraction of its speed, below which its velocity is mostly jostling and it does not turn to face it. */
const minTurningSpeed = 0.1;

/** What a controller uses of its Agent. */
interface AgentSettings extends Component, AgentAttributes {
  readonly node: SceneNode;
  readonly moving: boolean;
  _emit(event: AgentEvent, index: number): void;
}

export const controllers = new WeakMap<SceneNode, AgentController>();

export class AgentController implements SteeredAgent {
  readonly agent: AgentSettings;
  crowdAgent: CrowdAgent | null = null;
  follower: PathFollower | null = null;
  /** From `move`, at a length of at most 1. */
  direction: [x: number, z: number] | null = null;
  facing: (() => Vec3 | null) | null = null;
  /** Events that wait for the end of the step. */
  pendingEvents: [AgentEvent, number][] = [];
  /** The node's last known world position. */
  readonly position: Vec3 = [Number.NaN, 0, 0];
  // Copies of the attributes that each step reads.
  radius = 0;
  speed = 0;
  acceleration = 0;
  stopDistance = 0;
  offset = 0;
  #turnSpeed = 0;
  #avoids = true;
  #isDriven = false;

  constructor(agent: AgentSettings) {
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
    this.crowdAgent?.setParams(this);
  }

  measureOffset(): void {
    const { node, offset } = this.agent;
    const { positions, indices } = trianglesOf(offset === null ? [node, ...visibleDescendants(node)] : []);
    const lowest = indices.reduce((least, index) => Math.min(least, positions[index * 3 + 1]), Infinity);
    this.offset = offset ?? (indices.length > 0 ? node.worldMatrix[13] - lowest : 0);
  }

  radiusOf(node: SceneNode): number {
    const other = controllers.get(node);
    return other?.crowdAgent ? other.radius : 0;
  }

  emit(event: AgentEvent, index = 0): void {
    this.pendingEvents.push([event, index]);
  }

  /** Cancels its move request, and any of its events that are still pending. */
  cancelRequest(): void {
    this.follower = this.direction = this.facing = null;
    this.pendingEvents = [];
  }

  /** Whether the program has moved its node. The tolerance allows for positions being stored as floats. */
  wasMoved(transforms: Float64Array, at: number): boolean {
    const { position } = this;
    const away =
      Math.abs(transforms[at] - position[0]) +
      Math.abs(transforms[at + 1] - position[1]) +
      Math.abs(transforms[at + 2] - position[2]);
    const magnitude = Math.abs(position[0]) + Math.abs(position[1]) + Math.abs(position[2]);
    return !(away <= this.radius / 1000 + magnitude * 1e-6);
  }

  steer(query: PathQuery | null, seconds: number): void {
    const { crowdAgent, follower, direction } = this;
    const outcome = follower && (crowdAgent && query ? follower.steer(this, crowdAgent, query, seconds) : 'blocked');
    if (outcome) {
      this.follower = null;
      this.emit(outcome);
    }
    if (!crowdAgent) return;
    crowdAgent.feedCorridor();
    const isDriven = this.follower !== null || direction !== null;
    if (direction) crowdAgent.setVelocity(direction[0] * this.speed, direction[1] * this.speed);
    else if (!isDriven && (this.#isDriven || outcome)) crowdAgent.stop();
    this.#isDriven = isDriven;
    crowdAgent.setAvoiding(this.#avoids && isDriven && !follower?.isPursuing && crowdAgent.hasNeighbours);
  }

  /** Overwrites the node's entry in `transforms`, and returns whether it changed. */
  updateTransform(query: PathQuery, transforms: Float64Array, at: number, seconds: number): boolean {
    const { crowdAgent, position } = this;
    if (!crowdAgent) return false;
    crowdAgent.read();
    // Array destructuring is measurably slow, here and in `#turn`.
    const x = crowdAgent.position[0];
    const z = crowdAgent.position[2];
    const moves = x !== position[0] || z !== position[2] || Number.isNaN(position[1]);
    if (moves) {
      position[0] = x;
      position[1] = query.tiles.heights.at(x, crowdAgent.position[1], z) + this.offset;
      position[2] = z;
    }
    for (let axis = 0; axis < 3; axis++) transforms[at + axis] = position[axis];
    return this.#turn(crowdAgent, transforms, at + 3, seconds) || moves;
  }

  /** Rotates the quaternion about the world's Y axis, which keeps any tilt that the node was given. */
  #turn({ velocity }: CrowdAgent, transforms: Float64Array, at: number, seconds: number): boolean {
    let dx = velocity[0];
    let dz = velocity[2];
    if (!this.#isDriven || dx * dx + dz * dz <= (this.speed * minTurningSpeed) ** 2) {
      const point = this.facing?.();
      if (point) [dx, dz] = [point[0] - this.position[0], point[2] - this.position[2]];
      // An agent that is pressed against a wall still faces its requested direction.
      else if (this.direction) [dx, dz] = this.direction;
      else return false;
    }
    const x = transforms[at];
    const y = transforms[at + 1];
    const z = transforms[at + 2];
    const w = transforms[at + 3];
    const aheadX = 2 * (x * z + w * y);
    const aheadZ = 1 - 2 * (x * x + y * y);
    const wanted = Math.atan2(aheadZ * dx - aheadX * dz, aheadX * dx + aheadZ * dz);
    const most = this.#turnSpeed * seconds;
    const angle = clamp(wanted, -most, most);
    if (Math.abs(angle) < 1e-5 || (dx === 0 && dz === 0)) return false;
    const sin = Math.sin(angle / 2);
    const cos = Math.cos(angle / 2);
    transforms[at] = cos * x + sin * z;
    transforms[at + 1] = cos * y + sin * w;
    transforms[at + 2] = cos * z - sin * x;
    transforms[at + 3] = cos * w - sin * y;
    return true;
  }
}
