// Owns one scene's Jolt objects. It refers to no node, so it can be freed after its scene is garbage-collected.
import { FwglError } from 'fwgl';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import {
  fromVec3,
  isLive,
  type Jolt,
  jolt,
  passAllFilters,
  perModule,
  toBodyId,
  toRVec3,
  toVec3,
  wordOf,
} from './module.js';
import {
  acquireSystem,
  canAllocate,
  capacityOf,
  ensureMemory,
  objectLayers,
  type PooledSystem,
  type PoolUser,
  physicsMemoryUse,
  poolUsers,
  releaseSystem,
} from './system-pool.js';

export interface Layers {
  readonly layer: string;
  readonly ignores: readonly string[];
}

export function layersCollide(a: Layers, b: Layers): boolean {
  return !a.ignores.includes(b.layer) && !b.ignores.includes(a.layer);
}

/** A body id has a slot index in its low bits, and the slot's generation above them. */
const slotBits = 23;
export const slotOf = (id: number): number => id & (2 ** slotBits - 1);

const box = perModule(() => new jolt.AABox());

/** A body that is in no PhysicsSystem. `motion` is null if it is asleep. */
interface DetachedBody {
  body: Jolt.Body;
  id: number;
  motion: [velocity: Vec3, spin: Vec3] | null;
}

/**
 * A scene is suspended when this many others have started since it was last used. It has most likely been dropped, but
 * no finalizer runs while a program makes scenes in a loop.
 */
const maxIdleStarts = 8;
let starts = 0;

export class JoltScene implements PoolUser {
  readonly module = jolt;
  /** The world position of Jolt's origin. See world/floating-origin.ts. */
  readonly origin: Vec3 = [0, 0, 0];
  #tier = 0;
  /** Null while it is suspended. */
  #pooled: PooledSystem | null = null;
  #detached: DetachedBody[] = [];
  /** Jolt's saved state while it is suspended, from which it resumes bit for bit. */
  #snapshot: Jolt.StateRecorderImpl | null = null;
  /** The value of `starts` when it was last used. */
  #lastUsed = 0;
  #settings: { gravity: Numbers; overlap: number };
  /** By slot. Characters' bodies are not here, since they belong to the characters. */
  readonly #bodies: (Jolt.Body | undefined)[] = [];
  readonly #characters = new Map<Jolt.CharacterVirtual, Jolt.Body>();
  /** Kept in Jolt's order, on which results depend. */
  readonly #constraints: Jolt.Constraint[] = [];
  readonly #constraintIndices = new Map<Jolt.Constraint, number>();
  readonly #layers = new Map<string, Layers & { index: number }>();
  /** Allocated here for determinism: Jolt's own ids would depend on who used the pooled system before. */
  readonly #freeIds: number[] = [];
  #slots = 0;
  #additions = 0;
  /** Why it last failed to grow, and the memory that was in use then. */
  #growthFailure: { error: unknown; bytesInUse: number } | null = null;

