// When its contact buffers overflow, Jolt drops contacts anywhere in the scene. Such a step is rolled back, and retried
// in a larger system.
import { FwglError } from 'fwgl';
import { stateLength } from '../bodies/rigid-body.js';
import { ContactBudget, setFiltered, whileFiltering } from '../collision/pair-filter.js';
import { type Jolt, jolt, perModule } from '../jolt/module.js';
import { stepSystem } from '../jolt/system-pool.js';
import type { WorldState } from './world-state.js';

const clothStates = perModule(() => new jolt.StateRecorderImpl());

/** Takes the step, and returns false if the contact buffers overflowed. */
type Attempt = (budget: ContactBudget | null) => boolean;

export class Stepper {
  readonly #world: WorldState;
  /** The moving bodies' state at the start of the step. */
  #states = new Float32Array(0);
  /** Whether the last step had more contacts than there is memory for. */
  #hadOverflow = false;

  constructor(world: WorldState) {
    this.#world = world;
  }

  step(seconds: number, listener: Jolt.ContactListener | null): void {
    const { joltScene } = this.#world;
    const attempt: Attempt = (budget) => {
      joltScene.optimizeBroadPhase();
      return whileFiltering(this.#world, budget, () => stepSystem(joltScene.pooled, seconds, listener));
    };
    this.#save();
    while (!attempt(null)) {
      this.#restore();
      if (this.#hadOverflow || !joltScene.tryToGrow()) {
        this.#hadOverflow = true;
        this.#stepOnBudget(attempt);
        return;
      }
    }
    this.#hadOverflow = false;
  }

  /** The last resort. Only the most crowded bodies lose contacts, and only with each other. */
  #stepOnBudget(attempt: Attempt): void {
    const { joltScene, lists, simulation } = this.#world;
    const message = `More things touch than the physics has memory for (${joltScene.pooled.contacts} contacts), so the most crowded bodies pass through some of their neighbours.`;
    simulation.warn(new FwglError('LIMIT_EXCEEDED', `${message} Spread them out, or let debris ignore its own layer.`));
    for (const rigid of lists.moving) setFiltered(rigid, true);
    for (let limit = 32; ; limit >>= 1) {
      joltScene.forgetContacts();
      if (attempt(new ContactBudget(limit)) || limit === 0) break;
      this.#restore();
    }
    for (const rigid of lists.moving) setFiltered(rigid, rigid.hinges.size > 0);
  }

  #save(): void {
    const { lists, softBodies } = this.#world;
    const { moving } = lists;
    if (this.#states.length < moving.length * stateLength)
      this.#states = new Float32Array(moving.length * 2 * stateLength);
    for (let i = 0; i < moving.length; i++) moving[i].saveState(this.#states, i * stateLength);
    if (softBodies.size === 0) return;
    clothStates().Clear();
    for (const { body } of softBodies) body.SaveState(clothStates());
  }

  #restore(): void {
    const { lists, softBodies } = this.#world;
    for (const [i, rigid] of lists.moving.entries()) rigid.restoreState(this.#states, i * stateLength);
    clothStates().Rewind();
    for (const { body } of softBodies) body.RestoreState(clothStates());
  }
}
