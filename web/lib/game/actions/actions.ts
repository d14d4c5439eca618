import type { Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { clamp } from '../../math/scalar.js';
import { Component, define, type Simulation } from '../../systems/index.js';
import { isRecord } from '../../values/checks.js';
import { readHandlers, unknownName, whenStarted } from '../checks.js';
import { type ActionsOptionName, elements } from '../schema.generated.js';
import { GameLoop } from '../world/game-loop.js';
import { ActionRunner, progressOf } from './action-runner.js';
import { type ActionState, buildActions, listActions } from './action-state.js';
import { Conditions } from './conditions.js';
import type { ActionHandlers, Refusal } from './definitions.js';

/**
 * Options for {@link Actions}.
 * @public
 */
export interface ActionsOptions extends Partial<Pick<Actions, ActionsOptionName>> {
  // engine/schema/game.ts gives the members.
}

function checked(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const actions = listActions(options.actions);
  buildActions(actions, new Conditions());
  return { ...options, actions };
}

const rounded = (value: number): number => Number(value.toFixed(2));

/**
 * A character's abilities, with cooldowns, energy costs and conditions: `<actions>` in a scene file.
 * @public
 */
export class Actions extends Component {
  readonly #conditions = new Conditions();
  readonly #runner = new ActionRunner(this);
  #byName = new Map<string, ActionState>();

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode | Scene, options?: ActionsOptions) {
    super(whenStarted(node), checked(options));
    this.#setActions(buildActions(this.actions, this.#conditions));
    this.#runner.energy = this.maxEnergy;
  }

  /** The current energy, clamped from 0 to `maxEnergy`. It starts full, and is not saved. */
  get energy(): number {
    return this.#runner.energy;
  }

  set energy(energy: number) {
    if (!Number.isFinite(energy)) throw wrongValue('energy', 'a number', energy);
    this.#runner.energy = clamp(energy, 0, this.maxEnergy);
  }

  /** The name of the running action that was performed last, or null. */
  get current(): string | null {
    let latest: ActionState | null = null;
    for (const state of this.#runner.actions)
      if (state.isRunning && !state.parent && state.order > (latest?.order ?? 0)) latest = state;
    return latest?.settings.name ?? null;
  }

  /** Defines a named condition, for use in `requires`. */
  condition(name: string, test: () => unknown): this {
    this.#conditions.define(name, test);
    return this;
  }

  /**
   * Adds handlers to an action. A single function is its `effect` handler.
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

  /** Starts an action and returns true, or changes nothing and returns false. */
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

  /** Ends a held action as completed, or cancels one that is not held. It does nothing if it is not running. */
  stop(name: string): void {
    const state = this.#named(name);
    this.#runner.finish(state, state.settings.held);
  }

  /** Cancels an action, and any composite that it is running in. With no name, it cancels all actions. */
  cancel(name?: string): void {
    const chosen = name === undefined ? this.#runner.actions : [this.#named(name)];
    // Actions that the `end` handlers start are not cancelled.
    for (const [state, generation] of chosen.map((each) => [each, each.generation] as const))
      if (state.generation === generation) this.#runner.finish(state, false);
  }

  /** Whether it is running, by itself or as a part. */
  isRunning(name: string): boolean {
    return this.#named(name).isRunning;
  }

  /** The fraction of its duration that has passed (of its windup, if it is held). It is 0 when not running. */
  progress(name: string): number {
    return progressOf(this.#named(name));
  }

  /** Seconds left of its cooldown. */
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
