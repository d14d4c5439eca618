// Asks Jolt what lies along a ray or in a shape.

import type { Member } from '../bodies/collision-object.js';
import { interact } from '../jolt/jolt-scene.js';
import { anything, type Jolt, jolt, lasting, point, read, vector, wordOf } from '../jolt/module.js';
import { add, dot, times, type Vector } from '../maths.js';
import type { World } from '../world/physics-world.js';

export type Test = (member: Member) => boolean;

/** The search that Jolt is calling back about. */
let current: { world: World; test: Test } | null = null;

const tools = lasting(() => {
  const raySettings = new jolt.RayCastSettings();
  raySettings.mTreatConvexAsSolid = false;
  return {
    filter: Object.assign(new jolt.BodyFilterJS(), {
      ShouldCollide(id: number): boolean {
        const member = current?.world.memberWith(jolt.HEAPU32[id >>> 2]);
        return !!member && !!current?.test(member);
      },
      ShouldCollideLocked: () => true,
    }),
    ray: new jolt.RRayCast(),
    raySettings,
    nearest: new jolt.CastRayClosestHitCollisionCollector(),
    shapeSettings: new jolt.CollideShapeSettings(),
    first: new jolt.CollideShapeAnyHitCollisionCollector(),
    // It is only ever used at a scale.
    ball: new jolt.SphereShape(1),
  };
});

function search<T>(world: World, test: Test, work: (query: Jolt.NarrowPhaseQuery) => T): T {
  world.space.tidy();
  current = { world, test };
  try {
    return work(world.space.room.system.GetNarrowPhaseQueryNoLock());
  } finally {
    current = null;
  }
}

export interface Struck {
  member: Member;
  point: Vector;
  normal: Vector;
  distance: number;
}

/** @param direction - Of length 1. */
export function castRay(world: World, origin: Vector, direction: Vector, reach: number, test: Test): Struck | null {
  const [{ ray, raySettings, nearest, filter }, { tree, layer, shape }] = [tools(), anything()];
  ray.mOrigin = point(origin);
  ray.mDirection = vector(times(direction, reach));
  nearest.Reset();
  search(world, test, (query) => query.CastRay(ray, raySettings, nearest, tree, layer, filter, shape));
  if (!nearest.HadHit()) return null;
  const hit = nearest.mHit;
  const member = world.memberWith(jolt.HEAPU32[wordOf(hit.mBodyID)]) as Member;
  const distance = hit.mFraction * reach;
  const at = add(origin, times(direction, distance));
  const normal = read(member.body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point(at)));
  return { member, point: at, normal: add(times(normal, dot(normal, direction) > 0 ? -1 : 1), [0, 0, 0]), distance };
}

/**
 * Each is looked for in a search of its own, which ends at the first hit. Collecting them all at once would keep a
 * kilobyte for every triangle of a mesh that is touched.
 */
function collide(
  world: World,
  own: Jolt.Shape,
  scale: number,
  matrix: () => Jolt.RMat44,
  gap: number,
  test: Test,
): Member[] {
  const [{ shapeSettings, first, filter }, { tree, layer, shape }] = [tools(), anything()];
  shapeSettings.mMaxSeparationDistance = gap;
  const found = new Set<Member>();
  const isWanted = (member: Member) => !found.has(member) && test(member);
  for (;;) {
    const [size, frame] = [vector([scale, scale, scale]), matrix()];
    const base = point(read(frame.GetTranslation()));
    first.Reset();
    search(world, isWanted, (query) =>
      query.CollideShape(own, size, frame, shapeSettings, base, first, tree, layer, filter, shape),
    );
    if (!first.HadHit()) return [...found].sort((a, b) => a.serial - b.serial);
    found.add(world.memberWith(jolt.HEAPU32[wordOf(first.mHit.mBodyID2)]) as Member);
  }
}

export function inSphere(world: World, centre: Vector, radius: number, test: Test): Member[] {
  return collide(world, tools().ball, radius, () => jolt.RMat44.prototype.sTranslation(point(centre)), 0, test);
}

export function touchingOf(own: Member): Member[] {
  const { world, body, isTrigger } = own;
  world.catchUp();
  const test: Test = (other) =>
    other !== own && (isTrigger || !other.isTrigger) && interact(own.collider, other.collider);
  // Solid things are kept a little apart, and characters a little more.
  return collide(world, body.GetShape(), 1, () => body.GetCenterOfMassTransform(), isTrigger ? 0 : 0.03, test);
}
