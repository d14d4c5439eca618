import type { PointLike, SceneNode } from 'fwgl';
import { Component, componentsOn, registerComponent, type Simulation } from '../../systems/index.js';
import { invalidArgument, toVector } from '../checks.js';
import { Listeners } from '../collision/contacts.js';
import { touchingOf } from '../collision/narrow-phase.js';
import { lostError } from '../jolt/module.js';
import { inverseOf, transformMat4 } from '../maths.js';
import { PhysicsWorld } from '../world/physics-world.js';
import type { Body } from './body.js';
import type { Character } from './character.js';
import type { CollisionObject } from './collision-object.js';

/**
 * `contact` and `separate` are for solid things. `enter` and `exit` are for when either is a trigger.
 * @public
 */
export type ContactEvent = 'contact' | 'separate' | 'enter' | 'exit';

/**
 * Two things that have begun, or ceased, to touch.
 * @public
 */
export interface Contact {
  /** The one that is listened to. For the scene's {@link Physics}, the older of the two. */
  self: Body | Character;
  /** What it met. */
  other: Body | Character;
  /** The other's node. It may have been disposed since. */
  node: SceneNode;
  /** That node's id, which can be read even then. */
  id: string;
  /** Where they first met, in the world. */
  point: [number, number, number];
  /** The direction from the other to this one, as they met. */
  normal: [number, number, number];
  /** How fast they were closing, in metres a second. It is 0 as they part. */
  speed: number;
}

/**
 * Two things pass through each other if either ignores the other's layer.
 * @public
 */
export interface LayerOptions {
  /** Any one name. */
  layer?: string;
  /** Names of layers. */
  ignores?: string | readonly string[];
}

/**
 * What a {@link Body} and a {@link Character} have in common.
 * @public
 */
export abstract class Collider extends Component {
  /** The node that has it. */
  declare readonly node: SceneNode;
  /** In kilograms. */
  declare mass: number;
  /** How strongly gravity pulls on it. */
  declare gravityScale: number;
  /** The one layer that it is in. */
  declare layer: string;
  /** The layers that it passes through. */
  declare ignores: readonly string[];
  /** @internal */
  readonly _listeners = new Listeners();
  /** @internal */
  _object: CollisionObject | null = null;

  /** Calls the listener after each step in which that has happened. It returns a function that stops this. */
  on(event: ContactEvent, listener: (contact: Contact) => void): () => void {
    if (this.disposed) this._current();
    return this._listeners.add(event, listener, () => this._object?.world.invalidateLists());
  }

  /** The bodies and characters that touch it now, or are inside it. Only a trigger's list has triggers in it. */
  get touching(): (Body | Character)[] {
    const object = this._syncedObject();
    return object ? touchingOf(object).map(({ collider }) => collider as Body | Character) : [];
  }

  /** Puts it at a point of the world, at rest, without touching what lies between. */
  teleport(point: PointLike): this {
    const target = toVector('The point', point);
    const object = this._syncedObject();
    const parent = this.node.parentNode;
    const inverse = parent && inverseOf(parent.worldMatrix);
    if (parent && !inverse) throw invalidArgument("It cannot be teleported while its node's parent has a scale of 0.");
    this.node.setPosition(inverse ? transformMat4(inverse, target) : target);
    object?.world.syncFromNodes(object);
    this._stop();
    return this;
  }

  /** Fits the shape again, after the node's scale, geometry or children have changed. */
  refit(): this {
    if (this.disposed) this._current();
    registerComponent(this);
    return this;
  }

  /** @internal */
  abstract _stop(): void;

  /** @internal */
  abstract _createObject(world: PhysicsWorld): CollisionObject;

  /**
   * Its member, if it is in a scene, having heard of any move of the node.
   * @internal
   */
  _syncedObject(): CollisionObject | null {
    this._current();
    const object = this._object;
    if (object && !object.world.resume()) throw lostError();
    object?.world.syncFromNodes(object);
    return object;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const first = componentsOn(this.node).find((each) => each instanceof Collider);
    if (first !== this)
      throw invalidArgument('A node can have a body or a character, but not both, so this one does nothing.');
    const world = simulation.system(PhysicsWorld);
    this._object = world.add(() => this._createObject(world));
  }

  /** @internal */
  override _leave(): void {
    const object = this._object;
    this._object = null;
    object?.world.remove(object);
  }
}
