import type { Camera } from 'fwgl';
import { isShown, type Simulation, type System } from '../systems/index.js';
import type { DrawnSurface } from './drawn-surface.js';
import { LocalSpace } from './local-space.js';
import { CpuRenderer, GpuRenderer, type WaveRenderer } from './renderer.js';
import { SprayEmitter } from './spray.js';
import { viewpointOf } from './viewpoint.js';

/** Comes first in each step, so that behaviours and bodies meet the same water, whatever the frame rate. */
class WaveClock implements System {
  readonly phase = 'input';
  readonly surfaces = new Set<DrawnSurface>();

  step(seconds: number): void {
    for (const surface of this.surfaces) surface.advance(seconds, 0);
  }
}

/** A scene's waves. */
export class WaveSystem implements System {
  readonly phase = 'wave';
  readonly #simulation: Simulation;
  readonly #clock: WaveClock;
  readonly #renderers = new Map<DrawnSurface, WaveRenderer>();
  /** The camera's x in each wave's local space, at the last draw. */
  readonly #cameraX = new WeakMap<DrawnSurface, number>();
  readonly #spray: SprayEmitter;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#clock = simulation.system(WaveClock);
    this.#spray = new SprayEmitter(simulation);
  }

  add(surface: DrawnSurface): void {
    this.#clock.surfaces.add(surface);
  }

  remove(surface: DrawnSurface): void {
    this.#clock.surfaces.delete(surface);
    this.#renderers.get(surface)?.dispose();
    this.#renderers.delete(surface);
  }

  frame(seconds: number): void {
    const { step, blend } = this.#simulation;
    for (const surface of this.#clock.surfaces) {
      surface.advance(0, blend * step);
      const x = this.#cameraX.get(surface);
      if (x !== undefined && seconds > 0 && isShown(surface.node)) this.#spray.emit(surface, x, seconds);
    }
  }

  draw(camera: Camera | null, width: number, height: number): void {
    for (const surface of this.#clock.surfaces) {
      const space = new LocalSpace(surface.node);
      if (space.isSingular || !isShown(surface.node)) continue;
      let renderer = this.#renderers.get(surface);
      renderer ??= 'WebGL2RenderingContext' in globalThis ? new GpuRenderer(surface) : new CpuRenderer(surface);
      this.#renderers.set(surface, renderer);
      const viewpoint = viewpointOf(space, camera, width / height);
      renderer.update(viewpoint);
      if (renderer instanceof GpuRenderer) this.#cameraX.set(surface, viewpoint[0]);
    }
  }
}
