// Calls a wasm module, and passes data through its memory. bindings/exchange.hpp explains the calling convention.
import { type ErrorCode, FwglError, messageOf } from '../errors.js';
import type { ExchangeApi } from './api.js';
import { checkScript, type Glue, instantiate, startError } from './wasm.js';

export type StartModule = Glue<Record<string, unknown>> & { buildId?: string };

type Bound = (a?: number, b?: number, c?: number, d?: number, e?: number) => number;

const pageBytes = 65536;
/** The memory limits that the modules are linked with. */
export const minMemoryBytes = 2 ** 21;
export const maxMemoryBytes = 2 ** 31;

/** More than the static data of any side module. tests/lib/package.test.js checks that. */
const maxPartData = 2 ** 17;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** A file that a module has written. Its pieces are views of the module's memory. */
export interface Written {
  warnings: FwglError[];
  pieces: Uint8Array[];
}

/** Reads a copy of the outbox: numbers and strings, in the order that they were written. */
export class Answer {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }

  number(): number {
    this.#at += 8;
    return this.#view.getFloat64(this.#at - 8, true);
  }

  text(): string {
    const length = this.number();
    this.#at += length;
    return decoder.decode(this.#bytes.subarray(this.#at - length, this.#at));
  }

  /** Reads a count, and then that many items. */
  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }

  /** Reads items until the end. */
  rest<T>(read: () => T): T[] {
    const items: T[] = [];
    while (!this.finished) items.push(read());
    return items;
  }

  warnings(): FwglError[] {
    return this.list(() => new FwglError(this.text() as ErrorCode, this.text()));
  }

  get finished(): boolean {
    return this.#at >= this.#bytes.length;
  }
}

export class Exchange<Api extends ExchangeApi> {
  /** The module's bound functions, wrapped so that a failure throws. */
  readonly api = {} as Api;
  readonly exports: Record<string, unknown>;
  readonly #memory: WebAssembly.Memory;
  readonly #onTrap: (cause: unknown) => FwglError;
  readonly #scratchAddress: number;
  #scratch = new Float64Array(0);

  /** @param onTrap - Returns the error to throw after a trap, which leaves the module unusable. */
  static async start<Api extends ExchangeApi>(
    start: StartModule,
    module: WebAssembly.Module,
    onTrap: (cause: unknown) => FwglError,
    maxMemory: number = maxMemoryBytes,
  ): Promise<Exchange<Api>> {
    checkScript(module, start.buildId);
    try {
      const memory = new WebAssembly.Memory({
        initial: minMemoryBytes / pageBytes,
        maximum: Math.floor(maxMemory / pageBytes),
      });
      const exports = await instantiate(start, module, memory);
      return new Exchange(exports, memory, onTrap);
    } catch (cause) {
      throw startError(cause, 'fwgl');
    }
  }

  private constructor(
    exports: Record<string, unknown>,
    memory: WebAssembly.Memory,
    onTrap: (cause: unknown) => FwglError,
  ) {
    this.exports = exports;
    this.#memory = memory;
    this.#onTrap = onTrap;
    this.#guardBoundFunctions();
    this.#scratchAddress = this.api.scratchAddress();
  }

  #guardBoundFunctions(): void {
    const api = this.api as unknown as Record<string, Bound>;
    for (const [name, value] of Object.entries(this.exports)) {
      if (typeof value === 'function') api[name] ??= this.#guard(value as Bound);
    }
  }

  #guard(bound: Bound): Bound {
    // Wasm would convert `undefined` to NaN too, but on a slower path.
    return (a = Number.NaN, b = Number.NaN, c = Number.NaN, d = Number.NaN, e = Number.NaN) => {
      let result: number;
      try {
        result = bound(a, b, c, d, e);
      } catch (cause) {
        throw this.#onTrap(cause);
      }
      if (Number.isNaN(result)) throw this.takeError();
      return result;
    };
  }

  /** Links a side module, whose bound functions then join {@link api}. */
  link(part: WebAssembly.Module): void {
    // Emscripten's loader does not check its allocation, so this throws first if there is no room.
    this.api.openInbox(maxPartData);
    this.api.openInbox(0);
    try {
      (this.exports.loadWebAssemblyModule as (part: WebAssembly.Module, flags: object) => void)(part, {});
    } catch (cause) {
      throw new FwglError('INVALID_WASM', `A part of the engine is some other file (${messageOf(cause)}).`, { cause });
    }
    this.#guardBoundFunctions();
  }

  /** The scratch array. Get it again after each call, since growing the memory detaches old views. */
  get scratch(): Float64Array {
    if (this.#scratch.length === 0) this.#scratch = new Float64Array(this.#memory.buffer, this.#scratchAddress, 16);
    return this.#scratch;
  }

  /** A view of the module's memory, valid until the next call. */
  bytesAt(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address, length);
  }

  /** Fills the inbox for the next call. */
  sendBytes(...parts: (Uint8Array | Uint8ClampedArray)[]): void {
    this.sendPieces(parts);
  }

  sendPieces(parts: (Uint8Array | Uint8ClampedArray)[]): void {
    let address = this.api.openInbox(totalLength(parts));
    for (const part of parts) {
      this.bytesAt(address, part.length).set(part);
      address += part.length;
    }
  }

  sendText(text: string): void {
    // For a name or a colour, the encoder's call and its new buffer would cost more than all the rest.
    if (text.length > 32 || /[^ -~]/.test(text)) {
      this.sendBytes(encodeText(text));
      return;
    }
    const bytes = this.bytesAt(this.api.openInbox(text.length), text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  }

  /** The lists go in the inbox, and their lengths in the scratch array. */
  sendLists(lists: ArrayLike<number>[]): void {
    let address = this.api.openInbox(totalLength(lists) * 8);
    lists.forEach((list, i) => {
      new Float64Array(this.#memory.buffer, address, list.length).set(list);
      address += list.length * 8;
      this.scratch[i] = list.length;
    });
  }

  /** Takes the last call's outbox. */
  receive(): Answer {
    const address = this.api.openOutbox();
    const bytes = this.bytesAt(address, this.scratch[0]).slice();
    this.api.closeOutbox();
    return new Answer(bytes);
  }

  receiveWritten(): Written {
    const answer = this.receive();
    return { warnings: answer.warnings(), pieces: answer.list(() => this.bytesAt(answer.number(), answer.number())) };
  }

  takeError(): FwglError {
    this.api.openError();
    const text = (at: number) => decoder.decode(this.bytesAt(this.scratch[at], this.scratch[at + 1]));
    return new FwglError(text(0) as ErrorCode, text(2));
  }
}

function totalLength(lists: ArrayLike<number>[]): number {
  return lists.reduce((sum, list) => sum + list.length, 0);
}
