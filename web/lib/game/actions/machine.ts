// The members of the empty interfaces here are generated from engine/schema/game.ts.
import { FwglError, type Scene, type SceneNode } from 'fwgl';
import { Component, define, type Simulation, suggestion } from '../../systems/index.js';
import { checkFunction, isRecord } from '../../values/checks.js';
import { readHandlers, unknownName, whenStarted } from '../checks.js';
import { elements, type MachineOptionName } from '../schema.generated.js';
import { epsilon, GameLoop } from '../world/game-loop.js';
import { type Condition, Conditions, firstUnmet } from './conditions.js';
import { buildTransitionTable, listStates, type Transition, type TransitionTable } from './transition-table.js';

/**
 * A transition of a state machine. A list of names is an array or a space-separated string.
 * @public
 */
export interface MachineTransition {}

/**
 * Options for a {@link Machine}.
 * @public
 */
export interface MachineOptions extends Partial<Pick<Machine, MachineOptionName>> {}

/**
 * The callbacks of a state.
 * @public
 */
export interface StateHandlers {
  /** Called on entering the state. `from` is null when the machine starts. */
  enter?(from: string | null): void;
  /** Called in each step that ends in this state. */
  step?(seconds: number): void;
  /** Called before the next state is entered. */
  exit?(to: string): void;
}

const maxChanges = 1000;
const none: readonly never[] = [];

function checked(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const listed = { ...options, states: listStates(options.states) };
  buildTransitionTable(listed, new Conditions());
  return listed;
}

/**
 * A finite state machine for game logic: `<machine>` in a scene file.
 * @public
 */
export class Machine extends Component {
  readonly #conditions = new Conditions();
  readonly #handlers = new Map<string, readonly StateHandlers[]>();
  readonly #reported = new Set<Condition>();
  #listeners: readonly ((to: string, from: string | null) => void)[] = [];
  #table: TransitionTable;
  #loop: GameLoop | null = null;
  #state: string | null = null;
  #previous: string | null = null;
  #time = 0;
  /** The step of the latest change, which does not count towards `time`. */
  #changedAtStep = -1;
  #hasCode = false;
  /** Requests made during a state change. It is null at other times. */
  #queue: (() => void)[] | null = null;

  /** A node or a scene may have several. */
  constructor(node: SceneNode | Scene, options?: MachineOptions) {
    super(whenStarted(node), checked(options));
    this.#table = buildTransitionTable(this._values, this.#conditions);
  }

  /** The current state. Before the first step, it is the initial state. */
  get state(): string {
    return this.#state ?? this.#table.initial;
  }

  /** The previous state, or null. */
  get previous(): string | null {
    return this.#previous;
  }

  /** Simulated seconds in the current state. */
  get time(): number {
    return this.#time;
  }

  /** Defines a named condition, for use in `when`. */
  condition(name: string, test: () => unknown): this {
    this.#conditions.define(name, test);
    this.#hasCode = true;
    return this;
  }

  /**
   * Adds handlers to a state. A single function is its `step` handler.
   * @returns A function that removes the handlers.
   */
  on(state: string, handlers: StateHandlers | ((seconds: number) => void)): () => void {
    this.#check(state);
    const added = readHandlers<StateHandlers>(handlers, 'step', ['enter', 'step', 'exit']);
    this.#handlers.set(state, [...this.#handlersOf(state), added]);
    this.#hasCode = true;
    return () => {
      const rest = this.#handlersOf(state).filter((each) => each !== added);
      this.#handlers.set(state, rest);
    };
  }

  /**
   * Calls `listener` after each state is entered, including the first.
   * @returns A function that removes it.
   */
  onChange(listener: (to: string, from: string | null) => void): () => void {
    checkFunction("onChange's listener", listener);
    this.#listeners = [...this.#listeners, listener];
    this.#hasCode = true;
    return () => {
      this.#listeners = this.#listeners.filter((each) => each !== listener);
    };
  }

