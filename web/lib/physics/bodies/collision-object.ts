import type { SceneNode } from 'fwgl';
import { handlesOf, readTransforms, transformLength } from '../../systems/index.js';
import { invalidArgument } from '../checks.js';
import type { Jolt } from '../jolt/module.js';
import type { Numbers, Vector } from '../maths.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import type { Collider } from './collider.js';

/** Of the origin. Farther out, a 32-bit float cannot tell one step of a walk from the next. */
const maxDistance = 1e9;

export function worldTransformOf(node: SceneNode): Float64Array {
  const transform = readTransforms(handlesOf([node]));
  if (transform.every((each) => Math.abs(each) <= maxDistance)) return transform;
  throw invalidArgument(`Its node is too far away (${transform.subarray(0, 3).join(' ')}), so it does nothing.`);
}

/** A body or a character while it is in a scene: the side of it that faces Jolt. */
export abstract class CollisionObject {
  readonly world: PhysicsWorld;
  readonly collider: Collider;
  readonly node: SceneNode;
  /** Where its node was last seen or put. Plain numbers, which are quicker to reach than a typed array's. */
  readonly transform: number[];
  /** The order of arrival, by which ties are broken. */
  sequence = 0;
  /** Jolt's. */
  id = 0;
  abstract body: Jolt.Body;
  /** The node's, kept for events that come after it has gone. */
  nodeId: string;
  parent: unknown = null;
  isRemoved = false;
  isTrigger = false;
  /** Its shape, as pairs of points in its place, once it has been drawn. */
  wireframe: number[] | null = null;

  constructor(world: PhysicsWorld, collider: Collider) {
    this.world = world;
    this.collider = collider;
    this.node = collider.node as SceneNode;
    this.nodeId = this.node.id;
    this.transform = Array.from(worldTransformOf(this.node));
  }

  /** Takes up the place at `places[at]`, and says whether that is a change. */
  updateTransform(transforms: Numbers, at: number): boolean {
    const { transform } = this;
    let [translation, rotation, negatedRotation] = [0, 0, 0];
    for (let i = 0; i < 3; i++) translation += Math.abs(transforms[at + i] - transform[i]);
    for (let i = 3; i < transformLength; i++) {
      rotation += Math.abs(transforms[at + i] - transform[i]);
      negatedRotation += Math.abs(transforms[at + i] + transform[i]);
    }
    // A place comes back from the graph a little rounded, and a quaternion may come back negated.
    if (translation < 1e-6 && (rotation < 2e-6 || negatedRotation < 2e-6)) return false;
    if (!(translation < maxDistance)) return false;
    for (let i = 0; i < transformLength; i++) transform[i] = transforms[at + i];
    return true;
  }

  abstract get velocity(): Vector;
  /** Its node has been moved to `place` by something else. */
  abstract onNodeMoved(): void;
  abstract stop(): void;
  abstract free(): void;
}
