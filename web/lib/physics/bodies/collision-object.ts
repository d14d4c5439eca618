import type { SceneNode } from 'fwgl';
import { handlesOf, placeLength, readPlaces } from '../../systems/index.js';
import { refuse } from '../checks.js';
import type { Jolt } from '../jolt/module.js';
import type { Numbers, Vector } from '../maths.js';
import type { World } from '../world/physics-world.js';
import type { Collider } from './collider.js';

/** Of the origin. Farther out, a 32-bit float cannot tell one step of a walk from the next. */
const farthest = 1e9;

export function placeOf(node: SceneNode): Float64Array {
  const place = readPlaces(handlesOf([node]));
  if (place.every((each) => Math.abs(each) <= farthest)) return place;
  throw refuse(`Its node is too far away (${place.subarray(0, 3).join(' ')}), so it does nothing.`);
}

/** A body or a character while it is in a scene: the side of it that faces Jolt. */
export abstract class Member {
  readonly world: World;
  readonly collider: Collider;
  readonly node: SceneNode;
  /** Where its node was last seen or put. Plain numbers, which are quicker to reach than a typed array's. */
  readonly place: number[];
  /** The order of arrival, by which ties are broken. */
  serial = 0;
  /** Jolt's. */
  id = 0;
  abstract body: Jolt.Body;
  /** The node's, kept for events that come after it has gone. */
  nodeId: string;
  parent: unknown = null;
  hasLeft = false;
  isTrigger = false;
  /** Its shape, as pairs of points in its place, once it has been drawn. */
  outline: number[] | null = null;

  constructor(world: World, collider: Collider) {
    this.world = world;
    this.collider = collider;
    this.node = collider.node as SceneNode;
    this.nodeId = this.node.id;
    this.place = Array.from(placeOf(this.node));
  }

  /** Takes up the place at `places[at]`, and says whether that is a change. */
  noticeMove(places: Numbers, at: number): boolean {
    const { place } = this;
    let [shift, turn, turnBack] = [0, 0, 0];
    for (let i = 0; i < 3; i++) shift += Math.abs(places[at + i] - place[i]);
    for (let i = 3; i < placeLength; i++) {
      turn += Math.abs(places[at + i] - place[i]);
      turnBack += Math.abs(places[at + i] + place[i]);
    }
    // A place comes back from the graph a little rounded, and a quaternion may come back negated.
    if (shift < 1e-6 && (turn < 2e-6 || turnBack < 2e-6)) return false;
    if (!(shift < farthest)) return false;
    for (let i = 0; i < placeLength; i++) place[i] = places[at + i];
    return true;
  }

  abstract get velocity(): Vector;
  /** Its node has been moved to `place` by something else. */
  abstract follow(): void;
  abstract stop(): void;
  abstract free(): void;
}
