import type { Simulation, System } from '../systems/index.js';
import { EffectInstance } from './instance.js';
import type { EffectKind } from './renderer.js';

/** A scene's effects. Their motion is analytic, so they advance in every frame and not in fixed steps. */
export class EffectSystem implements System {
  readonly phase = 'effects';
  /** The pooled emitters of `burst` and `scatter`, keyed by the attributes that one draw call shares. */
  readonly pools = new Map<string, EffectInstance>();
  readonly #simulation: Simulation;
  readonly #all = new Set<EffectInstance>();
  #emitters = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** Emitters are seeded by their order, so that clones differ and yet a scene is deterministic. */
  add(kind: EffectKind): EffectInstance {
    const instance = new EffectInstance(this.#simulation, kind);
    if (kind === 'emitter') instance.module.api.seed(instance.handle, 2 ** 31 + (this.#emitters++ % 2 ** 31));
    this.#all.add(instance);
    return instance;
  }

  frame(seconds: number): void {
    for (const instance of this.#all) {
      if (instance.advance(seconds)) continue;
      instance.dispose();
      this.#all.delete(instance);
      if (instance.idleTimeout > 0) for (const [key, each] of this.pools) if (each === instance) this.pools.delete(key);
    }
  }

  draw(): void {
    for (const instance of this.#all) instance.draw();
  }

  end(): void {
    for (const instance of this.#all) instance.dispose();
    this.#all.clear();
  }
}
