import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { maxActions } from './module.js';

/**
 * How rewards become utilities, and utilities choices. docs/learning.md compares them.
 * @public
 */
export type LearningMethod = 'sum' | 'q-learning' | 'sarsa';

/**
 * A value for each feature: a whole number from 0 to one less than its count. `false` and `true` are 0 and 1.
 * @public
 */
export type LearnerState<Feature extends string = string> = Readonly<Record<Feature, number | boolean>>;

/**
 * What a {@link Learner} is made with.
 * @public
 */
export interface LearnerOptions<Feature extends string = string, Action extends string = string> {
  /** What it can tell apart: each feature's name, and how many values it has. */
  features: Readonly<Record<Feature, number>>;
  /** What it can come to know. It starts out knowing none. */
  actions: readonly Action[];
  /** `sum` by default. */
  method?: LearningMethod;
  /** The chance that a choice is any known action, whatever its utility. 0.1 by default. */
  epsilon?: number;
  /** The share of a state's utilities that each event in that state wipes out. 0 by default. */
  forgetting?: number;
  /** For Q-learning and SARSA: how far each event moves a utility. 0.1 by default. */
  learningRate?: number;
  /** For Q-learning and SARSA: how much the next state counts. 0.9 by default. */
  discount?: number;
  /** A whole number. The same seed and events give the same choices everywhere. Random by default. */
  seed?: number;
}

/** In the order of the engine's own. */
export const methods: readonly LearningMethod[] = ['sum', 'q-learning', 'sarsa'];
const defaultRates = { epsilon: 0.1, learningRate: 0.1, discount: 0.9, forgetting: 0 };
export type Rates = typeof defaultRates;

/** What a memory must agree with to be of use to a learner. */
export interface LearnerSchema {
  method: LearningMethod;
  features: Readonly<Record<string, number>>;
  actions: readonly string[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function unknownName(kind: string, name: string, known: readonly string[]): FwglError {
  const hint = known.length > 0 ? `The ${kind}s are ${known.join(', ')}.` : 'This learner has none.';
  const code = kind === 'option' ? 'INVALID_ARGUMENT' : 'UNKNOWN_NAME';
  return new FwglError(code, `There is no ${kind} "${name.slice(0, 60)}". ${hint}`);
}

export function checkRate(name: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value;
  throw wrongValue(name, 'a number from 0 to 1', value);
}

function checkActions(actions: unknown): readonly string[] {
  const names = Array.isArray(actions) ? [...actions] : [];
  if (names.length === 0 || !names.every((name) => typeof name === 'string' && name !== ''))
    throw wrongValue('actions', "a list of names such as ['punch', 'kick']", actions);
  if (names.length > maxActions)
    throw new FwglError('LIMIT_EXCEEDED', `A learner has at most ${maxActions} actions, not ${names.length}.`);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated) throw new FwglError('INVALID_ARGUMENT', `The action "${repeated}" is listed twice.`);
  return Object.freeze(names);
}

export function checkOptions(options: unknown): { schema: LearnerSchema; rates: Rates; seed: number } {
  if (!isRecord(options))
    throw wrongValue("A Learner's options", "such as { features: { distance: 4 }, actions: ['punch'] }", options);
  const names = ['features', 'actions', 'method', 'seed', ...Object.keys(defaultRates)];
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName('option', unknown, names);

  const { features, actions, method = 'sum', seed = Math.floor(Math.random() * 2 ** 53) } = options;
  if (!isRecord(features)) throw wrongValue('features', 'an object such as { distance: 4 }', features);
  for (const [name, count] of Object.entries(features))
    if (typeof count !== 'number') throw wrongValue(`The feature "${name}"`, 'given its number of values', count);
  if (!methods.includes(method as LearningMethod)) throw wrongValue('method', `one of ${methods.join(', ')}`, method);
  if (!Number.isSafeInteger(seed)) throw wrongValue('seed', 'a whole number', seed);
  const rates = { ...defaultRates };
  for (const name of Object.keys(rates) as (keyof Rates)[])
    if (options[name] !== undefined) rates[name] = checkRate(name, options[name]);
  const schema = { method, features: Object.freeze({ ...features }), actions: checkActions(actions) } as LearnerSchema;
  return { schema, rates, seed: seed as number };
}
