import type { Camera } from 'fwgl';
import { isShown, type Simulation, type System } from '../systems/index.js';
import { Placing } from './local-space.js';
import { type Drawing, ShadedDrawing, TracedDrawing } from './renderer.js';
import { Sprayer } from './spray.js';
import { viewpointOf } from './viewpoint.js';
import type { Sea } from './water-surface.js';

/** Comes first in each step, so that behaviours and bodies meet the same water, whatever the frame rate. */
class Clock implements System {
  readonly turn = 'input';
  readonly seas = new Set<Sea>();

  step(seconds: number): void {
    for (const sea of this.seas) sea.advance(seconds, 0);
  }
}

/** A scene's waves. */
export class Waves implements System {
  readonly turn = 'wave';
  readonly #simulation: Simulation;
  readonly #clock: Clock;
  readonly #drawings = new Map<Sea, Drawing>();
  /** Where along each crest it was last seen from. */
  readonly #watched = new WeakMap<Sea, number>();
  readonly #sprayer: Sprayer;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#clock = simulation.system(Clock);
    this.#sprayer = new Sprayer(simulation);
  }

  add(sea: Sea): void {
    this.#clock.seas.add(sea);
  }

  remove(sea: Sea): void {
    this.#clock.seas.delete(sea);
    this.#drawings.get(sea)?.dispose();
    this.#drawings.delete(sea);
  }

  frame(seconds: number): void {
    const { step, blend } = this.#simulation;
    for (const sea of this.#clock.seas) {
      sea.advance(0, blend * step);
      const x = this.#watched.get(sea);
      if (x !== undefined && seconds > 0 && isShown(sea.node)) this.#sprayer.throw(sea, x, seconds);
    }
  }

  draw(camera: Camera | null, width: number, height: number): void {
    for (const sea of this.#clock.seas) {
      const placing = new Placing(sea.node);
      if (placing.isFlat || !isShown(sea.node)) continue;
      let drawing = this.#drawings.get(sea);
      drawing ??= 'WebGL2RenderingContext' in globalThis ? new ShadedDrawing(sea) : new TracedDrawing(sea);
      this.#drawings.set(sea, drawing);
      const viewpoint = viewpointOf(placing, camera, width / height);
      drawing.show(viewpoint);
      if (drawing instanceof ShadedDrawing) this.#watched.set(sea, viewpoint[0]);
    }
  }
}
