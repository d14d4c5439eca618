import { FwglError } from 'fwgl';
import type { Numbers } from '../../math/types.js';
import {
  componentsOn,
  handlesOf,
  type Owner,
  readTransforms,
  type Simulation,
  type System,
  transformLength,
  writeTransforms,
} from '../../systems/index.js';
import { CharacterController } from '../bodies/character-controller.js';
import type { CollisionObject } from '../bodies/collision-object.js';
import { RigidBody } from '../bodies/rigid-body.js';
import type { SoftBody } from '../cloth/soft-body.js';
import { Contacts } from '../collision/contacts.js';
import { isCollider } from '../collision/fit-shape.js';
import type { Listeners } from '../collision/listeners.js';
import type { HingeSettings } from '../constraints/hinge-constraint.js';
import { JoltScene, slotOf } from '../jolt/jolt-scene.js';
import { checkStarted, guarded, isLive, lostError } from '../jolt/module.js';
import type { PhysicsAttributes } from '../schema.generated.js';
import { elements } from '../schema.generated.js';
import { DebugDraw } from './debug-draw.js';
import { FloatingOrigin } from './floating-origin.js';
import { Stepper } from './stepper.js';
import type { StepLists, WorldState } from './world-state.js';

/** The Jolt side of garbage-collected scenes. Freeing one needs a pooled system, so it may have to wait for memory. */
const abandoned = new Set<JoltScene>();
const dropped = new FinalizationRegistry<JoltScene>((joltScene) => {
  for (const each of abandoned.add(joltScene)) {
    try {
      each.free();
      abandoned.delete(each);
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
    }
  }
});

type WorldSettings = PhysicsAttributes & { readonly _listeners: Listeners };

/** One scene's physics. */
export class PhysicsWorld implements System, WorldState {
  readonly phase = 'physics';
  readonly simulation: Simulation;
  readonly objects = new Set<CollisionObject>();
  readonly hinges = new Set<
    HingeSettings & { _prepare(world: PhysicsWorld): void; _reattach(world: PhysicsWorld): void }
  >();
  readonly softBodies = new Set<SoftBody>();
  readonly origin = new FloatingOrigin(this);
  settings: WorldSettings | null = null;
  /** Counts added objects, so that a hinge that lacks a body knows when to look again. */
  additionCount = 0;
  #joltScene: JoltScene | null = null;
  readonly #bySlot: (CollisionObject | undefined)[] = [];
  #lists: StepLists | null = null;
  readonly #contacts = new Contacts(this);
  readonly #stepper = new Stepper(this);
  readonly #debug = new DebugDraw(this);
  #movedHandles = new Float64Array(0);
  #movedTransforms = new Float64Array(0);

  constructor(simulation: Simulation) {
    this.simulation = simulation;
  }

  /** Exists only while the world is not empty. */
  get joltScene(): JoltScene {
    const joltScene = this.#joltScene as JoltScene;
    if (!isLive(joltScene.module)) throw lostError();
    return joltScene;
  }

  get isLost(): boolean {
    return this.#joltScene !== null && !isLive(this.#joltScene.module);
  }

  /** Must come before any use of its bodies. Returns false if they were lost in a fault of Jolt's module. */
  resume(): boolean {
    if (this.isLost) return false;
    this.#joltScene?.resume();
    return true;
  }

  get gravity(): Numbers {
    return this.settings?.gravity ?? elements.physics.attributes.gravity.default;
  }

  setSettings(settings: WorldSettings | null): void {
    this.settings = settings;
    this.invalidateLists();
    if (this.resume()) this.#joltScene?.applySettings(this.gravity, this.#overlap);
  }

