import { FwglError } from 'fwgl';
import {
  componentsOn,
  handlesOf,
  type Owner,
  placeLength,
  readPlaces,
  type Simulation,
  type System,
  writePlaces,
} from '../../systems/index.js';
import { Walker } from '../bodies/character-controller.js';
import type { Member } from '../bodies/collision-object.js';
import { Rigid } from '../bodies/rigid-body.js';
import type { Sheet } from '../cloth/soft-body.js';
import { Contacts } from '../collision/contacts.js';
import { isCollider } from '../collision/fit-shape.js';
import type { Hinge } from '../constraints/hinge.js';
import { elements } from '../elements.js';
import { Space, slotOf } from '../jolt/jolt-scene.js';
import { checkStarted, guarded, isLive, lostError } from '../jolt/module.js';
import type { Numbers } from '../maths.js';
import { DebugLines } from './debug-draw.js';
import type { Physics } from './physics.js';
import { Stepper } from './stepper.js';

/** Those of scenes that were dropped without being disposed. Freeing one takes a room, so it may have to wait for memory. */
const abandoned = new Set<Space>();
const dropped = new FinalizationRegistry<Space>((space) => {
  for (const each of abandoned.add(space)) {
    try {
      each.free();
      abandoned.delete(each);
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
    }
  }
});

/** The members as a step goes through them. It is made anew when they have changed. */
interface Lists {
  all: Member[];
  handles: Float64Array;
  kinematic: Rigid[];
  /** Parents first. */
  moving: Rigid[];
  movingHandles: Float64Array;
  walkers: Walker[];
  listens: boolean;
}

/** One scene's physics. */
export class World implements System {
  readonly turn = 'physics';
  readonly simulation: Simulation;
  readonly members = new Set<Member>();
  readonly hinges = new Set<Hinge>();
  readonly sheets = new Set<Sheet>();
  settings: Physics | null = null;
  /** Counts arrivals, so that a hinge that lacks a body knows when to look again. */
  arrivals = 0;
  #space: Space | null = null;
  readonly #bySlot: (Member | undefined)[] = [];
  #lists: Lists | null = null;
  readonly #contacts = new Contacts(this);
  readonly #stepper = new Stepper(this);
  readonly #debug = new DebugLines(this);
  #movedHandles = new Float64Array(0);
  #movedPlaces = new Float64Array(0);

  constructor(simulation: Simulation) {
    this.simulation = simulation;
  }

  /** There is one while anything is in it. */
  get space(): Space {
    const space = this.#space as Space;
    if (!isLive(space.module)) throw lostError();
    return space;
  }

  get isLost(): boolean {
    return this.#space !== null && !isLive(this.#space.module);
  }

  /** Must come before any use of its bodies. It gives false if they were lost with Jolt's module. */
  resume(): boolean {
    if (this.isLost) return false;
    this.#space?.resume();
    return true;
  }

  get gravity(): Numbers {
    return this.settings?.gravity ?? elements.physics.attributes.gravity.default;
  }

  setSettings(settings: Physics | null): void {
    this.settings = settings;
    this.noteChange();
    if (this.resume()) this.#space?.tune(this.gravity, this.#overlap);
  }

