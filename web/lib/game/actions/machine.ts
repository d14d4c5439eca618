import { FwglError, type Scene, type SceneNode } from 'fwgl';
import { Component, define, type Simulation, suggestion } from '../../systems/index.js';
import { checkFunction, isRecord, readHandlers, unknownName, whenStarted } from '../checks.js';
import { elements } from '../elements.js';
import { epsilon, GameLoop } from '../world/game-loop.js';
import { type Condition, Conditions, firstUnmet } from './conditions.js';
import { buildTransitionTable, listStates, type Transition, type TransitionTable } from './transition-table.js';

/**
 * A way from some states to another. A list of names is an array, or a string with spaces.
 * @public
 */
export interface MachineTransition {
  /** The states that it leaves. By default, any but `to`. */
  from?: string | readonly string[];
  /** The state that it enters. */
  to: string;
  /** Conditions that must hold, or with `!` must not. */
  when?: string | readonly string[];
  /** Seconds that must have passed in the state. */
  after?: number;
  /** An event. The transition is then taken only by {@link Machine.send}. */
  on?: string;
}

/**
 * The options of a {@link Machine}.
 * @public
 */
export interface MachineOptions extends Partial<Pick<Machine, 'name' | 'initial' | 'transitions'>> {
  /** Their names. */
  states?: string | readonly (string | { name: string })[];
}

/**
 * What a state does.
 * @public
 */
export interface StateHandlers {
  /** `from` is null at the machine's start. */
  enter?(from: string | null): void;
  /** In each step that ends in this state. */
  step?(seconds: number): void;
  /** Before the next state is entered. */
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
 * A state machine for a game's rules: `<machine>`.
 * @public
 */
export class Machine extends Component {
  /** To tell it from the node's other machines. */
  declare name: string;
  /** The state that it starts in. If it is empty, that is the first. */
  declare initial: string;
  /** If they are set, and the present state is not among them, it starts again. */
  declare states: readonly { readonly name: string }[];
  /** The first that applies is taken. */
  declare transitions: readonly Readonly<MachineTransition>[];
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
  /** What has been asked for in mid-change. It is null at other times. */
  #queue: (() => void)[] | null = null;

  /** A node, or a scene, may have several. */
  constructor(node: SceneNode | Scene, options?: MachineOptions) {
    super(whenStarted(node), checked(options));
    this.#table = buildTransitionTable(this._values, this.#conditions);
  }

  /** The present state. Before the first step, it is the one that will be entered. */
  get state(): string {
    return this.#state ?? this.#table.initial;
  }

  /** The state before, or null. */
  get previous(): string | null {
    return this.#previous;
  }

  /** Simulated seconds in the present state. */
  get time(): number {
    return this.#time;
  }

  /** Says what a word of `when` means. */
  condition(name: string, test: () => unknown): this {
    this.#conditions.define(name, test);
    this.#hasCode = true;
    return this;
  }

  /**
   * Adds to what a state does. A function alone is its `step`.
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
   * Calls `listener` after each state is entered, the first too.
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

  /** Takes the first transition on this event that applies, and says whether there was one. In mid-change it waits, and gives false. */
  send(event: string): boolean {
    if (!this.#table.events.has(event)) throw unknownName('event', event, this.#table.events);
    this._current();
    if (!this.#queue) this.#begin();
    if (!this.#queue) return this.#takeTransition(event);
    this.#queue.push(() => this.#takeTransition(event));
    return false;
  }

  /** Goes to a state, whatever the transitions say. If it is there already, it leaves and enters again. */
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
