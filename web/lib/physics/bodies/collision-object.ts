import type { SceneNode } from 'fwgl';
import type { Numbers, Vec3 } from '../../math/types.js';
import { handlesOf, readTransforms, transformLength } from '../../systems/index.js';
import { invalidArgument } from '../checks.js';
import type { Listeners } from '../collision/listeners.js';
import type { JoltScene, Layers } from '../jolt/jolt-scene.js';
import type { Jolt } from '../jolt/module.js';

/** From the world's origin. Jolt squares distances in 32-bit floats. */
const maxDistance = 1e9;

export function worldTransformOf(node: SceneNode): Float64Array {
  const transform = readTransforms(handlesOf([node]));
  if (transform.every((each) => Math.abs(each) <= maxDistance)) return transform;
  throw invalidArgument(`Its node is too far away (${transform.subarray(0, 3).join(' ')}), so it does nothing.`);
}

/** What a collision object reads of its Body or Character. */
export interface ColliderSettings extends Layers {
  readonly node: SceneNode;
  readonly disposed: boolean;
  readonly mass: number;
  readonly gravityScale: number;
  readonly _listeners: Listeners;
}

/** The part of a PhysicsWorld that its objects and its queries use. */
export interface CollisionWorld {
  readonly joltScene: JoltScene;
  readonly isLost: boolean;
  readonly gravity: Numbers;
  resume(): boolean;
  reserveBody(): JoltScene;
  objectById(id: number): CollisionObject | undefined;
  remove(object: CollisionObject): void;
  invalidateLists(): void;
  syncFromNodes(only?: CollisionObject): void;
}

/** The Jolt side of a Body or a Character, while that is in a scene. */
export abstract class CollisionObject {
  readonly world: CollisionWorld;
  readonly collider: ColliderSettings;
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

  constructor(world: CollisionWorld, collider: ColliderSettings) {
    this.world = world;
    this.collider = collider;
    this.node = collider.node;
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
  /** Called when Jolt's origin has moved by `shift`. */
  abstract onOriginMoved(shift: Numbers): void;
  abstract stop(): void;
  abstract free(): void;
}
