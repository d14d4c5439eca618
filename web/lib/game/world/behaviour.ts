import { FwglError, type Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, define, referencedItems, type Simulation, suggestion } from '../../systems/index.js';
import { checkFunction, isRecord } from '../../values/checks.js';
import { checkName, whenStarted } from '../checks.js';
import { type BehaviourOptionName, elements } from '../schema.generated.js';
import { GameLoop } from './game-loop.js';
import { type Arguments, checkDefaults, type Parameter, readParameters, writeParameters } from './parameters.js';
import { World } from './world.js';

/**
 * The callbacks of a behaviour on one node. The object may have other members too.
 * @public
 */
export interface BehaviourHooks {
  /** Called in each fixed step. */
  step?(seconds: number): void;
  /** Called before each frame is drawn, with nodes at their interpolated transforms. */
  frame?(seconds: number): void;
  /** Called when it leaves its scene or is disposed. Its node may already be disposed. */
  end?(): void;
}

/**
 * Starts a behaviour on one node. If it returns a function, that is the `step` callback.
 * @public
 */
export type BehaviourStart<Parameters = object, Node = SceneNode> = (
  node: Node,
  parameters: Parameters,
  world: World,
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that only sets its node up has no return statement.
) => BehaviourHooks | ((seconds: number) => void) | void;

/**
 * Options for a {@link Behaviour}.
 * @public
 */
export interface BehaviourOptions extends Partial<Pick<Behaviour, BehaviourOptionName>> {
  // engine/schema/game.ts gives the members.
}

interface Registration {
  defaults: Record<string, Parameter | null>;
  start: BehaviourStart<Arguments, SceneNode | Scene>;
}

const registry = new Map<string, Registration>();

function withText(options: unknown): unknown {
  if (!isRecord(options) || options.parameters === undefined) return options;
  return { ...options, parameters: writeParameters(options.parameters) };
}

/**
 * A script attached to a node by name: `<behaviour name="spin" parameters="speed: 90"/>` in a scene file.
 * @public
 */
export class Behaviour extends Component {
  #hooks: BehaviourHooks | null = null;
  #isSmoothed = false;
  #hasWarned = false;

  /** A node or a scene may have several. */
  constructor(node: SceneNode | Scene, options: BehaviourOptions) {
    super(whenStarted(node), withText(options));
  }

  /** Registers a behaviour's code under a name. Behaviours that have already started keep their old code. */
  static register<Node extends SceneNode | Scene = SceneNode>(name: string, start: BehaviourStart<object, Node>): void;
  /**
   * Registers a behaviour that has parameters.
   * @param defaults - Each also gives its parameter's type. Null makes it a node, which is written `#id`.
   */
  static register<Parameters extends Record<string, Parameter | null>, Node extends SceneNode | Scene = SceneNode>(
    name: string,
    defaults: Parameters,
    start: BehaviourStart<
      {
        [Name in keyof Parameters]: Parameters[Name] extends boolean
          ? boolean
          : Parameters[Name] extends null
            ? SceneNode | null
            : Parameters[Name];
      },
      Node
    >,
  ): void;
  static register(name: string, second: unknown, third?: unknown): void {
    checkName('behaviour', name);
    const [defaults, start] = typeof second === 'function' ? [{}, second] : [second, third];
    checkFunction("register's last argument", start);
    registry.set(name, { defaults: checkDefaults(defaults), start: start as Registration['start'] });
  }

  /** What its start function returned. Reading it starts the behaviour, or gives null if it cannot start. */
  get instance(): BehaviourHooks | null {
    const simulation = this._current();
    if (simulation && !this.#hooks && this.enabled) this.#start(simulation);
    return this.#hooks;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    this.#hasWarned = false;
    simulation.system(GameLoop).behaviours.add(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    const loop = simulation.system(GameLoop);
    const hooks = this.#hooks;
    loop.behaviours.remove(this);
    loop.frameBehaviours.remove(this);
    this.#hooks = null;
    this.#syncSmoothing(simulation);
    hooks?.end?.();
  }

  /** @internal */
  override _changed(name: string, simulation: Simulation): boolean {
    this.#syncSmoothing(simulation);
    return name === 'enabled' || name === 'smooth';
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    super._set(name, name === 'parameters' ? writeParameters(value) : value);
  }

  /** @internal */
  _step(seconds: number): void {
    if (!this._values.enabled) return;
    if (!this.#hooks) {
      this.#start(this._entered as Simulation);
      if (this.disposed) return;
    }
    this.#hooks?.step?.(seconds);
  }

  /** @internal */
  _frame(seconds: number): void {
    if (this._values.enabled) this.#hooks?.frame?.(seconds);
  }

  #start(simulation: Simulation): void {
    const warn = (warning: FwglError) => simulation.warn(warning, this);
    const registration = registry.get(this.name);
    if (!registration) {
      // A program with no behaviours at all, such as the editor, is only showing the scene.
      if (registry.size === 0 || this.#hasWarned) return;
      this.#hasWarned = true;
      const hint = suggestion(this.name, [...registry.keys()]);
      warn(new FwglError('UNKNOWN_NAME', `Behaviour.register has not been called for "${this.name}".${hint}`));
      return;
    }
    // A placeholder, so that reading `instance` from the start function does not start it again.
    const starting = {};
    this.#hooks = starting;
    const findNode = (text: string, item?: number) =>
      item === undefined
        ? simulation.scene.find(text)
        : referencedItems(this, 'parameters').find((each) => each.item === item)?.node;
    const made = registration.start(
      this.node,
      readParameters(this.parameters, registration.defaults, findNode, warn),
      World.for(simulation.scene),
    );
    if (made instanceof Promise)
      throw wrongValue(`What the behaviour "${this.name}" returns`, 'a step function, an object or nothing', made);
    const hooks: BehaviourHooks = typeof made === 'function' ? { step: made } : isRecord(made) ? made : {};
    if (this.#hooks !== starting) {
      hooks.end?.();
      return;
    }
    this.#hooks = hooks;
    if (hooks.frame) simulation.system(GameLoop).frameBehaviours.add(this);
    this.#syncSmoothing(simulation);
  }

  #syncSmoothing({ interpolation }: Simulation): void {
    const isWanted = Boolean(this.#hooks?.step) && this.smooth;
    if (isWanted === this.#isSmoothed || !(this.node instanceof SceneNode)) return;
    this.#isSmoothed = isWanted;
    if (isWanted) interpolation.add(this.node);
    else interpolation.remove(this.node);
  }
}

define(Behaviour, 'behaviour', elements.behaviour);
