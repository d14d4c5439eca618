import { type Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, checkValue, define, Simulation } from '../../systems/index.js';
import { checkFunction, whenStarted } from '../checks.js';
import { elements } from '../elements.js';
import type { ObserverList } from '../observer-list.js';
import { GameLoop } from './game-loop.js';
import { Random } from './random.js';

/**
 * The options of a {@link World}, which are its properties.
 * @public
 */
export type WorldOptions = Partial<Pick<World, 'step' | 'timeScale' | 'seed'>>;

/**
 * A scene's clock of fixed steps, with its pause, its timers and its random numbers: `<world>`.
 * @public
 */
export class World extends Component {
  /** The scene. */
  declare readonly node: Scene;
  /** Seconds in a step: a sixtieth by default. */
  declare step: number;
  /** How fast simulated time goes. Steps keep their length. */
  declare timeScale: number;
  /** A whole number, 1 by default. Setting it starts {@link World.random} again. */
  declare seed: number;
  /** The numbers that follow from the seed. */
  readonly random: Random;
  readonly #simulation: Simulation;
  readonly #loop: GameLoop;

  /** It takes the place of any that the scene had. The time, the pause, the listeners and the timers stay. */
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

  /** While it is true, steps, clips, particles and sounds hold. It is not saved. */
  get paused(): boolean {
    return this.#simulation.paused;
  }

  set paused(paused: boolean) {
    this.#simulation.paused = checkValue('paused', { type: 'flag' }, paused) as boolean;
    this.#loop.onPause?.();
  }

  /** Simulated seconds, to the end of the latest step, or of the one that is under way. */
  get time(): number {
    return this.#loop.time;
  }

  /** Steps so far, with the one that is under way. */
  get stepCount(): number {
    return this.#loop.count;
  }

  /**
   * Calls `listener` in each step, with the step's length.
   * @returns A function that removes it.
   */
  onStep(listener: (seconds: number) => void): () => void {
    checkFunction("onStep's listener", listener);
    return this.#subscribe(this.#loop.stepListeners, { _step: (seconds) => listener(seconds) });
  }

  /**
   * Calls `listener` before each picture, with nodes where they will be drawn, so a camera that it moves does not shake.
   * It is given the simulated seconds of the frame, which are 0 in a pause.
   * @returns A function that removes it.
   */
  onFrame(listener: (seconds: number) => void): () => void {
    checkFunction("onFrame's listener", listener);
    return this.#subscribe(this.#loop.frameListeners, { _frame: (seconds) => listener(seconds) });
  }

  /**
   * Calls `listener` once, in the first step that ends at least so many simulated seconds from now.
   * @returns A function that cancels it.
   */
  after(seconds: number, listener: () => void): () => void {
    checkValue("after's seconds", { type: 'number', min: 0 }, seconds);
    checkFunction("after's listener", listener);
    this._current();
    return this.#loop.addTimer(seconds, false, listener);
  }

  /**
   * Calls `listener` each time that so many simulated seconds have passed, with no drift.
   * @returns A function that cancels it.
   */
  every(seconds: number, listener: () => void): () => void {
    checkValue("every's seconds", { type: 'number', min: 0.001 }, seconds);
    checkFunction("every's listener", listener);
    this._current();
    return this.#loop.addTimer(seconds, true, listener);
  }

  /**
   * Draws a node between its last two steps, so that it moves evenly at any frame rate.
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
