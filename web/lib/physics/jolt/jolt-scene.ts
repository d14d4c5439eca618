// All that Jolt holds for one scene. It knows of no node, so it can outlive a scene that was dropped, and be freed then.
import { FwglError } from 'fwgl';
import type { Numbers, Vector } from '../maths.js';
import { anything, bodyId, isLive, type Jolt, jolt, lasting, read, vector, wordOf } from './module.js';
import {
  giveBack,
  hasBlocks,
  largestSize,
  mostBodies,
  needMemory,
  objectLayers,
  physicsMemoryUse,
  type Room,
  type Tenant,
  takeRoom,
  tenants,
} from './system-pool.js';

export interface Layers {
  readonly layer: string;
  readonly ignores: readonly string[];
}

export function interact(a: Layers, b: Layers): boolean {
  return !a.ignores.includes(b.layer) && !b.ignores.includes(a.layer);
}

/** A body's id is its slot, and above that how often the slot has been used. */
const slotBits = 23;
export const slotOf = (id: number): number => id & (2 ** slotBits - 1);

const box = lasting(() => new jolt.AABox());

/** A body that is in no room. Its motion is null if it sleeps. */
interface Packed {
  body: Jolt.Body;
  id: number;
  motion: [velocity: Vector, spin: Vector] | null;
}

/**
 * A scene gives its room up when this many others have started since it was last used. It has most likely been dropped,
 * which the garbage collector cannot tell while a program makes scenes in a loop.
 */
const mostIdleStarts = 8;
let starts = 0;

export class Space implements Tenant {
  readonly module = jolt;
  #size = 0;
  /** Null while it is suspended. */
  #room: Room | null = null;
  #packed: Packed[] = [];
  /** Jolt's own record of a suspended room, with which it goes on to the last bit as it would have. */
  #snapshot: Jolt.StateRecorderImpl | null = null;
  /** The count of starts when it was last used. */
  #lastUsed = 0;
  #settings: { gravity: Numbers; overlap: number };
  /** By slot. Characters' bodies are not here, since they belong to the characters. */
  readonly #bodies: (Jolt.Body | undefined)[] = [];
  readonly #characters = new Map<Jolt.CharacterVirtual, Jolt.Body>();
  /** In Jolt's order, on which results depend, and by their places in that. */
  readonly #constraints: Jolt.Constraint[] = [];
  readonly #constraintIndices = new Map<Jolt.Constraint, number>();
  readonly #layers = new Map<string, Layers & { index: number }>();
  /** Ids are chosen here, since Jolt's own would depend on who had the room before, and results depend on ids. */
  readonly #freeIds: number[] = [];
  #slots = 0;
  #additions = 0;
  /** Why it last failed to grow, and the memory that was in use then. */
  #refusal: { error: unknown; bytesInUse: number } | null = null;

