// Turns Jolt's per-subshape contact callbacks, which stop when bodies sleep, into begin and end events per pair.
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { CharacterController } from '../bodies/character-controller.js';
import type { CollisionObject, CollisionWorld } from '../bodies/collision-object.js';
import { fromVec3, type Jolt, jolt, perModule, wordOf } from '../jolt/module.js';
import { events, type Listeners } from './listeners.js';

interface Pair {
  key: number;
  a: CollisionObject;
  b: CollisionObject;
  point: Vec3;
  /** From `b` to `a`. */
  normal: Vec3;
  speed: number;
  /** The last step in which they were found touching. */
  lastStep: number;
  /** Whether both were asleep as this step began, in which case Jolt does not report them. */
  sleeps: boolean;
}

const keyOf = (a: CollisionObject, b: CollisionObject): number =>
  Math.min(a.sequence, b.sequence) * 2 ** 26 + Math.max(a.sequence, b.sequence);

/** The tracker of the world being stepped, for Jolt's callbacks. */
let stepping: Contacts | null = null;

const joltListener = perModule(() =>
  Object.assign(new jolt.ContactListenerJS(), {
    OnContactValidate: () => jolt.ValidateResult_AcceptAllContactsForThisBodyPair,
    OnContactAdded: (a: number, b: number, manifold: number) => stepping?.report(a, b, manifold, true),
    OnContactPersisted: (a: number, b: number, manifold: number) => stepping?.report(a, b, manifold, false),
    OnContactRemoved: () => {},
  }),
);

function velocityAt(object: CollisionObject, point: Vec3): Vec3 {
  const arm = vec.subtract(point, fromVec3(object.body.GetCenterOfMassPosition()));
  return vec.add(object.velocity, vec.cross(fromVec3(object.body.GetAngularVelocity()), arm));
}

export class Contacts {
  readonly #world: CollisionWorld;
  readonly #pairs = new Map<number, Pair>();
  /** Events still to be emitted. If a listener throws, the rest wait for the next step. */
  #pending: { pair: Pair; begins: boolean }[] = [];
  #step = 0;
  /** The word offset of the id in Jolt's Body. */
  #idOffset = 0;

  constructor(world: CollisionWorld) {
    this.#world = world;
  }

  clear(): void {
    this.#pairs.clear();
    this.#pending = [];
  }

  /** Runs Jolt's step. Contact callbacks slow it, so they are installed only while there are listeners. */
  track(
    work: (listener: Jolt.ContactListener | null) => void,
    controllers: readonly CharacterController[],
    hasListeners: boolean,
  ): void {
    if (!hasListeners) {
      if (this.#pairs.size > 0) this.clear();
      work(null);
      return;
    }
    for (const pair of this.#pairs.values()) pair.sleeps = pair.lastStep < this.#step && !isAwake(pair);
    this.#step++;
    for (const controller of controllers) this.#reportCharacter(controller);
    stepping = this;
    try {
      work(joltListener());
    } finally {
      stepping = null;
    }
    for (const pair of this.#pairs.values()) {
      if (pair.lastStep === this.#step || pair.sleeps || !isAwake(pair)) continue;
      this.#pairs.delete(pair.key);
      this.#pending.push({ pair, begins: false });
    }
  }

  #objectAt(address: number): CollisionObject | undefined {
    this.#idOffset ||= wordOf(jolt.wrapPointer(address, jolt.Body).GetID()) - (address >>> 2);
    return this.#world.objectById(jolt.HEAPU32[(address >>> 2) + this.#idOffset]);
  }

  #isKnown(a: CollisionObject, b: CollisionObject): boolean {
    const pair = this.#pairs.get(keyOf(a, b));
    if (pair) pair.lastStep = this.#step;
    return pair !== undefined;
  }

  #begin(
    a: CollisionObject,
    b: CollisionObject,
    joltPoint: Vec3,
    normal: Vec3,
    relativeVelocity: Vec3,
    isNew: boolean,
  ): void {
    const speed = Math.max(vec.dot(relativeVelocity, normal), 0);
    const point = vec.add(joltPoint, this.#world.joltScene.origin);
    const pair = { key: keyOf(a, b), a, b, point, normal, speed, lastStep: this.#step, sleeps: false };
    this.#pairs.set(pair.key, pair);
    if (isNew) this.#pending.push({ pair, begins: true });
  }

  /** Called inside Jolt's step, before the solver has changed any velocity. */
  report(first: number, second: number, address: number, isNew: boolean): void {
    const [a, b] = [this.#objectAt(first), this.#objectAt(second)];
    if (!a || !b || this.#isKnown(a, b)) return;
    const manifold = jolt.wrapPointer(address, jolt.ContactManifold);
    const count = manifold.mRelativeContactPointsOn1.size();
    let point: Vec3 = [0, 0, 0];
    for (let i = 0; i < count; i++)
      point = vec.add(point, vec.scale(fromVec3(manifold.GetWorldSpaceContactPointOn1(i)), 1 / count));
    const normal = vec.scale(fromVec3(manifold.mWorldSpaceNormal), -1);
    this.#begin(a, b, point, normal, vec.subtract(velocityAt(b, point), velocityAt(a, point)), isNew);
  }

  #reportCharacter(controller: CharacterController): void {
    controller.forEachContact((other, contact) => {
      if (this.#isKnown(controller, other)) return;
      const relativeVelocity = vec.subtract(fromVec3(contact.mLinearVelocity), controller.desiredVelocity);
      const [point, normal] = [fromVec3(contact.mPosition), fromVec3(contact.mContactNormal)];
      this.#begin(controller, other, point, normal, relativeVelocity, true);
    });
  }

  /** End events come first, and the order does not depend on the order of Jolt's callbacks. */
  emit(sceneListeners: Listeners | undefined): void {
    if (this.#pending.length === 0) return;
    this.#pending.sort((x, y) => Number(y.begins) - Number(x.begins) || y.pair.key - x.pair.key);
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) {
      const { pair, begins } = next;
      const { a, b } = pair;
      const [hasA, hasB] = [!a.collider.disposed, !b.collider.disposed];
      // Skip a pair of which an earlier listener disposed one, so that a coin is not collected twice.
      if (begins && !(hasA && hasB)) this.#pairs.delete(pair.key);
      if (begins ? !(hasA && hasB) : !(hasA || hasB)) continue;
      if (!(sceneListeners?.hasAny || a.collider._listeners.hasAny || b.collider._listeners.hasAny)) continue;
      if (hasA) a.nodeId = a.node.id;
      if (hasB) b.nodeId = b.node.id;
      const event = events[(a.isTrigger || b.isTrigger ? 2 : 0) + (begins ? 0 : 1)];
      sceneListeners?.emit(event, () => contactOf(pair, a.sequence < b.sequence ? a : b, begins));
      if (hasA) a.collider._listeners.emit(event, () => contactOf(pair, a, begins));
      if (hasB) b.collider._listeners.emit(event, () => contactOf(pair, b, begins));
    }
  }
}

/** A removed object counts as awake, so that its contacts end. */
function isAwake({ a, b }: Pair): boolean {
  return a.isRemoved || b.isRemoved || a.body.IsActive() || b.body.IsActive();
}

/** The public `Contact`. */
function contactOf({ a, b, point, normal, speed }: Pair, self: CollisionObject, begins: boolean): object {
  const other = self === a ? b : a;
  return {
    self: self.collider,
    other: other.collider,
    node: other.node,
    id: other.nodeId,
    point: [...point],
    normal: vec.add(vec.scale(normal, self === a ? 1 : -1), [0, 0, 0]),
    speed: begins ? speed : 0,
  };
}
