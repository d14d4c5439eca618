/**
 * A breaking wave, drawn on the GPU from an artist's profile animation.
 * @packageDocumentation
 */
export { init } from './module.js';
export { Wave, type WaveOptions, type WavePoint, type WaveSample } from './wave.js';