  get #overlap(): number {
    return this.settings?.overlap ?? elements.physics.attributes.overlap.default;
  }

  invalidateLists(): void {
    this.#lists = null;
  }

  objectById(id: number): CollisionObject | undefined {
    const object = this.#bySlot[slotOf(id)];
    return object?.id === id ? object : undefined;
  }

  /** Makes sure that there is capacity for one more body. */
  reserveBody(): JoltScene {
    if (!this.#joltScene) {
      checkStarted();
      this.#joltScene = new JoltScene(this.gravity, this.#overlap);
      dropped.register(this, this.#joltScene, this);
    }
    this.joltScene.reserveBody();
    return this.joltScene;
  }

  /** Runs work that adds or removes something. The JoltScene is freed as soon as it is empty. */
  change<T>(work: () => T): T {
    try {
      this.resume();
      return guarded(work);
    } finally {
      this.#lists = null;
      if (this.#joltScene && this.objects.size + this.softBodies.size === 0) {
        dropped.unregister(this);
        this.#joltScene.free();
        this.#joltScene = null;
        this.#contacts.clear();
      }
    }
  }

  add<T extends CollisionObject>(make: () => T): T {
    return this.change(() => {
      const object = make();
      object.sequence = this.additionCount++;
      this.objects.add(object);
      this.#bySlot[slotOf(object.id)] = object;
      if (this.objects.size === 1) this.origin.visit(object.transform);
      if (!object.body.IsStatic()) this.simulation.interpolation.add(object.node);
      return object;
    });
  }

  remove(object: CollisionObject): void {
    this.change(() => {
      object.isRemoved = true;
      this.objects.delete(object);
      this.#bySlot[slotOf(object.id)] = undefined;
      if (!(object instanceof RigidBody && object.type === 'static')) this.simulation.interpolation.remove(object.node);
      if (this.isLost) return;
      if (object instanceof RigidBody) for (const hinge of [...object.hinges]) hinge._detach();
      if (!this.simulation.scene.disposed) this.joltScene.wakeAround(object.body);
      object.free();
    });
  }

  get lists(): StepLists {
    if (this.#lists) return this.#lists;
    const all = [...this.objects];
    const rigids = all.filter((object) => object instanceof RigidBody);
    const depths = new Map<CollisionObject, number>();
    for (const object of all) {
      object.parent = object.node._parent;
      let depth = 0;
      for (let above = object.node._parent; above; above = above._parent)
        if (componentsOn(above as Owner).some(isCollider)) depth++;
      if (depth > 0) depths.set(object, depth);
      if (object instanceof RigidBody) object.hasParentCollider = depth > 0;
    }
    const parentsFirst = (a: CollisionObject, b: CollisionObject) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0);
    const moving = rigids.filter(({ type }) => type !== 'static').sort(parentsFirst);
    const controllers = all.filter((object) => object instanceof CharacterController).sort(parentsFirst);
    if (this.#movedHandles.length < moving.length) {
      this.#movedHandles = new Float64Array(moving.length * 2);
      this.#movedTransforms = new Float64Array(moving.length * 2 * transformLength);
    }
    this.#lists = {
      all,
      handles: handlesOf(all.map(({ node }) => node)),
      kinematic: rigids.filter(({ type }) => type === 'kinematic'),
      moving,
      movingHandles: handlesOf(moving.map(({ node }) => node)),
      controllers,
      movers: [...moving, ...controllers],
      hasListeners: !!this.settings?._listeners.hasAny || all.some(({ collider }) => collider._listeners.hasAny),
    };
    return this.#lists;
  }

  /** Tells Jolt about nodes that something else has moved: one object's node, or all of them. */
  syncFromNodes(only?: CollisionObject): void {
    const { all, handles } = only ? { all: [only], handles: handlesOf([only.node]) } : this.lists;
    if (all.length === 0) return;
    this.resume();
    const transforms = readTransforms(handles);
    for (let i = 0; i < all.length; i++) {
      const object = all[i];
      if (!object.updateTransform(transforms, i * transformLength)) continue;
      if (object.parent !== object.node._parent) this.invalidateLists();
      object.onNodeMoved();
    }
  }

  step(seconds: number): void {
    if (!this.#joltScene) return;
    guarded(() => this.#step(seconds));
    this.#contacts.emit(this.settings?._listeners);
  }

  #step(seconds: number): void {
    const { joltScene, gravity } = this;
    const { waters } = this.simulation;
    joltScene.resume();
    this.syncFromNodes();
    this.origin.followBodies();
    for (const hinge of this.hinges) hinge._prepare(this);
    const { kinematic, moving, controllers, hasListeners } = this.lists;
    joltScene.optimizeBroadPhase();
    for (const rigid of kinematic) rigid.sweep(seconds);
    if (waters.size > 0)
      for (const rigid of moving) if (rigid.type === 'dynamic') rigid.applyBuoyancy(waters, gravity, seconds);
    for (const controller of controllers) controller.step(seconds, gravity);
    for (const softBody of this.softBodies) softBody.beforeStep(seconds);
    this.#contacts.track((listener) => this.#stepper.step(seconds, listener), controllers, hasListeners);
    for (const softBody of this.softBodies) softBody.afterStep();
    this.#moveNodes();
  }

  #moveNodes(): void {
    const { moving, movingHandles, controllers } = this.lists;
    const [handles, transforms] = [this.#movedHandles, this.#movedTransforms];
    // A character's node may be a body's parent or child, so nested characters are written before and after bodies.
    for (const controller of controllers) controller.moveNode();
    let count = 0;
    for (let i = 0; i < moving.length; i++) {
      if (!moving[i].pullTransform()) continue;
      const { transform } = moving[i];
      for (let k = 0; k < transformLength; k++) transforms[count * transformLength + k] = transform[k];
      handles[count++] = movingHandles[i];
    }
    if (count === 0) return;
    writeTransforms(handles.subarray(0, count), transforms);
    for (const controller of controllers) if (controller.node.parentNode) controller.moveNode();
  }

  draw(): void {
    if (this.isLost) return;
    for (const softBody of this.softBodies) softBody.draw(this.simulation.blend);
    this.#debug.draw(this.settings?.debug === true && this.resume());
  }
}
