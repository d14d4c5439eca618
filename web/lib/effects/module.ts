// The effects' wasm module, whose functions are in bindings/systems/effects.cpp.
import type { WasmSource } from 'fwgl';
import start from '#glue/effects';
import type { ExchangeApi, Handle } from '../native/api.js';
import type { Exchange } from '../native/exchange.js';
import { exchangeWith, startEngine, WasmLoader } from '../systems/index.js';

export interface EffectsApi extends ExchangeApi {
  createEmitter(): Handle;
  createTrail(): Handle;
  destroy(effect: Handle): void;
  configure(effect: Handle): void;
  setTransform(effect: Handle): void;
  advance(effect: Handle, seconds: number): void;
  play(effect: Handle): void;
  stop(effect: Handle): void;
  clear(effect: Handle): void;
  isPlaying(effect: Handle): number;
  countRecords(effect: Handle): number;
  takeChanges(effect: Handle): void;
  seed(emitter: Handle, seed: number): void;
  emit(emitter: Handle, count: number): void;
  emitAt(emitter: Handle): void;
  countParticles(emitter: Handle): number;
  listPositions(emitter: Handle): void;
}

export type EffectsModule = Exchange<EffectsApi>;

export const loader = new WasmLoader(
  'fwgl/effects',
  () => new URL('./fwgl-effects.wasm', import.meta.url),
  exchangeWith<EffectsApi>(start),
);

/**
 * Starts the engine and `fwgl/effects`. It can be called again, and retried after a failure.
 * @param options - `wasm` says where fwgl-effects.wasm is, if it is not beside the script.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  await Promise.all([startEngine(), loader.start(options)]);
}
