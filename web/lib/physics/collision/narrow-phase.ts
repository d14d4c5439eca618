// Raycasts, shape casts and overlap tests, through Jolt's NarrowPhaseQuery.
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { CollisionObject, CollisionWorld } from '../bodies/collision-object.js';
import { layersCollide } from '../jolt/jolt-scene.js';
import {
  fromVec3,
  type Jolt,
  jolt,
  passAllFilters,
  perModule,
  toQuat,
  toRVec3,
  toVec3,
  using,
  wordOf,
} from '../jolt/module.js';

export type QueryFilter = (object: CollisionObject) => boolean;

type Filters = [Jolt.BroadPhaseLayerFilter, Jolt.ObjectLayerFilter, Jolt.BodyFilter, Jolt.ShapeFilter];

/** The query in progress, for Jolt's callbacks. */
let current: { world: CollisionWorld; accepts: QueryFilter } | null = null;

const bodyFilter = perModule(() =>
  Object.assign(new jolt.BodyFilterJS(), {
    ShouldCollide(id: number): boolean {
      const object = current?.world.objectById(jolt.HEAPU32[id >>> 2]);
      return !!object && !!current?.accepts(object);
    },
    ShouldCollideLocked: () => true,
  }),
);

/** Runs a query of Jolt's, with filters that pass only the objects that `accepts` does. */
export function withFilters(world: CollisionWorld, accepts: QueryFilter, query: (...filters: Filters) => void): void {
  const { tree, layer, shape } = passAllFilters();
  current = { world, accepts };
  try {
    query(tree, layer, bodyFilter(), shape);
  } finally {
    current = null;
  }
}

const queryObjects = perModule(() => {
  const raySettings = new jolt.RayCastSettings();
  raySettings.mTreatConvexAsSolid = false;
  return {
    ray: new jolt.RRayCast(),
    raySettings,
    nearest: new jolt.CastRayClosestHitCollisionCollector(),
    castSettings: new jolt.ShapeCastSettings(),
    firstTouched: new jolt.CastShapeClosestHitCollisionCollector(),
    shapeSettings: new jolt.CollideShapeSettings(),
    first: new jolt.CollideShapeAnyHitCollisionCollector(),
    // A unit sphere, which each query scales.
    ball: new jolt.SphereShape(1),
  };
});

function narrowPhaseOf({ joltScene }: CollisionWorld): Jolt.NarrowPhaseQuery {
  joltScene.optimizeBroadPhase();
  return joltScene.pooled.system.GetNarrowPhaseQueryNoLock();
}

export interface CastResult {
  object: CollisionObject;
  point: Vec3;
  normal: Vec3;
  distance: number;
}

/** @param direction - A unit vector. */
export function castRay(
  world: CollisionWorld,
  origin: Vec3,
  direction: Vec3,
  maxDistance: number,
  accepts: QueryFilter,
): CastResult | null {
  const { ray, raySettings, nearest } = queryObjects();
  ray.mOrigin = world.joltScene.toJolt(origin);
  ray.mDirection = toVec3(vec.scale(direction, maxDistance));
  nearest.Reset();
  withFilters(world, accepts, (...filters) => narrowPhaseOf(world).CastRay(ray, raySettings, nearest, ...filters));
  if (!nearest.HadHit()) return null;
  const hit = nearest.mHit;
  const object = world.objectById(jolt.HEAPU32[wordOf(hit.mBodyID)]) as CollisionObject;
  const distance = hit.mFraction * maxDistance;
  const at = vec.addScaled(origin, direction, distance);
  const normal = fromVec3(object.body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, world.joltScene.toJolt(at)));
  return {
    object,
    point: at,
    normal: vec.add(vec.scale(normal, vec.dot(normal, direction) > 0 ? -1 : 1), [0, 0, 0]),
    distance,
  };
}

/**
 * @param transform - The position and the quaternion that the shape starts with.
 * @param direction - A unit vector.
 */
export function castShape(
  world: CollisionWorld,
  shape: Jolt.Shape,
  transform: Numbers,
  direction: Vec3,
  maxDistance: number,
  accepts: QueryFilter,
): CastResult | null {
  const { castSettings, firstTouched } = queryObjects();
  const phase = narrowPhaseOf(world);
  const base = world.joltScene.toJolt(transform);
  const start = jolt.RMat44.prototype.sRotationTranslation(toQuat(transform), base);
  firstTouched.Reset();
  using(new jolt.RShapeCast(shape, toVec3([1, 1, 1]), start, toVec3(vec.scale(direction, maxDistance))), (cast) =>
    withFilters(world, accepts, (...filters) => phase.CastShape(cast, castSettings, base, firstTouched, ...filters)),
  );
  if (!firstTouched.HadHit()) return null;
  const hit = firstTouched.mHit;
  return {
    object: world.objectById(jolt.HEAPU32[wordOf(hit.mBodyID2)]) as CollisionObject,
    point: vec.add(transform, fromVec3(hit.mContactPointOn2)),
    normal: vec.subtract([0, 0, 0], vec.normalize(fromVec3(hit.mPenetrationAxis))),
    distance: hit.mFraction * maxDistance,
  };
}

/**
 * Repeats an any-hit query until it finds nothing new. Collecting all hits at once would take a kilobyte for every
 * triangle of a mesh that is touched.
 */
function collide(
  world: CollisionWorld,
  own: Jolt.Shape,
  scale: number,
  matrix: () => Jolt.RMat44,
  margin: number,
  accepts: QueryFilter,
): CollisionObject[] {
  const { shapeSettings, first } = queryObjects();
  shapeSettings.mMaxSeparationDistance = margin;
  const found = new Set<CollisionObject>();
  const isWanted = (object: CollisionObject) => !found.has(object) && accepts(object);
  for (;;) {
    const [size, frame] = [toVec3([scale, scale, scale]), matrix()];
    const base = toRVec3(fromVec3(frame.GetTranslation()));
    first.Reset();
    withFilters(world, isWanted, (...filters) =>
      narrowPhaseOf(world).CollideShape(own, size, frame, shapeSettings, base, first, ...filters),
    );
    if (!first.HadHit()) return [...found].sort((a, b) => a.sequence - b.sequence);
    found.add(world.objectById(jolt.HEAPU32[wordOf(first.mHit.mBodyID2)]) as CollisionObject);
  }
}

export function overlapSphere(
  world: CollisionWorld,
  centre: Vec3,
  radius: number,
  accepts: QueryFilter,
): CollisionObject[] {
  const matrix = () => jolt.RMat44.prototype.sTranslation(world.joltScene.toJolt(centre));
  return collide(world, queryObjects().ball, radius, matrix, 0, accepts);
}

export function touchingOf(own: CollisionObject): CollisionObject[] {
  const { world, body, isTrigger } = own;
  world.syncFromNodes();
  const accepts: QueryFilter = (other) =>
    other !== own && (isTrigger || !other.isTrigger) && layersCollide(own.collider, other.collider);
  // Resting bodies keep a small gap between them, and characters a larger one.
  return collide(world, body.GetShape(), 1, () => body.GetCenterOfMassTransform(), isTrigger ? 0 : 0.03, accepts);
}
