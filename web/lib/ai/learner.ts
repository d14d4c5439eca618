import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { runtime } from '../systems/index.js';
import { actionsAt, type LearnerModule, nextStateAt, runningModule, stateAt } from './module.js';
import {
  checkOptions,
  checkRate,
  type LearnerOptions,
  type LearnerState,
  type LearningMethod,
  methods,
  type Rates,
  unknownName,
} from './options.js';
import { contentsOf, damaged, mergeMemories, readMemory, type SavedMemory, writeMemory } from './saved-memory.js';

/**
 * What a learner remembers of one state.
 * @public
 */
export interface MemoryEntry<Feature extends string = string, Action extends string = string> {
  /** Each feature's value. */
  state: Record<Feature, number>;
  /** What each action is worth here. */
  utilities: Record<Action, number>;
  /** How often each has been observed here. */
  counts: Record<Action, number>;
}

const collector = new FinalizationRegistry<{ module: LearnerModule; handle: number }>(({ module, handle }) => {
  if (!module.isLost) module.api.destroy(handle);
});

function named<Name extends string>(names: readonly Name[], numbers: ArrayLike<number>): Record<Name, number> {
  return Object.fromEntries(names.map((name, i) => [name, numbers[i]])) as Record<Name, number>;
}

/**
 * Learns which action pays in which state. The game reports what happens with `observe`, and asks with `choose`.
 * @public
 */
export class Learner<Feature extends string = string, Action extends string = string> {
  /** Each feature's name, and how many values it has. */
  readonly features: Readonly<Record<Feature, number>>;
  /** All that it could come to know. */
  readonly actions: readonly Action[];
  /** How it learns. */
  readonly method: LearningMethod;
  readonly #featureNames: Feature[];
  readonly #actionNumbers: Map<unknown, number>;
  readonly #rates: Rates;
  readonly #module: LearnerModule;
  #handle: number;

