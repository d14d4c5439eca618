import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { runtime } from '../systems/index.js';
import { actionsAt, type LearnerModule, loader, nextStateAt, stateAt } from './module.js';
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
 * One row of a learner's table: what it has learnt about one state.
 * @public
 */
export interface MemoryEntry<Feature extends string = string, Action extends string = string> {
  /** Each feature's value. */
  state: Record<Feature, number>;
  /** Each action's utility (its Q-value) in this state. */
  utilities: Record<Action, number>;
  /** How often each action has been observed in this state. */
  counts: Record<Action, number>;
}

const collector = new FinalizationRegistry<{ module: LearnerModule; handle: number }>(({ module, handle }) => {
  if (!module.isLost) module.api.destroy(handle);
});

function named<Name extends string>(names: readonly Name[], numbers: ArrayLike<number>): Record<Name, number> {
  return Object.fromEntries(names.map((name, i) => [name, numbers[i]])) as Record<Name, number>;
}

/**
 * A tabular reinforcement learner, which uses Q-learning, SARSA or summed rewards. The game reports states, actions and
 * rewards with `observe`, and asks for an action with `choose`.
 * @public
 */
export class Learner<Feature extends string = string, Action extends string = string> {
  /** Each feature's name, and how many values it has. */
  readonly features: Readonly<Record<Feature, number>>;
  /** All the actions that it can learn. */
  readonly actions: readonly Action[];
  /** The learning algorithm. */
  readonly method: LearningMethod;
  readonly #featureNames: Feature[];
  readonly #actionNumbers: Map<unknown, number>;
  readonly #rates: Rates;
  readonly #module: LearnerModule;
  #handle: number;

  constructor(options: LearnerOptions<Feature, Action>) {
    this.#module = loader.get();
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

  /** The exploration rate (epsilon-greedy): the chance of choosing a known action at random. */
  get epsilon(): number {
    return this.#rates.epsilon;
  }
  set epsilon(value: number) {
    this.#setRate('epsilon', value);
  }

  /** The fraction by which a state's utilities decay at each observation in that state. */
  get forgetting(): number {
    return this.#rates.forgetting;
  }
  set forgetting(value: number) {
    this.#setRate('forgetting', value);
  }

  /** The learning rate (alpha) of Q-learning and SARSA: how far each observation moves a utility. */
  get learningRate(): number {
    return this.#rates.learningRate;
  }
  set learningRate(value: number) {
    this.#setRate('learningRate', value);
  }

  /** The discount factor (gamma) of Q-learning and SARSA: the weight of the next state's utility. */
  get discount(): number {
    return this.#rates.discount;
  }
  set discount(value: number) {
    this.#setRate('discount', value);
  }

  /** The actions that it has observed or been taught. It chooses only among these. */
  get known(): Action[] {
    const { api } = this.#live();
    return this.actions.filter((_, i) => api.knows(this.#handle, i));
  }

  /**
   * Reports that someone took `action` in `state` and got `reward`. The action is known from then on.
   * @param nextState - For Q-learning and SARSA: the resulting state. Leave it out when the episode has ended.
   * @param nextAction - For SARSA: the action taken in `nextState`. Without it, Expected SARSA is used.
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

  /** Makes actions known without observing them, for a learner that has no player to imitate. */
  teach(...actions: Action[]): void {
    const { api } = this.#live();
    for (const action of actions.map((name) => this.#numberOf(name))) api.teach(this.#handle, action);
  }

  /**
   * Chooses an action by its policy, exploration included. Returns null while it knows no action.
   * @param among - Limits the choice to these actions.
   */
  choose(state: LearnerState<Feature>, among?: readonly Action[]): Action | null {
    return this.#choose(state, among, false);
  }

  /** The greedy choice: the known action with the highest utility (the first, in a tie), or null. */
  best(state: LearnerState<Feature>, among?: readonly Action[]): Action | null {
    return this.#choose(state, among, true);
  }

  /** Each action's utility (its Q-value) in a state. It is 0 for an action not yet observed there. */
  utilities(state: LearnerState<Feature>): Record<Action, number> {
    const module = this.#live();
    this.#send(state, stateAt);
    module.api.readUtilities(this.#handle);
    return named(this.actions, module.lists.subarray(actionsAt));
  }

  /** A copy of its table: every state in which it has observed an action, oldest first. */
  entries(): MemoryEntry<Feature, Action>[] {
    return this.#contents().states.map(([values, utilities, counts]) => ({
      state: named(this.#featureNames, values),
      utilities: named(this.actions, utilities),
      counts: named(this.actions, counts),
    }));
  }

  /** Forgets everything, including which actions are known. */
  clear(): void {
    this.#live().api.clear(this.#handle);
  }

  /** Returns what it has learnt as JSON text, for a file or `localStorage`. */
  save(): string {
    return writeMemory(this.#contents());
  }

  /** Replaces its memory with a saved one. Throws and changes nothing if that is damaged or for another learner. */
  load(text: string): void {
    this.#live();
    this.#replace(readMemory(text, this));
  }

  /**
   * Adds a saved memory to its own, such as one from another tab. It refuses the same texts as `load`.
   * @param since - A saved memory that both started from, so that it is not counted twice.
   */
  merge(text: string, since?: string | null): void {
    const own = this.#contents();
    const read = (each: string) => contentsOf(this, new Float64Array(readMemory(each, this)));
    this.#replace(mergeMemories(this, own, read(text), since == null ? { ...own, states: [] } : read(since)));
  }

  /** Frees its memory without waiting for garbage collection. Calling it twice is harmless. */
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
