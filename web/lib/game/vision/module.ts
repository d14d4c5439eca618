// The wasm module of engine/ai/vision, whose functions are in bindings/systems/game.cpp.
import start from '#glue/game';
import type { ExchangeApi } from '../../native/api.js';
import type { Exchange } from '../../native/exchange.js';
import { exchangeWith, WasmLoader } from '../../systems/index.js';

interface VisionApi extends ExchangeApi {
  setBlocker(id: number, positionCount: number): void;
  seesAny(): number;
  traceFloor(): number;
}

export type VisionModule = Exchange<VisionApi>;

export const loader = new WasmLoader(
  'fwgl/game',
  () => new URL('./fwgl-game.wasm', import.meta.url),
  exchangeWith<VisionApi>(start),
);
