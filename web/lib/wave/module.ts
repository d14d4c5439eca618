// The wave's wasm module, whose functions are in bindings/systems/wave.cpp.
import type { WasmSource } from 'fwgl';
import start from '#glue/wave';
import type { ExchangeApi } from '../native/api.js';
import type { Exchange } from '../native/exchange.js';
import { exchangeWith, startEngine, WasmLoader } from '../systems/index.js';

interface WaveApi extends ExchangeApi {
  createSea(): number;
  destroySea(sea: number): void;
  setProfile(sea: number, layer: number): void;
  clearProfile(sea: number, layer: number): void;
  setSequence(sea: number, time: number, fade: number): void;
  endFade(sea: number): void;
  frameCount(sea: number): number;
  setSwell(sea: number): void;
  configure(sea: number): void;
  moveTo(sea: number, time: number, row: number): number;
  pointAt(sea: number, x: number, z: number): void;
  sample(sea: number, x: number, y: number, z: number): number;
  castRay(sea: number): number;
  measure(sea: number): void;
  traceProfile(sea: number, x: number, count: number): number;
  tracePatches(sea: number): number;
  castSpray(sea: number, x: number, density: number): number;
  choosePatches(sea: number): void;
  openSwells(sea: number): number;
}

export type WaveModule = Exchange<WaveApi>;

export const loader = new WasmLoader(
  'fwgl/wave',
  () => new URL('./fwgl-wave.wasm', import.meta.url),
  exchangeWith<WaveApi>(start),
);

/**
 * Starts the engine and `fwgl/wave`. It can be called again, and retried after a failure.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  await Promise.all([startEngine(), loader.start(options)]);
}

/** Views of the module's memory, which are valid until its next call. */
export function floatsAt(module: WaveModule, address: number, count: number): Float32Array {
  return new Float32Array(module.bytesAt(0, 0).buffer, address, count);
}

export function doublesAt(module: WaveModule, address: number, count: number): Float64Array {
  return new Float64Array(module.bytesAt(0, 0).buffer, address, count);
}

/** A SurfacePoint of engine/effects/wave/water_surface.hpp is a position, a normal, a velocity, foam and spray. */
const pointLength = 11;

/** The SurfacePoints that the last call returned. */
export function pointsAt(module: WaveModule, address: number): Float64Array[] {
  const numbers = doublesAt(module, address, module.scratch[0] * pointLength);
  return Array.from({ length: module.scratch[0] }, (_, i) => numbers.subarray(i * pointLength, (i + 1) * pointLength));
}
