/**
 * GPU particles and trails. See docs/effects.md.
 * @packageDocumentation
 */
export type { Component } from '../systems/index.js';
export { burst, scatter } from './burst.js';
export { Effect } from './effect.js';
export { Emitter } from './emitter.js';
export { init } from './module.js';
export type {
  BurstOptions,
  Curve,
  EffectOptions,
  EmitterOptions,
  NumberRange,
  ParticleOptions,
  TimedBurst,
  TrailOptions,
} from './options.js';
export type { Blending, EmitterShape, ParticleLook } from './schema.generated.js';
export { Trail } from './trail.js';
