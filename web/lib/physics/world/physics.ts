import type { PointLike, Scene } from 'fwgl';
import { Component, define, type Simulation } from '../../systems/index.js';
import type { Contact, ContactEvent } from '../bodies/collider.js';
import { checked } from '../checks.js';
import { Listeners } from '../collision/contacts.js';
import { elements } from '../elements.js';
import { PhysicsWorld } from './physics-world.js';

/**
 * Each is the property of {@link Physics} that has its name.
 * @public
 */
export interface PhysicsOptions {
  /** In metres a second each second: `[0, -9.81, 0]` by default. */
  gravity?: PointLike;
  /** How far bodies may sink into each other before they are pushed apart: 0.005 by default. */
  overlap?: number;
  /** Whether every shape and hinge is drawn as lines: false by default. */
  debug?: boolean;
}

/**
 * A scene's settings for physics. Bodies work without one.
 * @public
 */
export class Physics extends Component {
  /** The scene that has it. */
  declare readonly node: Scene;
  /** In metres a second each second. */
  declare gravity: readonly number[];
  /** How far bodies may sink into each other before they are pushed apart. More makes a heap quicker. */
  declare overlap: number;
  /** Whether every shape and hinge is drawn as lines. */
  declare debug: boolean;
  /** @internal */
  readonly _listeners = new Listeners();

  /** It takes the place of any that the scene has. */
  constructor(scene: Scene, options: PhysicsOptions = {}) {
    super(scene, checked(options));
  }

  /** Listens to every pair in the scene, once each. It returns a function that stops this. */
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
