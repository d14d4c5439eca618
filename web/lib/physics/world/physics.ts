import type { Scene } from 'fwgl';
import { Component, define, type Simulation } from '../../systems/index.js';
import type { Contact } from '../bodies/collider.js';
import { type ContactEvent, Listeners } from '../collision/listeners.js';
import { checkStarted } from '../jolt/module.js';
import { elements } from '../schema.generated.js';
import { PhysicsWorld } from './physics-world.js';

/**
 * Options for {@link Physics}. Each sets the property of the same name.
 * @public
 */
export interface PhysicsOptions {
  // engine/schema/physics.ts gives the members.
}

/**
 * A scene's physics settings, such as gravity. Bodies work without one.
 * @public
 */
export class Physics extends Component {
  /** The scene that it belongs to. */
  declare readonly node: Scene;
  /** @internal */
  readonly _listeners = new Listeners();

  /** Replaces the scene's existing component of this kind. */
  constructor(scene: Scene, options: PhysicsOptions = {}) {
    checkStarted();
    super(scene, options);
  }

  /** Listens for every collision in the scene, once per pair. Returns a function that removes the listener. */
  on(event: ContactEvent, listener: (contact: Contact) => void): () => void {
    if (this.disposed) this._current();
    return this._listeners.add(event, listener, () => this._entered?.system(PhysicsWorld).invalidateLists());
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(PhysicsWorld).setSettings(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    const world = simulation.system(PhysicsWorld);
    if (world.settings === this) world.setSettings(null);
  }

  /** @internal */
  override _changed(name: string, simulation: Simulation): boolean {
    if (name !== 'debug') simulation.system(PhysicsWorld).setSettings(this);
    return true;
  }
}

define(Physics, 'physics', elements.physics);
