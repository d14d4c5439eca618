// When its contact buffers overflow, Jolt drops contacts anywhere in the scene. Such a step is rolled back, and retried
// in a larger system.
import * as vec from '../../math/vec.js';
import { type RigidBody, stateLength } from '../bodies/rigid-body.js';
import { whileFiltering } from '../collision/pair-filter.js';
import { layersCollide } from '../jolt/jolt-scene.js';
import { fromVec3, type Jolt, jolt, perModule } from '../jolt/module.js';
import { stepSystem } from '../jolt/system-pool.js';
import type { WorldState } from './world-state.js';

const clothStates = perModule(() => new jolt.StateRecorderImpl());

/** More than 2 GiB can hold. */
const tooManyContacts = 2 ** 21;

/**
 * A lower bound on a step's contacts, by sweep and prune: the pairs of bodies whose inscribed spheres overlap. It spares
 * a heap of bodies at one point a slow step in each tier.
 */
function countSureContacts(bodies: RigidBody[]): number {
  const spheres = bodies
    .filter(({ body, isTrigger }) => body.IsDynamic() && body.IsActive() && !isTrigger)
    .filter(({ body }) => body.GetShape().GetType() === jolt.EShapeType_Convex)
    .map(({ body, collider }) => {
      const [centre, radius] = [fromVec3(body.GetCenterOfMassPosition()), body.GetShape().GetInnerRadius()];
      return { centre, radius, left: centre[0] - radius, layers: { layer: collider.layer, ignores: collider.ignores } };
    })
    .sort((a, b) => a.left - b.left);
  let count = 0;
  spheres.forEach((a, i) => {
    for (let k = i + 1; count < tooManyContacts && spheres[k]?.left < a.centre[0] + a.radius; k++) {
      const b = spheres[k];
      if (vec.distance(a.centre, b.centre) < a.radius + b.radius && layersCollide(a.layers, b.layers)) count++;
    }
  });
  return count;
}

export class Stepper {
  readonly #world: WorldState;
  /** The moving bodies' state at the start of the step. */
  #states = new Float32Array(0);

  constructor(world: WorldState) {
    this.#world = world;
  }

  step(seconds: number, listener: Jolt.ContactListener | null): void {
    const { joltScene } = this.#world;
    this.#save();
    for (;;) {
      joltScene.optimizeBroadPhase();
      if (whileFiltering(this.#world, () => stepSystem(joltScene.pooled, seconds, listener))) return;
      this.#restore();
      joltScene.growContacts(countSureContacts(this.#world.lists.moving));
    }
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
