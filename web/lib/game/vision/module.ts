// The wasm module of engine/ai/vision, whose functions are in bindings/systems/game.cpp.
import { FwglError } from 'fwgl';
import start from '#glue/game';
import type { ExchangeApi } from '../../native/api.js';
import type { Exchange } from '../../native/exchange.js';
import type { WasmSource } from '../../native/wasm.js';
import { startModule } from '../../systems/index.js';

interface VisionApi extends ExchangeApi {
  setBlocker(id: number, positionCount: number): void;
  seesAny(): number;
  paintFloor(): number;
}

export type VisionModule = Exchange<VisionApi>;

let running: VisionModule | undefined;
let starting: Promise<void> | undefined;

/** It can be called again, and retried after a failure or a fault. */
export function startVision(wasm: WasmSource = new URL('./fwgl-game.wasm', import.meta.url)): Promise<void> {
  const forget = (): void => {
    running = starting = undefined;
  };
  starting ??= startModule<VisionApi>(start, wasm, forget).then(
    (module) => {
      running = module;
    },
    (error: unknown) => {
      forget();
      throw error;
    },
  );
  return starting;
}

export function visionModule(): VisionModule {
  if (running) return running;
  throw new FwglError('NOT_INITIALIZED', "Vision is not ready. Import init from 'fwgl/game', and await init() first.");
}
