// Fetches, compiles and instantiates a game system's own wasm module. It does not need the engine.
import { FwglError, type WasmSource } from 'fwgl';
import { messageOf, wrongValue } from '../errors.js';
import type { ExchangeApi } from '../native/api.js';
import type { Exchange, StartModule } from '../native/exchange.js';
import { startError } from '../native/wasm.js';
import { isRecord } from '../values/checks.js';
import { runtime } from './runtime.js';

/** @param onTrap - Drops the instance, whose memory a trap has left corrupt, and returns the error to throw. */
type Instantiate<T> = (module: WebAssembly.Module, onTrap: (cause: unknown) => FwglError) => Promise<T>;

/** Instantiates one of the modules that cmake/systems.cmake builds. */
export function exchangeWith<Api extends ExchangeApi>(glue: StartModule): Instantiate<Exchange<Api>> {
  return (module, onTrap) => runtime.Exchange.start<Api>(glue, module, onTrap);
}

export class WasmLoader<T> {
  /** Undefined until it has started, and again after a trap. */
  instance: T | undefined;
  readonly #entry: string;
  readonly #defaultUrl: () => URL;
  readonly #instantiate: Instantiate<T>;
  /** Kept after a trap, so that a restart need not be told again where the file is. */
  #compiled: WebAssembly.Module | undefined;
  #starting: Promise<T> | undefined;

  /**
   * @param entry - The entry point, such as 'fwgl/physics', for messages.
   * @param defaultUrl - Must spell out `new URL('./NAME.wasm', import.meta.url)`, which is what bundlers look for.
   */
  constructor(entry: string, defaultUrl: () => URL, instantiate: Instantiate<T>) {
    this.#entry = entry;
    this.#defaultUrl = defaultUrl;
    this.#instantiate = instantiate;
  }

  /** Every call shares the first one's instance, unless that has failed or trapped. */
  async start(options?: { wasm?: WasmSource }): Promise<T> {
    if (!isRecord(options ?? {}) || options instanceof URL)
      throw wrongValue("init's options", 'an object such as { wasm: url }', options);
    this.#starting ??= this.#load(options?.wasm).catch((error: unknown) => {
      this.#starting = this.#compiled = undefined;
      throw error;
    });
    return this.#starting;
  }

  /** Another instance, with a memory of its own, which is freed when it is garbage-collected. */
  async startUnshared(): Promise<T> {
    await this.start();
    return this.#create(this.#compiled as WebAssembly.Module);
  }

  get(): T {
    if (this.instance) return this.instance;
    const mend = `First import { init } from '${this.#entry}', and await init().`;
    throw new FwglError('NOT_INITIALIZED', `${this.#entry} has not started. ${mend}`);
  }

  /** Discards the instance after a trap. The next `start` makes a new one. */
  drop(): void {
    this.instance = this.#starting = undefined;
  }

  async #load(wasm: WasmSource | undefined): Promise<T> {
    this.#compiled ??= await runtime.compile(wasm ?? this.#defaultUrl(), this.#entry);
    this.instance = await this.#create(this.#compiled);
    return this.instance;
  }

  async #create(module: WebAssembly.Module): Promise<T> {
    let created: T | undefined;
    try {
      created = await this.#instantiate(module, (cause) => {
        if (created && created === this.instance) this.drop();
        const message = `${this.#entry} stopped on a fault (${messageOf(cause)}). Call its init() again.`;
        return new FwglError('ENGINE_LOST', message, { cause });
      });
      return created;
    } catch (cause) {
      throw startError(cause, this.#entry);
    }
  }
}
