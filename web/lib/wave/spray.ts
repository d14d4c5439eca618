// Spray uses the particles of fwgl/effects, which is loaded when a wave first emits some.
import { loadPart } from '../errors.js';
import * as mat from '../math/mat.js';
import type { Simulation } from '../systems/index.js';
import type { DrawnSurface } from './drawn-surface.js';
import { pointsAt } from './module.js';

/** Drops per second from each square unit whose spray is 1. */
const density = 80;
/** One drop in this many is a puff of mist. */
const dropsPerPuff = 12;
/** Seconds. A long frame would otherwise emit all of its drops at once. */
const maxFrameTime = 0.1;

export class SprayEmitter {
  readonly #simulation: Simulation;
  #scatter: typeof import('fwgl/effects').scatter | undefined;
  #hasAsked = false;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** @param x - The position along the crest that is nearest the camera. */
  emit(surface: DrawnSurface, x: number, seconds: number): void {
    const module = surface.current();
    const amount = density * surface.spray * Math.min(seconds, maxFrameTime);
    const drops = pointsAt(module, module.api.castSpray(surface.id, x, amount));
    if (drops.length === 0) return;
    if (!this.#hasAsked) this.#simulation.waitFor(this.#fetch(), surface);
    const matrix = surface.node.worldMatrix;
    const [, scale] = mat.getScale(matrix);
    const scatter = (some: Float64Array[], options: object) =>
      this.#scatter?.(
        this.#simulation.scene,
        some.flatMap((drop) => mat.transformPoint(matrix, drop)),
        some.flatMap((drop) => mat.transformDirection(matrix, [drop[6], drop[7], drop[8]])),
        { sizeVariation: 0.6, ...options },
      );
    scatter(drops, {
      size: [0.075 * scale, 0.04 * scale],
      stretch: 0.025,
      life: [0.5, 1.1],
      gravity: [0, -6 * scale, 0],
      drag: 0.6,
    });
    // Puffs are picked by hashing each drop's position, so that a frame with few drops gets its share.
    const puffs = drops.filter((drop) => Math.floor(Math.abs(drop[0]) * 1e4) % dropsPerPuff === 0);
    if (puffs.length === 0) return;
    const mist = { look: 'puff', opacity: [0, 0.3, 0.16, 0], rotation: [0, 360], life: [0.8, 1.5], drag: 1.4 };
    scatter(puffs, { ...mist, size: [0.5 * scale, 1.9 * scale], gravity: [0, -0.6 * scale, 0] });
  }

  async #fetch(): Promise<void> {
    this.#hasAsked = true;
    const effects = await loadPart(import('fwgl/effects'));
    await effects.init();
    this.#scatter = effects.scatter;
  }
}
