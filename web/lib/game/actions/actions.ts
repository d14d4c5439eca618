import type { Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, define, type Simulation } from '../../systems/index.js';
import { isRecord, readHandlers, unknownName, whenStarted } from '../checks.js';
import { elements } from '../elements.js';
import { GameLoop } from '../world/game-loop.js';
import { ActionRunner, progressOf } from './action-runner.js';
import { type ActionState, buildActions, listActions } from './action-state.js';
import { Conditions } from './conditions.js';

/**
 * One of the things that a character can do. A list of names is an array, or a string with spaces.
 * @public
 */
export interface ActionDefinition {
  /** Seconds that it runs. With 0, the default, it starts and ends inside `perform`. */
  duration?: number;
  /** Seconds from its start to its `effect`. */
  windup?: number;
  /** It runs until `stop`, or until its energy runs out. */
  held?: boolean;
  /** Seconds from its end until it may start again. */
  cooldown?: number;
  /** Energy that it takes at its start. */
  cost?: number;
  /** Energy that it takes in each second. */
  drain?: number;
  /** Conditions that must hold for it to start, or with `!` must not. */
  requires?: string | readonly string[];
  /** Two actions that use the same thing cannot run at once. By default it is `body`. */
  uses?: string | readonly string[];
  /** An action that needs what it uses cancels it, instead of being refused. */
  interruptible?: boolean;
  /** The actions that it runs one after another. */
  sequence?: string | readonly string[];
  /** The actions that it runs at once. */
  together?: string | readonly string[];
}

/**
 * The options of {@link Actions}.
 * @public
 */
export interface ActionsOptions extends Partial<Pick<Actions, 'maxEnergy' | 'recovery'>> {
  /** By name, or as a list. */
  actions?: Readonly<Record<string, ActionDefinition>> | Actions['actions'];
}

/**
 * What an action does.
 * @public
 */
export interface ActionHandlers {
  /** It has started, and its cost is paid. */
  start?(): void;
  /** Its windup is over. */
  effect?(): void;
  /** In each later step that it runs. `progress` goes up to 1. */
  step?(seconds: number, progress: number): void;
  /** `completed` is false if it was cancelled. */
  end?(completed: boolean): void;
}

/**
 * Why an action cannot start.
 * @public
 */
export interface Refusal {
  /** The first that applies, in this order. */
  reason: 'busy' | 'cooldown' | 'condition' | 'energy';
  /** The action, or the part of it, that was refused. */
  action: string;
  /** The action that is in its way, or the word of `requires` that does not hold. Otherwise it is empty. */
  detail: string;
  /** A sentence in English. */
  message: string;
}

function checked(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const actions = listActions(options.actions);
  buildActions(actions, new Conditions());
  return { ...options, actions };
}

const rounded = (value: number): number => Number(value.toFixed(2));

/**
 * What a character can do, and the manager that decides whether it may: `<actions>`.
 * @public
 */
export class Actions extends Component {
  /** The most energy that it holds: 100 by default. */
  declare maxEnergy: number;
  /** Energy that comes back in each second, except while an action drains it. */
  declare recovery: number;
  /** Setting them cancels whatever is running. Handlers stay with their names. */
  declare actions: readonly Readonly<ActionDefinition & { name: string }>[];
  readonly #conditions = new Conditions();
  readonly #runner = new ActionRunner(this);
  #byName = new Map<string, ActionState>();

  /** It takes the place of any that the node had. */
  constructor(node: SceneNode | Scene, options?: ActionsOptions) {
    super(whenStarted(node), checked(options));
    this.#setActions(buildActions(this.actions, this.#conditions));
    this.#runner.energy = this.maxEnergy;
  }

  /** It starts full, and is kept from 0 to `maxEnergy`. It is not saved. */
  get energy(): number {
    return this.#runner.energy;
  }

  set energy(energy: number) {
    if (!Number.isFinite(energy)) throw wrongValue('energy', 'a number', energy);
    this.#runner.energy = Math.min(Math.max(energy, 0), this.maxEnergy);
  }

