import type { Simulation } from '../../systems/index.js';
import type { CharacterController } from '../bodies/character-controller.js';
import type { CollisionObject, CollisionWorld } from '../bodies/collision-object.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import type { SoftBody } from '../cloth/soft-body.js';
import type { HingeSettings } from '../constraints/hinge-constraint.js';

/** The collision objects, sorted into the lists that a step iterates. They are rebuilt after a change. */
export interface StepLists {
  all: CollisionObject[];
  handles: Float64Array;
  kinematic: RigidBody[];
  /** Parents first. */
  moving: RigidBody[];
  movingHandles: Float64Array;
  controllers: CharacterController[];
  /** The moving bodies, and then the characters. */
  movers: CollisionObject[];
  hasListeners: boolean;
}

/** What the stepper, the floating origin and the debug drawing read of a PhysicsWorld. */
export interface WorldState extends CollisionWorld {
  readonly simulation: Simulation;
  readonly objects: ReadonlySet<CollisionObject>;
  readonly hinges: ReadonlySet<HingeSettings & { _reattach(world: WorldState): void }>;
  readonly softBodies: ReadonlySet<SoftBody>;
  readonly lists: StepLists;
}
