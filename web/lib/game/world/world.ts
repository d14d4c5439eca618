import { type Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, checkValue, define, Simulation } from '../../systems/index.js';
import { checkFunction } from '../../values/checks.js';
import { whenStarted } from '../checks.js';
import type { ObserverList } from '../observer-list.js';
import { elements, type WorldOptionName } from '../schema.generated.js';
import { GameLoop } from './game-loop.js';
import { Random } from './random.js';

/**
 * Options for a {@link World}. Each sets the property of the same name.
 * @public
 */
export type WorldOptions = Partial<Pick<World, WorldOptionName>>;

/**
 * A scene's fixed-timestep game loop, with pausing, timers and seeded random numbers: `<world>` in a scene file.
 * @public
 */
export class World extends Component {
  /** The scene that it belongs to. */
  declare readonly node: Scene;
  /** The random number generator, seeded by `seed`. */
  readonly random: Random;
  readonly #simulation: Simulation;
  readonly #loop: GameLoop;

  /** Replaces the scene's existing world. The time, the pause, the listeners and the timers are kept. */
  constructor(scene: Scene, options?: WorldOptions) {
    super(whenStarted(scene), options);
    this.random = new Random(this.seed);
    this.#simulation = Simulation.of(scene);
    this.#loop = this.#simulation.system(GameLoop);
  }

  /** The scene's world, which is made if it has none. */
  static for(scene: Scene): World {
    return World.of(scene) ?? new World(scene);
  }

  /** Pauses steps, animations, particles and sounds. It is not saved. */
  get paused(): boolean {
    return this.#simulation.paused;
  }

  set paused(paused: boolean) {
    this.#simulation.paused = checkValue('paused', { type: 'flag' }, paused) as boolean;
    this.#loop.onPause?.();
  }

  /** Simulated seconds at the end of the latest step, or of the step in progress. */
  get time(): number {
    return this.#loop.time;
  }

  /** The number of steps so far, including the one in progress. */
  get stepCount(): number {
    return this.#loop.count;
  }

  /**
   * Calls `listener` in each fixed step, with the timestep.
   * @returns A function that removes it.
   */
  onStep(listener: (seconds: number) => void): () => void {
    checkFunction("onStep's listener", listener);
    return this.#subscribe(this.#loop.stepListeners, { _step: (seconds) => listener(seconds) });
  }

  /**
   * Calls `listener` before each frame is drawn, with nodes at their interpolated transforms, so that a camera that
   * follows one does not jitter. It gets the frame's simulated seconds, which are 0 while paused.
   * @returns A function that removes it.
   */
  onFrame(listener: (seconds: number) => void): () => void {
    checkFunction("onFrame's listener", listener);
    return this.#subscribe(this.#loop.frameListeners, { _frame: (seconds) => listener(seconds) });
  }

  /**
   * Like `setTimeout`, in simulated seconds: calls `listener` once, in the first step that ends at or after that time.
   * @returns A function that cancels it.
   */
  after(seconds: number, listener: () => void): () => void {
    checkValue("after's seconds", { type: 'number', min: 0 }, seconds);
    checkFunction("after's listener", listener);
    this._current();
    return this.#loop.addTimer(seconds, false, listener);
  }

  /**
   * Like `setInterval`, in simulated seconds and with no drift.
   * @returns A function that cancels it.
   */
  every(seconds: number, listener: () => void): () => void {
    checkValue("every's seconds", { type: 'number', min: 0.001 }, seconds);
    checkFunction("every's listener", listener);
    this._current();
    return this.#loop.addTimer(seconds, true, listener);
  }

  /**
   * Draws a node interpolated between its last two steps, so that it moves smoothly at any frame rate.
   * @returns A function that undoes this.
   */
  smooth(node: SceneNode): () => void {
    if (!(node instanceof SceneNode)) throw wrongValue("smooth's argument", 'a node', node);
    const { interpolation } = this.#simulation;
    let isSmooth = true;
    const undo = (): void => {
      if (isSmooth) interpolation.remove(node);
      isSmooth = false;
      stopWatching();
    };
    const stopWatching = this.onFrame(() => node.disposed && undo());
    interpolation.add(node);
    return undo;
  }

  /** @internal */
  override _enter(): void {
    this.#simulation.step = this.step;
    this.#loop.setTimeScale(this.timeScale);
  }

  /** @internal */
  override _leave(): void {
    this.#simulation.step = elements.world.attributes.step.default;
    this.#loop.setTimeScale(1);
  }

  /** @internal */
  override _changed(): boolean {
    this._enter();
    return true;
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    super._set(name, value);
    if (name === 'seed') this.random.restart(this.seed);
  }

  #subscribe<T>(list: ObserverList<T>, item: T): () => void {
    this._current();
    list.add(item);
    return () => list.remove(item);
  }
}

define(World, 'world', elements.world);
