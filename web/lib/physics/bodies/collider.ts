import type { PointLike, SceneNode } from 'fwgl';
import * as mat from '../../math/mat.js';
import { Component, componentsOn, registerComponent, type Simulation } from '../../systems/index.js';
import { invalidArgument, toVector } from '../checks.js';
import { type ContactEvent, Listeners } from '../collision/listeners.js';
import { touchingOf } from '../collision/narrow-phase.js';
import { lostError } from '../jolt/module.js';
import { PhysicsWorld } from '../world/physics-world.js';
import type { CollisionObject } from './collision-object.js';

/**
 * A collision event: two colliders have started or stopped touching.
 * @public
 */
export interface Contact {
  /** The other collider's node. It may have been disposed since. */
  node: SceneNode;
  /** That node's id, which can be read even if it has been disposed. */
  id: string;
  /** The first contact point, in world space. */
  point: [number, number, number];
  /** The contact normal, pointing from `other` to `self`. */
  normal: [number, number, number];
  /** The impact speed along the normal, in metres per second. It is 0 when they separate. */
  speed: number;
}

/**
 * Collision layers. Two colliders pass through each other if either ignores the other's layer.
 * @public
 */
export interface LayerOptions {
  // engine/schema/physics.ts gives the members.
}

/**
 * The base class of {@link Body} and {@link Character}.
 * @public
 */
export abstract class Collider extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;
  /** @internal */
  readonly _listeners = new Listeners();
  /** @internal */
  _object: CollisionObject | null = null;

  /** Listens for a collision event, which fires after the step. Returns a function that removes the listener. */
  on(event: ContactEvent, listener: (contact: Contact) => void): () => void {
    if (this.disposed) this._current();
    return this._listeners.add(event, listener, () => this._object?.world.invalidateLists());
  }

  /** The bodies and characters that touch or overlap it. Only a trigger's list includes triggers. */
  get touching(): Contact['other'][] {
    const object = this._syncedObject();
    return object ? touchingOf(object).map(({ collider }) => collider as Contact['other']) : [];
  }

  /** Moves it to a world position and stops it, without colliding with anything on the way. */
  teleport(point: PointLike): this {
    const target = toVector('The point', point);
    const object = this._syncedObject();
    const parent = this.node.parentNode;
    const inverse = parent && mat.invert(parent.worldMatrix);
    if (parent && !inverse) throw invalidArgument("It cannot be teleported while its node's parent has a scale of 0.");
    this.node.setPosition(inverse ? mat.transformPoint(inverse, target) : target);
    object?.world.syncFromNodes(object);
    this._stop();
    return this;
  }

  /** Rebuilds the collision shape, after the node's scale, geometry or children have changed. */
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
   * Its collision object, synced with the node's transform, or null if it is in no scene.
   * @internal
   */
  _syncedObject(): this['_object'] {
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