  constructor(gravity: Numbers, overlap: number) {
    this.#settings = { gravity, overlap };
    starts++;
    for (const other of [...tenants()] as Space[]) if (starts - other.#lastUsed > mostIdleStarts) other.suspend();
    this.resume();
  }

  get room(): Room {
    return this.#room ?? this.resume();
  }

  /** Must come before any use of its bodies, since another scene may have taken its room. */
  resume(): Room {
    this.#lastUsed = starts;
    tenants().delete(this);
    tenants().add(this);
    try {
      return this.#room ?? this.#unpack(takeRoom(this.#size));
    } finally {
      if (!this.#room) tenants().delete(this);
    }
  }

  suspend(): void {
    const { system, contacts } = this.room;
    // A stream that grows by doubling takes three times its length.
    if (hasBlocks([(contacts + this.#slots) * 600 + 2 ** 21])) {
      this.#snapshot = new jolt.StateRecorderImpl();
      system.SaveState(this.#snapshot);
    }
    this.#pack();
    tenants().delete(this);
  }

  /** For one more body. */
  makeRoom(): void {
    if (this.#slots - this.#freeIds.length < this.room.capacity) return;
    if (this.room.capacity === mostBodies) {
      const mend = 'Put one static body on a group of scenery, and dispose of bodies that have left the game.';
      throw new FwglError('LIMIT_EXCEEDED', `A scene can have ${mostBodies} bodies. ${mend}`);
    }
    this.#grow();
  }

  /** A try moves every body, so after a failure there is no other until some memory has been freed. */
  #grow(): void {
    if (this.#refusal && physicsMemoryUse().bytes > this.#refusal.bytesInUse - 2 ** 18) throw this.#refusal.error;
    this.#refusal = null;
    try {
      this.#moveTo(this.#size + 1);
    } catch (error) {
      this.#refusal = { error, bytesInUse: physicsMemoryUse().bytes };
      throw error;
    }
  }

  /** Moves to a larger room, and says whether there was one. */
  tryToGrow(): boolean {
    if (this.#size === largestSize) return false;
    try {
      this.#grow();
      return true;
    } catch (error) {
      if (!(error instanceof FwglError) || !this.#room) throw error;
      return false;
    }
  }

  /** Jolt reuses the contacts of the last step, so after one that lost some, those would stay lost. */
  forgetContacts(): void {
    this.#moveTo(this.#size);
  }

  takeId(): number {
    if (this.#freeIds.length === 0 && this.#slots % 512 === 511) needMemory(0, 'more bodies');
    // Until Jolt rebuilds its trees, each addition uses up their nodes.
    if (++this.#additions >= this.room.capacity) this.tidy();
    return this.#freeIds.pop() ?? this.#slots++;
  }

  freeId(id: number): void {
    this.#freeIds.push(slotOf(id) | ((((id >>> slotBits) + 1) & 0xff) << slotBits));
  }

  /** Bodies that were added one by one are slow to search. */
  tidy(): void {
    if (this.#additions < 32 + this.#slots / 4) return;
    this.room.system.OptimizeBroadPhase();
    this.#additions = 0;
  }

  /** Jolt's number for these layers. */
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
    const { pairs } = this.room;
    for (const other of this.#layers.values()) {
      const set = interact(own, other) ? pairs.EnableCollision : pairs.DisableCollision;
      for (let i = 0; i < 4; i++) set.call(pairs, own.index + (i & 1), other.index + (i >> 1));
    }
  }

  add(body: Jolt.Body, id: number): void {
    this.#bodies[slotOf(id)] = body;
    this.room.bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
  }

  remove(id: number): void {
    this.room.bodies.RemoveBody(bodyId(id));
    this.room.bodies.DestroyBody(bodyId(id));
    this.#bodies[slotOf(id)] = undefined;
    this.freeId(id);
  }

  /** Sleeping bodies do not notice what comes or goes beside them. */
  wakeAround(body: Jolt.Body): void {
    const [bounds, around] = [body.GetWorldSpaceBounds(), box()];
    around.mMin = bounds.mMin;
    around.mMax = bounds.mMax;
    around.ExpandBy(vector([0.05, 0.05, 0.05]));
    this.room.bodies.ActivateBodiesInAABox(around, anything().tree, anything().layer);
  }

  tune(gravity: Numbers, overlap: number): void {
    this.#settings = { gravity, overlap };
    this.#applySettings(this.room);
    for (const body of this.#bodies) if (body) this.room.bodies.ActivateBody(body.GetID());
  }

  #applySettings({ system }: Room): void {
    const { gravity, overlap } = this.#settings;
    system.SetGravity(vector(gravity));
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
    this.room.system.AddConstraint(constraint);
    this.#constraintIndices.set(constraint, this.#constraints.push(constraint) - 1);
  }

  removeConstraint(constraint: Jolt.Constraint): void {
    this.room.system.RemoveConstraint(constraint);
    const index = this.#constraintIndices.get(constraint) as number;
    const last = this.#constraints.pop() as Jolt.Constraint;
    if (last !== constraint) this.#constraints[index] = last;
    this.#constraintIndices.set(last, index).delete(constraint);
    constraint.Release();
  }

  /** The old room is given back first, since the two largest do not fit side by side. A failure leaves it the size it was. */
  #moveTo(size: number): void {
    this.#pack();
    try {
      this.#unpack(takeRoom(size));
    } finally {
      this.resume();
    }
  }

  #pack(): void {
    const { room } = this;
    for (const constraint of this.#constraints) room.system.RemoveConstraint(constraint);
    for (const body of [...this.#bodies, ...this.#characters.values()]) {
      if (!body) continue;
      const id = body.GetID().GetIndexAndSequenceNumber();
      const velocities: Packed['motion'] = [read(body.GetLinearVelocity()), read(body.GetAngularVelocity())];
      this.#packed.push({ body, id, motion: body.IsActive() ? velocities : null });
      room.bodies.RemoveBody(bodyId(id));
      room.bodies.UnassignBodyID(bodyId(id));
    }
    this.#room = null;
    giveBack(room);
  }

  #unpack(room: Room): Room {
    const { system, bodies } = room;
    [this.#room, this.#size] = [room, room.size];
    this.#applySettings(room);
    for (const layers of this.#layers.values()) this.#setPairs(layers);
    for (const constraint of this.#constraints) system.AddConstraint(constraint);
    for (const { body, id, motion } of this.#packed.splice(0)) {
      bodies.AssignBodyID(body, bodyId(id));
      bodies.AddBody(bodyId(id), motion ? jolt.EActivation_Activate : jolt.EActivation_DontActivate);
      if (motion) bodies.SetLinearAndAngularVelocity(bodyId(id), vector(motion[0]), vector(motion[1]));
    }
    // A character's system, which has no setter, comes after its table of methods and its count of references.
    for (const character of this.#characters.keys()) jolt.HEAPU32[wordOf(character) + 2] = jolt.getPointer(system);
    if (this.#snapshot) system.RestoreState(this.#snapshot);
    this.#dropSnapshot();
    this.#additions = this.#slots;
    return room;
  }

  #dropSnapshot(): void {
    if (this.#snapshot) jolt.destroy(this.#snapshot);
    this.#snapshot = null;
  }

  free(): void {
    if (!isLive(this.module)) return;
    this.#dropSnapshot();
    // Only a room can destroy a character.
    const room = this.resume();
    for (const character of this.#characters.keys()) jolt.destroy(character);
    for (const constraint of this.#constraints.toReversed()) this.removeConstraint(constraint);
    for (const body of this.#bodies) if (body) this.remove(body.GetID().GetIndexAndSequenceNumber());
    tenants().delete(this);
    giveBack(room);
  }
}
