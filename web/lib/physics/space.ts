// All that Jolt holds for one scene. It knows of no node, so it can outlive a scene that was dropped, and be freed then.
import { FwglError } from 'fwgl';
import { anything, bodyId, isLive, type Jolt, jolt, lasting, read, vector } from './jolt.js';
import type { Numbers } from './maths.js';
import { giveBack, needMemory, objectLayers, type Room, takeRoom } from './rooms.js';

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

export class Space {
  readonly module = jolt;
  room = takeRoom(null);
  /** By slot. Characters' bodies are not here, since they belong to the characters. */
  readonly #bodies: (Jolt.Body | undefined)[] = [];
  readonly characters = new Set<Jolt.CharacterVirtual>();
  readonly #constraints = new Set<Jolt.Constraint>();
  readonly #layers = new Map<string, Layers & { index: number }>();
  /** Ids are chosen here, since Jolt's own would depend on who had the room before, and results depend on ids. */
  readonly #freeIds: number[] = [];
  #slots = 0;
  #additions = 0;

  get isFull(): boolean {
    return this.#slots - this.#freeIds.length === this.room.capacity;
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
    const { system } = this.room;
    system.SetGravity(vector(gravity));
    system.SetPhysicsSettings(Object.assign(system.GetPhysicsSettings(), { mPenetrationSlop: overlap }));
    for (const body of this.#bodies) if (body) this.room.bodies.ActivateBody(body.GetID());
  }

  addConstraint(constraint: Jolt.Constraint): void {
    constraint.AddRef();
    this.#constraints.add(constraint);
    this.room.system.AddConstraint(constraint);
  }

  removeConstraint(constraint: Jolt.Constraint): void {
    this.#constraints.delete(constraint);
    this.room.system.RemoveConstraint(constraint);
    constraint.Release();
  }

  /** Characters are tied to their room, so they must have been freed. */
  moveTo(room: Room): void {
    const old = this.room;
    this.room = room;
    room.system.SetGravity(old.system.GetGravity());
    room.system.SetPhysicsSettings(old.system.GetPhysicsSettings());
    for (const layers of this.#layers.values()) this.#setPairs(layers);
    for (const constraint of this.#constraints) {
      old.system.RemoveConstraint(constraint);
      room.system.AddConstraint(constraint);
    }
    for (const body of this.#bodies) {
      if (!body) continue;
      const id = body.GetID().GetIndexAndSequenceNumber();
      const motion = body.IsActive() ? [read(body.GetLinearVelocity()), read(body.GetAngularVelocity())] : null;
      old.bodies.RemoveBody(bodyId(id));
      old.bodies.UnassignBodyID(bodyId(id));
      room.bodies.AssignBodyID(body, bodyId(id));
      room.bodies.AddBody(bodyId(id), motion ? jolt.EActivation_Activate : jolt.EActivation_DontActivate);
      if (motion) room.bodies.SetLinearAndAngularVelocity(bodyId(id), vector(motion[0]), vector(motion[1]));
    }
    this.#additions = this.#slots;
    giveBack(old);
  }

  free(): void {
    if (!isLive(this.module)) return;
    for (const character of this.characters) jolt.destroy(character);
    for (const constraint of this.#constraints) this.removeConstraint(constraint);
    for (const body of this.#bodies) if (body) this.remove(body.GetID().GetIndexAndSequenceNumber());
    giveBack(this.room);
  }
}
