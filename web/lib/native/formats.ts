// The second wasm module, fetched on first use. bindings/formats.cpp says why each job has its own instance.
import { FwglError, messageOf } from '../errors.js';
import type { FormatsApi } from './api.js';
import { Exchange, mostMemory, type StartModule } from './exchange.js';
import { compile, type WasmSource } from './wasm.js';

let source: WasmSource | undefined;
let maxMemory = mostMemory;
let loading: Promise<[{ default: StartModule }, WebAssembly.Module]> | undefined;

export function configureFormats(wasm: WasmSource | undefined, memoryLimit: number): void {
  source = wasm;
  maxMemory = memoryLimit;
  loading = undefined;
}

async function load(): Promise<[{ default: StartModule }, WebAssembly.Module]> {
  loading ??= Promise.all([
    import('#glue/formats'),
    compile(source ?? new URL('./fwgl-formats.wasm', import.meta.url)),
  ]);
  try {
    return await loading;
  } catch (cause) {
    loading = undefined;
    if (cause instanceof FwglError) throw cause;
    throw new FwglError(
      'LOAD_FAILED',
      `The script for reading models and images could not be loaded (${messageOf(cause)}).`,
      { cause },
    );
  }
}

/** The readers check their input, so what is left to stop one is an allocation that cannot fail gracefully. */
function stopped(cause: unknown): FwglError {
  return new FwglError('OUT_OF_MEMORY', 'The file could not be read within the memory that the engine may take.', {
    cause,
  });
}

export async function startFormats(): Promise<Exchange<FormatsApi>> {
  const [glue, module] = await load();
  return Exchange.start(glue.default, module, maxMemory, stopped);
}
