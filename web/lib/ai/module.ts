// The learners' wasm module, whose functions are in bindings/systems/ai.cpp.
import type { WasmSource } from 'fwgl';
import start from '#glue/ai';
import type { ExchangeApi } from '../native/api.js';
import type { Exchange } from '../native/exchange.js';
import { exchangeWith, WasmLoader } from '../systems/index.js';

interface Api extends ExchangeApi {
  argumentsAddress(): number;
  create(actionCount: number, seed: number): number;
  destroy(handle: number): void;
  addFeature(handle: number, valueCount: number): void;
  configure(handle: number, method: number): void;
  observe(handle: number, action: number, reward: number, hasNextState: number, nextAction: number): number;
  choose(handle: number, isLimited: number, wantsBest: number): number;
  readUtilities(handle: number): void;
  knows(handle: number, action: number): number;
  teach(handle: number, action: number): void;
  clear(handle: number): void;
  openMemory(handle: number): number;
  closeMemory(): void;
  replaceMemory(handle: number): void;
  checksum(): number;
}

export const maxActions = 256;
/** The offset of each argument list in `LearnerModule.lists`. */
export const [stateAt, nextStateAt, actionsAt] = [0, 64, 128];

export class LearnerModule {
  readonly exchange: Exchange<Api>;
  readonly api: Api;
  #lists: Float64Array = new Float64Array(0);

  constructor(exchange: Exchange<Api>) {
    this.exchange = exchange;
    this.api = exchange.api;
  }

  get isLost(): boolean {
    return loader.instance !== this;
  }

  /** Get it again after each call: growing the memory detaches old views. */
  get lists(): Float64Array {
    if (this.#lists.length === 0) this.#lists = this.numbersAt(this.api.argumentsAddress(), actionsAt + maxActions);
    return this.#lists;
  }

  numbersAt(address: number, count: number): Float64Array {
    return new Float64Array(this.exchange.bytesAt(address, 0).buffer, address, count);
  }
}

export const loader: WasmLoader<LearnerModule> = new WasmLoader(
  'fwgl/ai',
  () => new URL('./fwgl-ai.wasm', import.meta.url),
  async (module, onTrap) => new LearnerModule(await exchangeWith<Api>(start)(module, onTrap)),
);

/**
 * Loads the learners' wasm, without the 3D engine. It can be called again, and retried after a failure.
 * @param options - `wasm` says where fwgl-ai.wasm is, if it is not beside the script.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  await loader.start(options);
}