  constructor(options: LearnerOptions<Feature, Action>) {
    this.#module = runningModule();
    const { schema, rates, seed } = checkOptions(options);
    this.features = schema.features;
    this.actions = schema.actions as readonly Action[];
    this.method = schema.method;
    this.#featureNames = Object.keys(this.features) as Feature[];
    this.#actionNumbers = new Map(this.actions.map((name, i) => [name, i]));
    this.#rates = rates;

    const { api, exchange } = this.#module;
    this.#handle = api.create(this.actions.length, seed);
    collector.register(this, { module: this.#module, handle: this.#handle }, this);
    for (const name of this.#featureNames) {
      exchange.sendText(name);
      api.addFeature(this.#handle, this.features[name]);
    }
    this.epsilon = rates.epsilon;
  }

  /** The chance that a choice is any known action, whatever its utility. */
  get epsilon(): number {
    return this.#rates.epsilon;
  }
  set epsilon(value: number) {
    this.#setRate('epsilon', value);
  }

  /** The share of a state's utilities that each event in that state wipes out. */
  get forgetting(): number {
    return this.#rates.forgetting;
  }
  set forgetting(value: number) {
    this.#setRate('forgetting', value);
  }

  /** For Q-learning and SARSA: how far each event moves a utility. */
  get learningRate(): number {
    return this.#rates.learningRate;
  }
  set learningRate(value: number) {
    this.#setRate('learningRate', value);
  }

  /** For Q-learning and SARSA: how much the next state counts. */
  get discount(): number {
    return this.#rates.discount;
  }
  set discount(value: number) {
    this.#setRate('discount', value);
  }

  /** The actions that it has observed or been taught. It chooses no others. */
  get known(): Action[] {
    const { api } = this.#live();
    return this.actions.filter((_, i) => api.knows(this.#handle, i));
  }

  /**
   * Tells it that someone did `action` in `state`, and what that was worth. From now on it knows the action.
   * @param nextState - For Q-learning and SARSA: where that led. Leave it out when the episode has ended.
   * @param nextAction - For SARSA: what was done there. Without it, SARSA averages over what it would choose.
   */
  observe(
    state: LearnerState<Feature>,
    action: Action,
    reward: number,
    nextState?: LearnerState<Feature> | null,
    nextAction?: Action | null,
  ): void {
    const { api } = this.#live();
    const hasNext = nextState !== undefined && nextState !== null;
    this.#send(state, stateAt);
    if (hasNext) this.#send(nextState, nextStateAt);
    if (!Number.isFinite(reward)) throw wrongValue('The reward', 'a finite number', reward);
    const next = nextAction === undefined || nextAction === null ? -1 : this.#numberOf(nextAction);
    const newStates = api.observe(this.#handle, this.#numberOf(action), reward, Number(hasNext), next);
    // A utility and a count for each action, which the garbage collector cannot see.
    if (newStates > 0) runtime.addMemoryPressure((this.actions.length + 1) * 16);
  }

  /** Makes actions known without an event, for a learner that has nobody to watch. */
  teach(...actions: Action[]): void {
    const { api } = this.#live();
    for (const action of actions.map((name) => this.#numberOf(name))) api.teach(this.#handle, action);
  }

  /**
   * An action to take, or null while it knows none.
   * @param among - Only these are possible just now.
   */
  choose(state: LearnerState<Feature>, among?: readonly Action[]): Action | null {
    return this.#choose(state, among, false);
  }

  /** The known action of the greatest utility, the first of equals, or null. Chance has no part in it. */
  best(state: LearnerState<Feature>, among?: readonly Action[]): Action | null {
    return this.#choose(state, among, true);
  }

  /** What each action is worth in a state: 0 for one that it has not seen there. */
  utilities(state: LearnerState<Feature>): Record<Action, number> {
    const module = this.#live();
    this.#send(state, stateAt);
    module.api.readUtilities(this.#handle);
    return named(this.actions, module.lists.subarray(actionsAt));
  }

  /** A copy of its memory: every state in which it has observed something, oldest first. */
  entries(): MemoryEntry<Feature, Action>[] {
    return this.#contents().states.map(([values, utilities, counts]) => ({
      state: named(this.#featureNames, values),
      utilities: named(this.actions, utilities),
      counts: named(this.actions, counts),
    }));
  }

  /** Forgets everything, the actions too. */
  clear(): void {
    this.#live().api.clear(this.#handle);
  }

  /** Its memory as JSON text, for a file or `localStorage`. */
  save(): string {
    return writeMemory(this.#contents());
  }

  /** Replaces its memory with a saved one. One that is damaged, or was saved for another learner, changes nothing. */
  load(text: string): void {
    this.#live();
    this.#replace(readMemory(text, this));
  }

  /**
   * Adds a saved memory to its own, such as one from another tab. One that `load` would refuse changes nothing.
   * @param since - A saved memory that both started from, which is then not counted twice.
   */
  merge(text: string, since?: string | null): void {
    const own = this.#contents();
    const read = (each: string) => contentsOf(this, new Float64Array(readMemory(each, this)));
    this.#replace(mergeMemories(this, own, read(text), since == null ? { ...own, states: [] } : read(since)));
  }

  /** Frees its memory now, and not when it is collected. Doing so twice is harmless. */
  dispose(): void {
    if (collector.unregister(this) && !this.#module.isLost) this.#module.api.destroy(this.#handle);
    this.#handle = 0;
  }

  #live(): LearnerModule {
    if (this.#handle === 0) throw new FwglError('DISPOSED', 'This learner has been disposed.');
    if (this.#module.isLost)
      throw new FwglError('ENGINE_LOST', 'This learner was lost in a fault. Call init() again, and make another.');
    return this.#module;
  }

  #replace(numbers: number[]): void {
    const { api, exchange } = this.#module;
    exchange.sendLists([numbers]);
    runtime.addMemoryPressure(numbers.length * 8);
    try {
      api.replaceMemory(this.#handle);
    } catch (error) {
      throw error instanceof FwglError && error.code === 'INVALID_ARGUMENT' ? damaged(error.message) : error;
    }
  }

  #setRate(name: keyof Rates, value: number): void {
    const { api, exchange } = this.#live();
    this.#rates[name] = checkRate(name, value);
    exchange.scratch.set([this.epsilon, this.learningRate, this.discount, this.forgetting]);
    api.configure(this.#handle, methods.indexOf(this.method));
  }

  #numberOf(action: unknown): number {
    const number = this.#actionNumbers.get(action);
    if (number !== undefined) return number;
    if (typeof action === 'string') throw unknownName('action', action, this.actions);
    throw wrongValue('The action', `one of ${this.actions.join(', ')}`, action);
  }

  #send(state: LearnerState<Feature>, at: number): void {
    const names = this.#featureNames;
    if (typeof state !== 'object' || state === null)
      throw wrongValue('The state', `an object with the features ${names.join(', ')}`, state);
    for (const name in state) if (!Object.hasOwn(this.features, name)) throw unknownName('feature', name, names);
    const { lists } = this.#module;
    for (let i = 0; i < names.length; i++) {
      const value = state[names[i]];
      if (typeof value !== 'number' && typeof value !== 'boolean')
        throw wrongValue(`The feature "${names[i]}"`, `a whole number from 0 to ${this.features[names[i]] - 1}`, value);
      lists[at + i] = Number(value);
    }
  }

  #choose(state: LearnerState<Feature>, among: readonly Action[] | undefined, wantsBest: boolean): Action | null {
    const { api, lists } = this.#live();
    this.#send(state, stateAt);
    if (among !== undefined) {
      if (!Array.isArray(among)) throw wrongValue('What it chooses among', 'a list of actions', among);
      lists.fill(0, actionsAt, actionsAt + this.actions.length);
      for (const action of among) lists[actionsAt + this.#numberOf(action)] = 1;
    }
    return this.actions[api.choose(this.#handle, Number(among !== undefined), Number(wantsBest))] ?? null;
  }

  #contents(): SavedMemory {
    const module = this.#live();
    const address = module.api.openMemory(this.#handle);
    const contents = contentsOf(this, module.numbersAt(address, module.exchange.scratch[0]));
    module.api.closeMemory();
    return contents;
  }
}
