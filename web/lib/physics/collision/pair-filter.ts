// Keeps pairs of bodies from colliding, for reasons that their layers cannot express.
import type { CollisionWorld } from '../bodies/collision-object.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { jolt, perModule } from '../jolt/module.js';

/** Limits how many other dynamic bodies each one meets in a step. */
export class ContactBudget {
  readonly limit: number;
  readonly #neighbours = new Map<RigidBody, Set<RigidBody>>();

  constructor(limit: number) {
    this.limit = limit;
  }

  admits(a: RigidBody, b: RigidBody): boolean {
    if (a.type !== 'dynamic' || b.type !== 'dynamic') return true;
    const [ofA, ofB] = [this.#neighboursOf(a), this.#neighboursOf(b)];
    if (ofA.has(b)) return true;
    if (ofA.size >= this.limit || ofB.size >= this.limit) return false;
    ofA.add(b);
    ofB.add(a);
    return true;
  }

  #neighboursOf(rigid: RigidBody): Set<RigidBody> {
    const known = this.#neighbours.get(rigid) ?? new Set();
    this.#neighbours.set(rigid, known);
    return known;
  }
}

/** The step in progress, for Jolt's callbacks. */
let current: { world: CollisionWorld; budget: ContactBudget | null } | null = null;

export function whileFiltering(world: CollisionWorld, budget: ContactBudget | null, step: () => boolean): boolean {
  current = { world, budget };
  try {
    return step();
  } finally {
    current = null;
  }
}

const filter = perModule(() => {
  const rigidOf = (group: number) =>
    current?.world.objectById(jolt.wrapPointer(group, jolt.CollisionGroup).GetGroupID()) as RigidBody | undefined;
  const made = Object.assign(new jolt.GroupFilterJS(), {
    CanCollide(first: number, second: number): boolean {
      const [a, b] = [rigidOf(first), rigidOf(second)];
      if (!a || !b) return true;
      const [few, many] = a.hinges.size < b.hinges.size ? [a, b] : [b, a];
      for (const hinge of few.hinges) if (!hinge.collides && many.hinges.has(hinge)) return false;
      return current?.budget?.admits(a, b) ?? true;
    },
  });
  made.AddRef();
  return made;
});

/** Turns the per-pair callback, which is slow, on or off for a body. Its collision group is its id. */
export function setFiltered({ body, id }: RigidBody, isFiltered: boolean): void {
  body.GetCollisionGroup().SetGroupFilter(isFiltered ? filter() : jolt.wrapPointer(0, jolt.GroupFilter));
  body.GetCollisionGroup().SetGroupID(id);
}
