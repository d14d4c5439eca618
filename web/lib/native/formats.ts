// The second wasm module, fetched on first use. bindings/formats.cpp says why each job has its own instance.
import { FwglError, messageOf } from '../errors.js';
import type { FormatsApi } from './api.js';
import { Exchange, mostMemory } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

/** For a script of the package that is fetched on first use. */
export function loadPart<T>(part: Promise<T>): Promise<T> {
  return part.catch((cause) => {
    const message = `A script of the fwgl package could not be loaded (${messageOf(cause)}).`;
    throw new FwglError('LOAD_FAILED', message, { cause });
  });
}

function loaderOf(wasm?: WasmSource) {
  return once(() =>
    Promise.all([loadPart(import('#glue/formats')), compile(wasm ?? new URL('./fwgl-formats.wasm', import.meta.url))]),
  );
}

let load = loaderOf();
let maxMemory = mostMemory;

export function configureFormats(wasm: WasmSource | undefined, memoryLimit: number): void {
  load = loaderOf(wasm);
  maxMemory = memoryLimit;
}

/** So that it comes beside the file that will need it. A failure is met again when it is used. */
export function prefetchFormats(): void {
  load().catch(() => {});
}

/** The readers check their input, so what is left to stop one is an allocation that cannot fail gracefully. */
function stopped(cause: unknown): FwglError {
  return new FwglError(
    'OUT_OF_MEMORY',
    'The file could not be read or written within the memory that the engine may take.',
    {
      cause,
    },
  );
}

export async function startFormats(): Promise<Exchange<FormatsApi>> {
  const [glue, module] = await load();
  return Exchange.start(glue.default, module, maxMemory, stopped);
}
