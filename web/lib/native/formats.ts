// The second wasm module, fetched on first use. bindings/formats.cpp says why each job has its own instance.
import { FwglError, loadPart } from '../errors.js';
import type { FormatsApi } from './api.js';
import { Exchange, mostMemory } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

export function loadModelReaders(): Promise<typeof import('#part/formats')> {
  return loadPart(import('#part/formats'));
}

function loaderOf(wasm?: WasmSource) {
  return once(() =>
    Promise.all([loadModelReaders(), compile(wasm ?? new URL('./fwgl-formats.wasm', import.meta.url))]),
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
