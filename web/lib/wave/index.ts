/**
 * A breaking wave, drawn on the GPU from an artist's profile animation.
 * @packageDocumentation
 */
export { init } from './module.js';
export type { WavePoint, WaveSample } from './water-surface.js';
export { Wave, type WaveOptions } from './wave.js';
