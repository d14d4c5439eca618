import { type Camera, FwglError, type Scene } from 'fwgl';
import type { Viewport } from '../graph/plugins.js';
import { type ComponentData, locateError } from './component-data.js';
import { Interpolation } from './interpolation.js';
import { type Owner, runtime } from './runtime.js';
import type { Surface } from './surfaces.js';

/** Systems run in this order, in each step, frame and draw. */
const phases = ['input', 'behaviour', 'navigation', 'wave', 'physics', 'perception', 'effects', 'sound'] as const;

/** One game system's state for one scene. */
export interface System {
  readonly phase: (typeof phases)[number];
  /** One fixed step. */
  step?(seconds: number): void;
  /**
   * Called once in each update, after the fixed steps and animation, with nodes at their interpolated transforms.
   * `seconds` is 0 while paused.
   */
  frame?(seconds: number): void;
  /** Called before each draw, with the viewport's size in pixels. The camera is null if the scene has none. */
  draw?(camera: Camera | null, width: number, height: number): void;
  /** Called when the scene has been disposed, after every component has left. */
  end?(): void;
}

/** What bodies float on. */
export interface Water {
  /** The water surface that an object at this point floats on, or null outside the water. All in world space. */
  surfaceAt(
    x: number,
    y: number,
    z: number,
  ): { height: number; normal: ArrayLike<number>; velocity: ArrayLike<number> } | null;
}

/** The most steps in one update. Further time is dropped, so that a mistaken argument cannot hang the page. */
const maxSteps = 36_000;
/** Rounding leaves a sum of sixtieths just short of a whole number of steps. */
const epsilon = 1e-6;

const simulations = new WeakMap<Owner, Simulation>();

/** A scene's fixed-timestep clock, which all systems share. */
export class Simulation {
  readonly scene: Scene;
  readonly interpolation = new Interpolation();
  readonly waters = new Set<Water>();
  readonly surfaces = new Set<Surface>();
  /** Seconds. */
  step = 1 / 60;
  timeScale = 1;
  paused = false;
  stepCount = 0;
  #systems: System[] = [];
  readonly #pending = new Map<Promise<void>, { about?: ComponentData; drop: () => void }>();
  /** The time that has yet to be simulated, in steps. Between updates it is less than 1. */
  #accumulator = 0;

  static of(scene: Scene): Simulation {
    const simulation = simulations.get(scene) ?? new Simulation(scene);
    simulations.set(scene, simulation);
    return simulation;
  }

  static find(scene: Owner): Simulation | undefined {
    return simulations.get(scene);
  }

  private constructor(scene: Scene) {
    this.scene = scene;
  }

  /** The interpolation factor between the last two steps. */
  get blend(): number {
    return Math.min(Math.max(this.#accumulator, 0), 1);
  }

  /** This scene's instance of a system, which is made on first use. */
  system<T extends System>(type: new (simulation: Simulation) => T): T {
    const known = this.#systems.find((each): each is T => each instanceof type);
    if (known) return known;
    const system = new type(this);
    this.#systems = [...this.#systems, system].sort((a, b) => phases.indexOf(a.phase) - phases.indexOf(b.phase));
    return system;
  }

  /** Adds to `scene.warnings`, once for each message. */
  warn(warning: FwglError, about?: ComponentData): void {
    if (!this.scene.disposed) runtime.addWarnings(this.scene, [about ? locateError(about, warning) : warning]);
  }

  /**
   * Makes loaders and `scene.ready()` wait for `work`, unless the component leaves, the scene is disposed or the
   * engine is lost first. If `work` rejects with an FwglError, that becomes a warning.
   * @param cancel - Called if the wait ends before the work does.
   */
  waitFor(work: Promise<unknown>, about?: ComponentData, cancel?: () => void): void {
    let drop = () => {};
    const pending: Promise<void> = new Promise<void>((resolve, reject) => {
      drop = () => {
        this.#pending.delete(pending);
        resolve();
        cancel?.();
      };
      work.then(() => resolve(), reject);
    })
      .catch((error) => {
        if (!(error instanceof FwglError)) throw error;
        if (runtime.isRunning() && !about?.disposed) this.warn(error, about);
      })
      .finally(() => {
        this.#pending.delete(pending);
        stopListening();
      });
    const stopListening = runtime.onEngineLost(drop);
    this.#pending.set(pending, { about, drop });
  }

  /** Call it when a component has left. */
  stopWaitingFor(component: ComponentData): void {
    for (const { about, drop } of this.#pending.values()) if (about === component) drop();
  }

  async ready(): Promise<void> {
    while (this.#pending.size > 0) await Promise.all(this.#pending.keys());
  }

  /**
   * Runs the fixed steps that are due. Returns the seconds times the time scale, or 0 while paused.
   * @param beforeSystem - Runs before each system's part of a step.
   */
  fixedUpdate(seconds: number, beforeSystem: () => void): number {
    const scaled = this.paused ? 0 : seconds * this.timeScale;
    this.#accumulator = Math.min(this.#accumulator + scaled / this.step, maxSteps);
    while (this.#accumulator >= 1 - epsilon && !this.paused && !this.scene.disposed) {
      this.#accumulator -= 1;
      this.#takeStep(this.#accumulator < 1 - epsilon, beforeSystem);
    }
    // Pausing during an update discards its remaining steps.
    if (this.#accumulator >= 1 - epsilon) this.#accumulator = 0;
    return scaled;
  }

  lateUpdate(seconds: number): void {
    if (!this.#systems.some((system) => system.frame)) return;
    this.#interpolated(() => {
      for (const system of this.#systems) if (!this.scene.disposed) system.frame?.(seconds);
    });
  }

  aroundDraw<T>({ camera, width, height }: Viewport, draw: () => T): T {
    return this.#interpolated(() => {
      for (const system of this.#systems)
        system.draw?.((camera as Camera | null) ?? this.scene.activeCamera, width, height);
      return draw();
    });
  }

  /** Call it when the scene has been disposed, once its components have left. */
  end(): void {
    simulations.delete(this.scene);
    for (const { drop } of this.#pending.values()) drop();
    for (const system of this.#systems.toReversed()) system.end?.();
  }

  #interpolated<T>(work: () => T): T {
    try {
      this.interpolation.show(this.blend);
      return work();
    } finally {
      this.interpolation.restore();
    }
  }

  #takeStep(isLast: boolean, beforeSystem: () => void): void {
    if (isLast) this.interpolation.beforeStep();
    for (const system of this.#systems) {
      beforeSystem();
      if (!this.scene.disposed) system.step?.(this.step);
    }
    this.stepCount++;
    if (isLast) this.interpolation.afterStep();
  }
}
