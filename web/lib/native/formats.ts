// The formats module, fetched on first use. bindings/formats/formats.cpp says why each job has its own instance.
import { FwglError, loadPart } from '../errors.js';
import type { FormatsApi } from './api.js';
import { Exchange, maxMemoryBytes } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

/** For glTF, this loads the smaller fwgl-gltf.wasm, and falls back to fwgl-formats.wasm if a site lacks that. */
function loaderOf(wasm?: WasmSource) {
  const start = async (source: WasmSource, glue: 'formatsGlue' | 'gltfGlue') => {
    const [script, module] = await Promise.all([loadPart(import('#part/formats-glue')), compile(source)]);
    return [script[glue], module] as const;
  };
  const whole = once(() => start(wasm ?? new URL('./fwgl-formats.wasm', import.meta.url), 'formatsGlue'));
  const gltf = once(() => start(new URL('./fwgl-gltf.wasm', import.meta.url), 'gltfGlue').catch(whole));
  return (onlyGltf: boolean) => (onlyGltf && !wasm ? gltf() : whole());
}

let load = loaderOf();
let maxMemory = maxMemoryBytes;
let lastStart: Promise<unknown> = Promise.resolve();
let shared: Promise<Exchange<FormatsApi>> | undefined;

export function configureFormats(wasm: WasmSource | undefined, memoryLimit: number): void {
  load = loaderOf(wasm);
  maxMemory = memoryLimit;
  shared = undefined;
}

/** Downloads the module in parallel with the file that will need it. Errors are left for `startFormats` to report. */
export function prefetchFormats(onlyGltf: boolean): void {
  load(onlyGltf).catch(() => {});
}

/** The readers validate their input, so a trap can only mean that an allocation failed. */
function stopped(cause: unknown): FwglError {
  return new FwglError(
    'OUT_OF_MEMORY',
    'The file could not be read or written within the memory that the engine may take.',
    {
      cause,
    },
  );
}

export async function startFormats(onlyGltf = false): Promise<Exchange<FormatsApi>> {
  const [glue, module] = await load(onlyGltf);
  // Instances start one at a time, so that a small file's can be collected before the next is created.
  const started = lastStart.then(() => Exchange.start<FormatsApi>(glue, module, stopped, maxMemory));
  lastStart = started.then(
    () => {},
    () => {},
  );
  return started;
}

const sharedMilliseconds = 100;

/**
 * Runs a job that takes one call, such as decoding an image. Jobs that come close together share an instance, since
 * each instance takes megabytes. If a job fails, its instance is discarded.
 */
export async function withSharedFormats<T>(job: (formats: Exchange<FormatsApi>) => T): Promise<T> {
  for (;;) {
    shared ??= startShared();
    const own = shared;
    try {
      const formats = await own;
      if (shared === own) return job(formats);
    } catch (error) {
      if (shared === own) shared = undefined;
      throw error;
    }
  }
}

function startShared(): Promise<Exchange<FormatsApi>> {
  const own = startFormats();
  const expire = () => {
    if (shared === own) shared = undefined;
  };
  // The timer must not keep Node running.
  const expireLater = () => (setTimeout(expire, sharedMilliseconds) as unknown as { unref?(): void }).unref?.();
  own.then(expireLater, () => {});
  return own;
}