  /** Sends an event, and returns whether it caused a transition. During a change it is queued, and returns false. */
  send(event: string): boolean {
    if (!this.#table.events.has(event)) throw unknownName('event', event, this.#table.events);
    this._current();
    if (!this.#queue) this.#begin();
    if (!this.#queue) return this.#takeTransition(event);
    this.#queue.push(() => this.#takeTransition(event));
    return false;
  }

  /** Forces a state, ignoring the transitions. Going to the current state exits and re-enters it. */
  go(state: string): void {
    this.#check(state);
    this._current();
    if (this.#queue) this.#queue.push(() => this.#change(state));
    else this.#change(state);
  }

  /** Goes to the initial state. */
  reset(): void {
    this.go(this.#table.initial);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    this.#loop = simulation.system(GameLoop);
    this.#loop.machines.add(this);
  }

  /** @internal */
  override _leave(): void {
    this.#loop?.machines.remove(this);
    this.#loop = null;
  }

  /** @internal */
  override _changed(): boolean {
    return true;
  }

  /** @internal */
  override _set(name: string, given: unknown): void {
    const value = name === 'states' ? listStates(given) : given;
    const next = buildTransitionTable({ ...this._values, [name]: value }, this.#conditions);
    super._set(name, value);
    this.#table = next;
    if (!next.transitionsFrom.has(this.state)) this.#state = null;
  }

  /** @internal */
  _step(seconds: number): void {
    this.#begin();
    if (this.#changedAtStep !== this.#loop?.count) this.#time += seconds;
    this.#takeTransition('');
    const { state } = this;
    for (const handlers of this.#handlersOf(state))
      if (this.#state === state && !this.disposed) handlers.step?.(seconds);
  }

  #check(state: string): void {
    if (!this.#table.transitionsFrom.has(state)) throw unknownName('state', state, this.#table.transitionsFrom.keys());
  }

  #handlersOf(state: string | null): readonly StateHandlers[] {
    return this.#handlers.get(state as string) ?? none;
  }

  #begin(): void {
    if (this.#state === null && this.#table.initial) this.#change(this.#table.initial);
  }

  #takeTransition(event: string): boolean {
    for (const transition of this.#table.transitionsFrom.get(this.state) ?? none) {
      if (transition.on !== event || this.#time < transition.after - epsilon || !this.#allows(transition)) continue;
      this.#change(transition.to);
      return true;
    }
    return false;
  }

  #allows(transition: Transition): boolean {
    const unmet = firstUnmet(transition.requirements)?.condition;
    if (unmet && !unmet.test && this.#hasCode && !this.#reported.has(unmet)) {
      this.#reported.add(unmet);
      const hint = suggestion(unmet.name, this.#conditions.definedNames);
      const message = `The condition "${unmet.name}" has no test, so its transitions are never taken.${hint}`;
      this._entered?.warn(new FwglError('UNKNOWN_NAME', message), this);
    }
    return !unmet;
  }

  #change(to: string): void {
    if (this.#queue) {
      this.#switchState(to);
      return;
    }
    this.#queue = [() => this.#switchState(to)];
    try {
      for (const [count, work] of this.#queue.entries()) {
        if (count < maxChanges) work();
        else
          throw new FwglError(
            'LIMIT_EXCEEDED',
            `This machine's handlers send it round in circles through "${this.state}".`,
          );
      }
    } finally {
      this.#queue = null;
    }
  }

  #switchState(to: string): void {
    const from = this.#state;
    for (const handlers of this.#handlersOf(from)) if (!this.disposed) handlers.exit?.(to);
    this.#previous = from;
    this.#state = to;
    this.#time = 0;
    this.#changedAtStep = this.#loop?.count ?? -1;
    for (const handlers of this.#handlersOf(to)) if (!this.disposed) handlers.enter?.(from);
    for (const listener of this.#listeners) listener(to, from);
  }
}

define(Machine, 'machine', elements.machine);