  get #overlap(): number {
    return this.settings?.overlap ?? elements.physics.attributes.overlap.default;
  }

  noteChange(): void {
    this.#lists = null;
  }

  memberWith(id: number): Member | undefined {
    const member = this.#bySlot[slotOf(id)];
    return member?.id === id ? member : undefined;
  }

  /** For one more body. */
  makeRoom(): Space {
    if (!this.#space) {
      checkStarted();
      this.#space = new Space(this.gravity, this.#overlap);
      dropped.register(this, this.#space, this);
    }
    this.space.makeRoom();
    return this.space;
  }

  /** Runs what adds or removes something. Jolt's world is given back as soon as it is empty. */
  change<T>(work: () => T): T {
    try {
      this.resume();
      return guarded(work);
    } finally {
      this.#lists = null;
      if (this.#space && this.members.size + this.sheets.size === 0) {
        dropped.unregister(this);
        this.#space.free();
        this.#space = null;
        this.#contacts.clear();
      }
    }
  }

  add<T extends Member>(make: () => T): T {
    return this.change(() => {
      const member = make();
      member.serial = this.arrivals++;
      this.members.add(member);
      this.#bySlot[slotOf(member.id)] = member;
      if (!member.body.IsStatic()) this.simulation.smoothing.add(member.node);
      return member;
    });
  }

  remove(member: Member): void {
    this.change(() => {
      member.hasLeft = true;
      this.members.delete(member);
      this.#bySlot[slotOf(member.id)] = undefined;
      if (!(member instanceof Rigid && member.type === 'static')) this.simulation.smoothing.remove(member.node);
      if (this.isLost) return;
      if (member instanceof Rigid) for (const hinge of [...member.hinges]) hinge._letGo();
      if (!this.simulation.scene.disposed) this.space.wakeAround(member.body);
      member.free();
    });
  }

  get lists(): Lists {
    if (this.#lists) return this.#lists;
    const all = [...this.members];
    const rigids = all.filter((member) => member instanceof Rigid);
    const depths = new Map<Member, number>();
    for (const member of all) {
      member.parent = member.node._parent;
      let depth = 0;
      for (let above = member.node._parent; above; above = above._parent)
        if (componentsOn(above as Owner).some(isCollider)) depth++;
      if (depth > 0) depths.set(member, depth);
      if (member instanceof Rigid) member.isCarried = depth > 0;
    }
    const parentsFirst = (a: Member, b: Member) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0);
    const moving = rigids.filter(({ type }) => type !== 'static').sort(parentsFirst);
    if (this.#movedHandles.length < moving.length) {
      this.#movedHandles = new Float64Array(moving.length * 2);
      this.#movedPlaces = new Float64Array(moving.length * 2 * placeLength);
    }
    this.#lists = {
      all,
      handles: handlesOf(all.map(({ node }) => node)),
      kinematic: rigids.filter(({ type }) => type === 'kinematic'),
      moving,
      movingHandles: handlesOf(moving.map(({ node }) => node)),
      walkers: all.filter((member) => member instanceof Walker).sort(parentsFirst),
      listens: !!this.settings?._listeners.hasAny || all.some(({ collider }) => collider._listeners.hasAny),
    };
    return this.#lists;
  }

  /** Tells Jolt of nodes that have been moved by anything but itself: of one member's, or of all. */
  catchUp(only?: Member): void {
    const { all, handles } = only ? { all: [only], handles: handlesOf([only.node]) } : this.lists;
    if (all.length === 0) return;
    this.resume();
    const places = readPlaces(handles);
    for (let i = 0; i < all.length; i++) {
      const member = all[i];
      if (!member.noticeMove(places, i * placeLength)) continue;
      if (member.parent !== member.node._parent) this.noteChange();
      member.follow();
    }
  }

  step(seconds: number): void {
    if (!this.#space) return;
    guarded(() => this.#step(seconds));
    this.#contacts.tell(this.settings?._listeners);
  }

  #step(seconds: number): void {
    const { space, gravity } = this;
    const { waters } = this.simulation;
    space.resume();
    this.catchUp();
    for (const hinge of this.hinges) hinge._prepare(this);
    const { kinematic, moving, walkers, listens } = this.lists;
    space.tidy();
    for (const rigid of kinematic) rigid.sweep(seconds);
    if (waters.size > 0)
      for (const rigid of moving) if (rigid.type === 'dynamic') rigid.float(waters, gravity, seconds);
    for (const walker of walkers) walker.step(seconds, gravity);
    for (const sheet of this.sheets) sheet.beforeStep(seconds);
    this.#contacts.during((listener) => this.#stepper.step(seconds, listener), walkers, listens);
    for (const sheet of this.sheets) sheet.afterStep();
    this.#moveNodes();
  }

  #moveNodes(): void {
    const { moving, movingHandles, walkers } = this.lists;
    const [handles, places] = [this.#movedHandles, this.#movedPlaces];
    // A character may hold a body, or ride on one, so those that have parents are set on both sides of the bodies.
    for (const walker of walkers) walker.moveNode();
    let count = 0;
    for (let i = 0; i < moving.length; i++) {
      if (!moving[i].takePlace()) continue;
      const { place } = moving[i];
      for (let k = 0; k < placeLength; k++) places[count * placeLength + k] = place[k];
      handles[count++] = movingHandles[i];
    }
    if (count === 0) return;
    writePlaces(handles.subarray(0, count), places);
    for (const walker of walkers) if (walker.node.parentNode) walker.moveNode();
  }

  draw(): void {
    if (this.isLost) return;
    for (const sheet of this.sheets) sheet.draw(this.simulation.blend);
    this.#debug.draw(this.settings?.debug === true && this.resume());
  }
}