  constructor(gravity: Numbers, overlap: number) {
    this.#settings = { gravity, overlap };
    starts++;
    for (const other of [...poolUsers()] as JoltScene[]) if (starts - other.#lastUsed > maxIdleStarts) other.suspend();
    this.resume();
  }

  get pooled(): PooledSystem {
    return this.#pooled ?? this.resume();
  }

  /** A world position as Jolt has it, in a scratch value. */
  toJolt(point: Numbers): Jolt.RVec3 {
    return toRVec3(vec.subtract(point, this.origin));
  }

  /** Must come before any use of its bodies, since another scene may have taken its pooled system. */
  resume(): PooledSystem {
    this.#lastUsed = starts;
    poolUsers().delete(this);
    poolUsers().add(this);
    try {
      return this.#pooled ?? this.#attachAll(acquireSystem(this.#tier));
    } finally {
      if (!this.#pooled) poolUsers().delete(this);
    }
  }

  suspend(): void {
    const { system, contacts } = this.pooled;
    // A stream that grows by doubling takes three times its length.
    if (canAllocate([(contacts + this.#slots) * 600 + 2 ** 21])) {
      this.#snapshot = new jolt.StateRecorderImpl();
      system.SaveState(this.#snapshot);
    }
    this.#detachAll();
    poolUsers().delete(this);
  }

  /** Makes sure that there is capacity for one more body. */
  reserveBody(): void {
    if (this.#slots - this.#freeIds.length < this.pooled.capacity) return;
    // An attempt moves every body, so after a failure it is not retried until some memory has been freed.
    if (this.#growthFailure && physicsMemoryUse().bytes > this.#growthFailure.bytesInUse - 2 ** 18)
      throw this.#growthFailure.error;
    this.#growthFailure = null;
    try {
      this.#moveTo(this.#tier + 1);
    } catch (error) {
      this.#growthFailure = { error, bytesInUse: physicsMemoryUse().bytes };
      throw error;
    }
  }

  /** Moves to a larger tier, after an overflow. Even a failure clears the contact cache, which lacks some contacts. */
  growContacts(atLeast: number): void {
    const contacts = Math.max(atLeast, this.pooled.contacts + 1);
    let tier = this.#tier;
    while (capacityOf(tier).contacts < contacts) tier++;
    try {
      this.#moveTo(tier);
    } catch (cause) {
      if (!(cause instanceof FwglError)) throw cause;
      const message = `The physics has no room for ${contacts} or more contacts, so this step was not taken.`;
      const mend = 'Spread the bodies out, or let debris ignore its own layer.';
      throw new FwglError('OUT_OF_MEMORY', `${message} ${mend}`, { cause });
    }
  }

  takeId(): number {
    if (this.#freeIds.length === 0 && this.#slots % 512 === 511) ensureMemory(0, 'more bodies');
    // Each addition uses up broad-phase nodes, until the tree is rebuilt.
    if (++this.#additions >= this.pooled.capacity) this.optimizeBroadPhase();
    return this.#freeIds.pop() ?? this.#slots++;
  }

  freeId(id: number): void {
    this.#freeIds.push(slotOf(id) | ((((id >>> slotBits) + 1) & 0xff) << slotBits));
  }

  /** Rebuilds the tree after many additions, since bodies that were added one by one are slow to query. */
  optimizeBroadPhase(): void {
    if (this.#additions < 32 + this.#slots / 4) return;
    this.pooled.system.OptimizeBroadPhase();
    this.#additions = 0;
  }

  /** Jolt's object layer for this combination. */
  layerOf({ layer, ignores }: Layers, moves: boolean): number {
    const key = `${layer}\0${ignores.toSorted().join(' ')}`;
    let known = this.#layers.get(key);
    if (!known) {
      if (this.#layers.size === objectLayers / 2) {
        const message = `A scene can have ${objectLayers / 2} combinations of layer and ignores, and "${layer}" makes one more.`;
        throw new FwglError('LIMIT_EXCEEDED', `${message} Let things of one kind share a layer.`);
      }
      known = { layer, ignores, index: this.#layers.size * 2 };
      this.#layers.set(key, known);
      this.#setPairs(known);
    }
    return known.index + Number(moves);
  }

  #setPairs(own: Layers & { index: number }): void {
    const { layerPairs } = this.pooled;
    for (const other of this.#layers.values()) {
      const set = layersCollide(own, other) ? layerPairs.EnableCollision : layerPairs.DisableCollision;
      for (let i = 0; i < 4; i++) set.call(layerPairs, own.index + (i & 1), other.index + (i >> 1));
    }
  }

  add(body: Jolt.Body, id: number): void {
    this.#bodies[slotOf(id)] = body;
    this.pooled.bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
  }

  remove(id: number): void {
    this.pooled.bodies.RemoveBody(toBodyId(id));
    this.pooled.bodies.DestroyBody(toBodyId(id));
    this.#bodies[slotOf(id)] = undefined;
    this.freeId(id);
  }

  /** Sleeping bodies do not notice a neighbour being added or removed. */
  wakeAround(body: Jolt.Body): void {
    const [bounds, around] = [body.GetWorldSpaceBounds(), box()];
    around.mMin = bounds.mMin;
    around.mMax = bounds.mMax;
    around.ExpandBy(toVec3([0.05, 0.05, 0.05]));
    this.pooled.bodies.ActivateBodiesInAABox(around, passAllFilters().tree, passAllFilters().layer);
  }

  applySettings(gravity: Numbers, overlap: number): void {
    this.#settings = { gravity, overlap };
    this.#configure(this.pooled);
    for (const body of this.#bodies) if (body) this.pooled.bodies.ActivateBody(body.GetID());
  }

  #configure({ system }: PooledSystem): void {
    const { gravity, overlap } = this.#settings;
    system.SetGravity(toVec3(gravity));
    system.SetPhysicsSettings(Object.assign(system.GetPhysicsSettings(), { mPenetrationSlop: overlap }));
  }

  addCharacter(character: Jolt.CharacterVirtual, body: Jolt.Body): void {
    this.#characters.set(character, body);
  }

  removeCharacter(character: Jolt.CharacterVirtual, id: number): void {
    this.#characters.delete(character);
    jolt.destroy(character);
    this.freeId(id);
  }

  addConstraint(constraint: Jolt.Constraint): void {
    constraint.AddRef();
    this.pooled.system.AddConstraint(constraint);
    this.#constraintIndices.set(constraint, this.#constraints.push(constraint) - 1);
  }

  removeConstraint(constraint: Jolt.Constraint): void {
    this.pooled.system.RemoveConstraint(constraint);
    const index = this.#constraintIndices.get(constraint) as number;
    const last = this.#constraints.pop() as Jolt.Constraint;
    if (last !== constraint) this.#constraints[index] = last;
    this.#constraintIndices.set(last, index).delete(constraint);
    constraint.Release();
  }

  /** Releases the old system first, since the two largest do not fit in memory together. A failure keeps the tier. */
  #moveTo(tier: number): void {
    this.#detachAll();
    try {
      this.#attachAll(acquireSystem(tier));
    } finally {
      this.resume();
    }
  }

  #detachAll(): void {
    const { pooled } = this;
    for (const constraint of this.#constraints) pooled.system.RemoveConstraint(constraint);
    for (const body of [...this.#bodies, ...this.#characters.values()]) {
      if (!body) continue;
      const id = body.GetID().GetIndexAndSequenceNumber();
      const velocities: DetachedBody['motion'] = [
        fromVec3(body.GetLinearVelocity()),
        fromVec3(body.GetAngularVelocity()),
      ];
      this.#detached.push({ body, id, motion: body.IsActive() ? velocities : null });
      pooled.bodies.RemoveBody(toBodyId(id));
      pooled.bodies.UnassignBodyID(toBodyId(id));
    }
    this.#pooled = null;
    releaseSystem(pooled);
  }

  #attachAll(pooled: PooledSystem): PooledSystem {
    const { system, bodies } = pooled;
    [this.#pooled, this.#tier] = [pooled, pooled.tier];
    this.#configure(pooled);
    for (const layers of this.#layers.values()) this.#setPairs(layers);
    for (const constraint of this.#constraints) system.AddConstraint(constraint);
    for (const { body, id, motion } of this.#detached.splice(0)) {
      bodies.AssignBodyID(body, toBodyId(id));
      bodies.AddBody(toBodyId(id), motion ? jolt.EActivation_Activate : jolt.EActivation_DontActivate);
      if (motion) bodies.SetLinearAndAngularVelocity(toBodyId(id), toVec3(motion[0]), toVec3(motion[1]));
    }
    // CharacterVirtual's system pointer has no setter. It follows the vtable pointer and the reference count.
    for (const character of this.#characters.keys()) jolt.HEAPU32[wordOf(character) + 2] = jolt.getPointer(system);
    if (this.#snapshot) system.RestoreState(this.#snapshot);
    this.#dropSnapshot();
    this.#additions = this.#slots;
    return pooled;
  }

  #dropSnapshot(): void {
    if (this.#snapshot) jolt.destroy(this.#snapshot);
    this.#snapshot = null;
  }

  free(): void {
    if (!isLive(this.module)) return;
    this.#dropSnapshot();
    // Destroying a character needs a PhysicsSystem.
    const pooled = this.resume();
    for (const character of this.#characters.keys()) jolt.destroy(character);
    for (const constraint of this.#constraints.toReversed()) this.removeConstraint(constraint);
    for (const body of this.#bodies) if (body) this.remove(body.GetID().GetIndexAndSequenceNumber());
    poolUsers().delete(this);
    releaseSystem(pooled);
  }
}
