// The second wasm module, fetched on first use. bindings/formats/formats.cpp says why each job has its own instance.
import { FwglError, loadPart } from '../errors.js';
import type { FormatsApi } from './api.js';
import { Exchange, maxMemoryBytes } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

/** A page that reads only glTF needs only that reader. A site that serves just the whole module gets that. */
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

/** So that it comes beside the file that will need it. A failure is met again when it is used. */
export function prefetchFormats(onlyGltf: boolean): void {
  load(onlyGltf).catch(() => {});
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

export async function startFormats(onlyGltf = false): Promise<Exchange<FormatsApi>> {
  const [glue, module] = await load(onlyGltf);
  // One at a time, so that a small file's instance is garbage by the time that the next is made.
  const started = lastStart.then(() => Exchange.start<FormatsApi>(glue, module, maxMemory, stopped));
  lastStart = started.then(
    () => {},
    () => {},
  );
  return started;
}

const sharedMilliseconds = 100;

/**
 * For a job that is over in one call, as decoding an image is. Those that come close together share an instance, since
 * each takes megabytes. One that fails takes the instance with it.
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
