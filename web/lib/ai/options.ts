import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { checkOptionNames } from '../values/checks.js';
import { maxActions } from './module.js';

/**
 * The learning algorithm. docs/learning.md compares them.
 * @public
 */
export type LearningMethod = 'sum' | 'q-learning' | 'sarsa';

/**
 * A value for each feature: a whole number from 0 to one less than its count. `false` and `true` are 0 and 1.
 * @public
 */
export type LearnerState<Feature extends string = string> = Readonly<Record<Feature, number | boolean>>;

/**
 * Options for a {@link Learner}.
 * @public
 */
export interface LearnerOptions<Feature extends string = string, Action extends string = string> {
  /** The state space: each feature's name, and how many values it has. */
  features: Readonly<Record<Feature, number>>;
  /** All the actions that it can learn. At first it knows none of them. */
  actions: readonly Action[];
  /** The learning algorithm: `sum` by default. */
  method?: LearningMethod;
  /** The exploration rate (epsilon-greedy): the chance of choosing a known action at random. 0.1 by default. */
  epsilon?: number;
  /** The fraction by which a state's utilities decay at each observation in that state: 0 by default. */
  forgetting?: number;
  /** The learning rate (alpha) of Q-learning and SARSA: how far each observation moves a utility. 0.1 by default. */
  learningRate?: number;
  /** The discount factor (gamma) of Q-learning and SARSA: the weight of the next state's utility. 0.9 by default. */
  discount?: number;
  /** A whole number, random by default. The same seed and observations give the same choices on every machine. */
  seed?: number;
}

/** In the order of the engine's enum. */
export const methods: readonly LearningMethod[] = ['sum', 'q-learning', 'sarsa'];
const defaultRates = { epsilon: 0.1, learningRate: 0.1, discount: 0.9, forgetting: 0 };
export type Rates = typeof defaultRates;

/** What a saved memory must match for a learner to load it. */
export interface LearnerSchema {
  method: LearningMethod;
  features: Readonly<Record<string, number>>;
  actions: readonly string[];
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function unknownName(kind: string, name: string, known: readonly string[]): FwglError {
  const hint = known.length > 0 ? `The ${kind}s are ${known.join(', ')}.` : 'This learner has none.';
  return new FwglError('UNKNOWN_NAME', `There is no ${kind} "${name.slice(0, 60)}". ${hint}`);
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
  if (!isPlainObject(options))
    throw wrongValue("A Learner's options", "such as { features: { distance: 4 }, actions: ['punch'] }", options);
  checkOptionNames(options, ['features', 'actions', 'method', 'seed', ...Object.keys(defaultRates)]);

  const { features, actions, method = 'sum', seed = Math.floor(Math.random() * 2 ** 53) } = options;
  if (!isPlainObject(features)) throw wrongValue('features', 'an object such as { distance: 4 }', features);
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
