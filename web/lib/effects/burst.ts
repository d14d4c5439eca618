// One-shot particles. Those with the same appearance and forces share a pooled emitter, and so one draw call.

import { FwglError, type NumberList, type PointLike, Scene } from 'fwgl';
import { wrongValue } from '../errors.js';
import { type Attribute, checkValue, runtime, Simulation } from '../systems/index.js';
import { checkOptionNames, isRecord } from '../values/checks.js';
import { toTriple } from '../values/point.js';
import type { EffectInstance } from './instance.js';
import { loader } from './module.js';
import type { BurstOptions, ParticleOptions } from './options.js';
import { elements } from './schema.generated.js';
import { checkAttributes, type Values } from './settings.js';
import { EffectSystem } from './system.js';

const attributes: Record<string, Attribute> = elements.emitter.attributes;
/** These are read only when a particle spawns. */
const spawnAttributes = 'shape shapeSize offset seed life direction spread speed outward rotation spin'.split(' ');
const nodeAttributes = 'rate perUnit duration warmUp space inherit bone autoplay'.split(' ');
const drawAttributes = Object.keys(attributes).filter(
  (name) => !spawnAttributes.includes(name) && !nodeAttributes.includes(name),
);

const sparks = { spread: 180, speed: [2, 6], life: [0.3, 0.6], drag: 3, gravity: [0, -5, 0], size: [0.25, 0.05] };

/** Seconds for which an empty pooled emitter is kept. */
const idleTimeout = 5;

let defaults: Values | undefined;

function valuesOf(options: object, others: string[]): Record<string, unknown> {
  defaults ??= Object.fromEntries(
    Object.entries(attributes).map(([name, attribute]) => [name, checkValue(name, attribute, attribute.default)]),
  );
  const names = [...spawnAttributes, ...drawAttributes];
  checkOptionNames(options, [...others, ...names]);
  const values = { ...defaults };
  for (const [name, value] of Object.entries(options))
    if (names.includes(name) && value !== undefined) values[name] = checkValue(name, attributes[name], value);
  return values;
}

function checkArguments(scene: unknown, options: unknown): void {
  if (!isRecord(options)) throw wrongValue('The options', "an object such as { color: 'gold' }", options);
  loader.get();
  checkAttributes(options);
  if (!(scene instanceof Scene)) throw wrongValue('The first argument', 'a Scene', scene);
  if (scene.disposed) throw new FwglError('DISPOSED', 'This scene has been disposed, so it cannot have particles.');
}

function poolFor(scene: Scene, values: Values): EffectInstance {
  const texture = values.texture ? runtime.locate(values.texture as string) : null;
  const effects = Simulation.of(scene).system(EffectSystem);
  const key = drawAttributes.map((name) => values[name]).join('|');
  const pool = effects.pools.get(key) ?? effects.add('emitter');
  effects.pools.set(key, pool);
  pool.idleTimeout = idleTimeout;
  pool.idle = 0;
  pool.configure(values);
  pool.setTexture(texture);
  if (values.seed !== null) pool.module.api.seed(pool.handle, values.seed as number);
  return pool;
}

/**
 * Emits one burst of particles at a world position, for a hit, a pickup or a puff of dust. By default they are sparks.
 * Nothing is added to the scene graph, and there is nothing to dispose.
 * @public
 */
export function burst(scene: Scene, point: PointLike, options: BurstOptions = {}): void {
  checkArguments(scene, options);
  const at = checkValue('The point', attributes.offset, point) as number[];
  const count = checkValue('count', elements.emitter.lists.bursts.attributes.count, options.count ?? 24) as number;
  const pool = poolFor(scene, valuesOf({ ...sparks, ...options }, ['count']));
  pool.matrix.set(at, 12);
  pool.syncTransform();
  pool.module.api.emit(pool.handle, count);
}

/**
 * Spawns a particle at each world position, without an emitter: for spray, or an object that turns to dust. It may be
 * called in every frame.
 * @param velocities - One for each position. Without them, `direction`, `spread` and `speed` apply.
 * @public
 */
export function scatter(
  scene: Scene,
  positions: NumberList,
  velocities?: NumberList | null,
  options: ParticleOptions = {},
): void {
  checkArguments(scene, options);
  const pool = poolFor(scene, valuesOf(options, []));
  pool.emitAt(positions, velocities);
  if (positions.length > 0) pool.matrix.set(firstOf(positions), 12);
}

/** The pool is depth-sorted among transparent objects by where its latest particles spawned. */
function firstOf(positions: NumberList): number[] {
  const first = positions[0];
  return typeof first === 'number' ? [first, Number(positions[1]), Number(positions[2])] : toTriple('positions', first);
}
