import type { Simulation, System } from '../systems/index.js';
import { Playback } from './instance.js';
import type { Kind } from './renderer.js';

/** A scene's effects. They do not take its fixed steps: they are exact at any time, so they move with every frame. */
export class Effects implements System {
  readonly turn = 'effects';
  /** Those of `burst` and `scatter`, by what their particles must share. */
  readonly pools = new Map<string, Playback>();
  readonly #simulation: Simulation;
  readonly #all = new Set<Playback>();
  #emitters = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** Emitters are seeded by their order, so that clones differ, and yet a scene plays the same each time. */
  add(kind: Kind): Playback {
    const playback = new Playback(this.#simulation, kind);
    if (kind === 'emitter') playback.module.api.seed(playback.handle, 2 ** 31 + (this.#emitters++ % 2 ** 31));
    this.#all.add(playback);
    return playback;
  }

  frame(seconds: number): void {
    for (const playback of this.#all) {
      if (playback.advance(seconds)) continue;
      playback.dispose();
      this.#all.delete(playback);
      if (playback.patience > 0) for (const [key, each] of this.pools) if (each === playback) this.pools.delete(key);
    }
  }

  draw(): void {
    for (const playback of this.#all) playback.draw();
  }

  end(): void {
    for (const playback of this.#all) playback.dispose();
    this.#all.clear();
  }
}