  /** The name of the running action that was performed last, or null. */
  get current(): string | null {
    let latest: ActionState | null = null;
    for (const state of this.#runner.actions)
      if (state.isRunning && !state.parent && state.order > (latest?.order ?? 0)) latest = state;
    return latest?.settings.name ?? null;
  }

  /** Says what a word of `requires` means. */
  condition(name: string, test: () => unknown): this {
    this.#conditions.define(name, test);
    return this;
  }

  /**
   * Adds to what an action does. A function alone is its `effect`.
   * @returns A function that removes the handlers.
   */
  on(name: string, handlers: ActionHandlers | (() => void)): () => void {
    const state = this.#named(name);
    const added = readHandlers<ActionHandlers>(handlers, 'effect', ['start', 'effect', 'step', 'end']);
    state.handlers = [...state.handlers, added];
    return () => {
      const now = this.#byName.get(name);
      if (now) now.handlers = now.handlers.filter((each) => each !== added);
    };
  }

  /** Starts an action and gives true, or changes nothing and gives false. */
  perform(name: string): boolean {
    const state = this.#named(name);
    this._current();
    return this.#runner.perform(state);
  }

  /** Whether {@link Actions.perform} would start it. */
  can(name: string): boolean {
    return this.#runner.refusalOf(this.#named(name)) === null;
  }

  /** Why {@link Actions.perform} would refuse it, or null. */
  whyNot(name: string): Refusal | null {
    const reason = this.#runner.refusalOf(this.#named(name));
    const { refused, detail, energy } = this.#runner;
    if (!reason || !refused) return null;
    const action = refused.settings.name;
    const because = {
      busy: detail === action ? 'is already running' : `must wait for "${detail}"`,
      cooldown: `is cooling down for another ${rounded(refused.cooldownLeft)} s`,
      condition: `requires "${detail}"`,
      energy: `needs ${refused.totalCost > energy ? rounded(refused.totalCost) : 'more'} energy, and there is ${rounded(energy)}`,
    };
    return { reason, action, detail, message: `"${action}" ${because[reason]}.` };
  }

  /** Ends a held action as completed, and cancels any other. It is harmless if that is not running. */
  stop(name: string): void {
    const state = this.#named(name);
    this.#runner.finish(state, state.settings.held);
  }

  /** Cancels an action, with any that it is a part of. With no name, it cancels them all. */
  cancel(name?: string): void {
    const chosen = name === undefined ? this.#runner.actions : [this.#named(name)];
    // What their handlers start in turn goes on.
    for (const [state, generation] of chosen.map((each) => [each, each.generation] as const))
      if (state.generation === generation) this.#runner.finish(state, false);
  }

  /** Whether it is running, by itself or as a part. */
  isRunning(name: string): boolean {
    return this.#named(name).isRunning;
  }

  /** From 0 to 1 through its duration, or for a held action its windup. It is 0 when it is not running. */
  progress(name: string): number {
    return progressOf(this.#named(name));
  }

  /** Seconds until it has cooled down. */
  cooldownLeft(name: string): number {
    return this.#named(name).cooldownLeft;
  }

  /** Cancels everything, clears the cooldowns and fills the energy. */
  reset(): void {
    this.cancel();
    for (const state of this.#runner.actions) state.cooldownLeft = 0;
    this.#runner.energy = this.maxEnergy;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    this.#runner.loop = simulation.system(GameLoop);
    this.#runner.loop.actions.add(this);
  }

  /** @internal */
  override _leave(): void {
    this.#runner.loop?.actions.remove(this);
    this.#runner.loop = null;
  }

  /** @internal */
  override _changed(): boolean {
    return true;
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    const states = name === 'actions' && buildActions(listActions(value), this.#conditions);
    super._set(name, states ? listActions(value) : value);
    if (states) this.#setActions(states);
    this.#runner.energy = Math.min(this.energy, this.maxEnergy);
  }

  /** @internal */
  _step(seconds: number): void {
    this.#runner.step(seconds, this._values.recovery as number, this._values.maxEnergy as number);
  }

  #setActions(states: Map<string, ActionState>): void {
    this.cancel();
    for (const [name, state] of states) state.handlers = this.#byName.get(name)?.handlers ?? [];
    this.#byName = states;
    this.#runner.actions = [...states.values()];
  }

  #named(name: string): ActionState {
    const state = this.#byName.get(name);
    if (state) return state;
    throw unknownName('action', name, this.#byName.keys());
  }
}

define(Actions, 'actions', elements.actions);
