import { FwglError, type PointLike, Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { checkValue, flushLifecycle, Simulation } from '../../systems/index.js';
import { checkOptionNames } from '../../values/checks.js';
import type { Body } from '../bodies/body.js';
import type { Character } from '../bodies/character.js';
import { Collider } from '../bodies/collider.js';
import { toVector } from '../checks.js';
import { checkStarted } from '../jolt/module.js';
import { PhysicsWorld } from '../world/physics-world.js';
import { castRay, overlapSphere, type QueryFilter } from './narrow-phase.js';

/**
 * Filters for a raycast or an overlap test.
 * @public
 */
export interface QueryOptions {
  /** Finds only colliders in these layers. */
  layers?: string | readonly string[];
  /** Colliders to skip. A node stands for every collider in its subtree. */
  ignore?: SceneNode | Collider | null | readonly (SceneNode | Collider)[];
  /** Whether triggers are found too: false by default. */
  triggers?: boolean;
}

/**
 * Options for {@link raycast} and {@link shapeCast}.
 * @public
 */
export interface RayOptions extends QueryOptions {
  /** The length of the ray. By default there is no limit. */
  maxDistance?: number;
}

/**
 * The result of a {@link raycast}, in world space.
 * @public
 */
export interface RayHit {
  /** The collider that was hit. */
  collider: Body | Character;
  /** The node that has the collider. */
  node: SceneNode;
  /** The hit point on the collider's surface. */
  point: [number, number, number];
  /** The surface normal at that point. */
  normal: [number, number, number];
  /** The distance from the ray's origin. */
  distance: number;
}

function filterOf(options: QueryOptions, names: string[]): QueryFilter {
  checkOptionNames(options, names);
  const layers = checkValue('layers', { type: 'words', default: null }, options.layers ?? null) as string[] | null;
  const triggers = checkValue('triggers', { type: 'flag' }, options.triggers ?? false);
  const ignored: unknown[] = [options.ignore ?? []].flat();
  for (const each of ignored)
    if (!(each instanceof SceneNode || each instanceof Collider))
      throw wrongValue('ignore', 'a node, a body or a character, or a list of them', each);
  return ({ collider, node, isTrigger }) => {
    if ((isTrigger && !triggers) || (layers && !layers.includes(collider.layer)) || ignored.includes(collider))
      return false;
    for (let above: SceneNode['_parent'] = node; above; above = above._parent)
      if (ignored.includes(above)) return false;
    return true;
  };
}

/** The world, ready for a query at a point. Null if the scene has no colliders. */
function worldOf(scene: Scene, point: Vec3): PhysicsWorld | null {
  checkStarted();
  if (!(scene instanceof Scene)) throw wrongValue('The first argument', 'a Scene', scene);
  if (scene.disposed) throw new FwglError('DISPOSED', 'This scene has been disposed.');
  flushLifecycle();
  const world = Simulation.find(scene)?.system(PhysicsWorld);
  if (!world || world.objects.size === 0) return null;
  world.syncFromNodes();
  world.origin.visit(point);
  return world;
}

/** Jolt's raycasts lose precision with length, so the near part of a long ray is tried first. */
const rayLengths = [1e2, 1e4, 1e6];

/** Checks a cast's arguments, and tries it at each length. `cast` is given a unit direction. */
export function firstHit<Hit>(
  scene: Scene,
  origin: PointLike,
  direction: PointLike,
  options: RayOptions,
  cast: (world: PhysicsWorld, from: Vec3, along: Vec3, length: number, filter: QueryFilter) => Hit | null,
): Hit | null {
  const [from, vector] = [toVector('The origin', origin), toVector('The direction', direction)];
  if (!(vec.length(vector) > 0)) throw wrongValue('The direction', 'longer than 0', vector);
  const filter = filterOf(options, ['maxDistance', 'layers', 'ignore', 'triggers']);
  const { maxDistance = Infinity } = options;
  if (maxDistance !== Infinity) checkValue('maxDistance', { type: 'number', min: 0 }, maxDistance);
  const world = worldOf(scene, from);
  if (!world || maxDistance === 0) return null;
  for (const length of rayLengths) {
    const hit = cast(world, from, vec.normalize(vector), Math.min(length, maxDistance), filter);
    if (hit || length >= maxDistance) return hit;
  }
  return null;
}

/**
 * Casts a ray, and returns the nearest body or character hit, or null. It skips a shape that it starts inside.
 * @public
 */
export function raycast(
  scene: Scene,
  origin: PointLike,
  direction: PointLike,
  options: RayOptions = {},
): RayHit | null {
  const hit = firstHit(scene, origin, direction, options, castRay);
  if (!hit) return null;
  const { object, ...where } = hit;
  return { collider: object.collider as Body | Character, node: object.node, ...where };
}

/**
 * A sphere overlap test: returns the bodies and characters that touch the sphere, oldest first.
 * @public
 */
export function overlaps(
  scene: Scene,
  centre: PointLike,
  radius: number,
  options: QueryOptions = {},
): (Body | Character)[] {
  const at = toVector('The centre', centre);
  checkValue('The radius', { type: 'number', min: 0, max: 1e6 }, radius);
  const filter = filterOf(options, ['layers', 'ignore', 'triggers']);
  const world = worldOf(scene, at);
  return world
    ? overlapSphere(world, at, Math.max(radius, 1e-4), filter).map(({ collider }) => collider as Body | Character)
    : [];
}
