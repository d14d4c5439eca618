// Keeps bodies that are hinged together from colliding, which their layers cannot express.
import type { CollisionWorld } from '../bodies/collision-object.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { jolt, perModule } from '../jolt/module.js';

/** The world being stepped, for Jolt's callbacks. */
let current: CollisionWorld | null = null;

export function whileFiltering(world: CollisionWorld, step: () => boolean): boolean {
  current = world;
  try {
    return step();
  } finally {
    current = null;
  }
}

const filter = perModule(() => {
  const rigidOf = (group: number) =>
    current?.objectById(jolt.wrapPointer(group, jolt.CollisionGroup).GetGroupID()) as RigidBody | undefined;
  const made = Object.assign(new jolt.GroupFilterJS(), {
    CanCollide(first: number, second: number): boolean {
      const [a, b] = [rigidOf(first), rigidOf(second)];
      if (!a || !b) return true;
      const [few, many] = a.hinges.size < b.hinges.size ? [a, b] : [b, a];
      for (const hinge of few.hinges) if (!hinge.collides && many.hinges.has(hinge)) return false;
      return true;
    },
  });
  made.AddRef();
  return made;
});

/** Turns the per-pair callback, which is slow, on for a body. Its collision group is its id. */
export function enablePairFilter({ body, id }: RigidBody): void {
  body.GetCollisionGroup().SetGroupFilter(filter());
  body.GetCollisionGroup().SetGroupID(id);
}
