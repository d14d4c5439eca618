import type { SceneNode } from 'fwgl';
import type { Numbers, Vec3 } from '../../math/types.js';
import { handlesOf, readTransforms, transformLength } from '../../systems/index.js';
import { invalidArgument } from '../checks.js';
import type { Jolt } from '../jolt/module.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import type { Collider } from './collider.js';

/** From the origin. Farther out, a 32-bit float cannot resolve one step's movement. */
const maxDistance = 1e9;

export function worldTransformOf(node: SceneNode): Float64Array {
  const transform = readTransforms(handlesOf([node]));
  if (transform.every((each) => Math.abs(each) <= maxDistance)) return transform;
  throw invalidArgument(`Its node is too far away (${transform.subarray(0, 3).join(' ')}), so it does nothing.`);
}

/** The Jolt side of a Body or a Character, while that is in a scene. */
export abstract class CollisionObject {
  readonly world: PhysicsWorld;
  readonly collider: Collider;
  readonly node: SceneNode;
  /** The node's last known position and quaternion in world space. A plain array is faster than a typed one here. */
  readonly transform: number[];
  /** The order in which it was added, which breaks ties deterministically. */
  sequence = 0;
  /** Jolt's body id. */
  id = 0;
  abstract body: Jolt.Body;
  /** Kept for events that fire after the node is disposed. */
  nodeId: string;
  parent: unknown = null;
  isRemoved = false;
  isTrigger = false;
  /** Its debug lines, as pairs of points in body space. They are built on the first draw. */
  wireframe: number[] | null = null;

  constructor(world: PhysicsWorld, collider: Collider) {
    this.world = world;
    this.collider = collider;
    this.node = collider.node as SceneNode;
    this.nodeId = this.node.id;
    this.transform = Array.from(worldTransformOf(this.node));
  }

  /** Copies the transform at `transforms[at]`, and returns whether it differs from the last one. */
  updateTransform(transforms: Numbers, at: number): boolean {
    const { transform } = this;
    let [translation, rotation, negatedRotation] = [0, 0, 0];
    for (let i = 0; i < 3; i++) translation += Math.abs(transforms[at + i] - transform[i]);
    for (let i = 3; i < transformLength; i++) {
      rotation += Math.abs(transforms[at + i] - transform[i]);
      negatedRotation += Math.abs(transforms[at + i] + transform[i]);
    }
    // A transform comes back from the graph slightly rounded, and its quaternion may be negated.
    if (translation < 1e-6 && (rotation < 2e-6 || negatedRotation < 2e-6)) return false;
    if (!(translation < maxDistance)) return false;
    for (let i = 0; i < transformLength; i++) transform[i] = transforms[at + i];
    return true;
  }

  abstract get velocity(): Vec3;
  /** Called when something other than physics has moved the node to `transform`. */
  abstract onNodeMoved(): void;
  abstract stop(): void;
  abstract free(): void;
}
