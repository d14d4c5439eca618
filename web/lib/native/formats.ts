// The second wasm module, fetched on first use. bindings/formats.cpp says why each job has its own instance.
import { FwglError, loadPart } from '../errors.js';
import { platform } from '../platform.js';
import type { FormatsApi } from './api.js';
import { Exchange, mostMemory } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

export function loadModelReaders(): Promise<typeof import('#part/formats')> {
  return loadPart(import('#part/formats'));
}

/** A page that reads only glTF needs only that reader. A site that serves just the whole module gets that. */
function loaderOf(wasm?: WasmSource) {
  const start = async (source: WasmSource, glue: 'formatsGlue' | 'gltfGlue') => {
    const [script, module] = await Promise.all([loadModelReaders(), compile(source)]);
    return [script[glue], module] as const;
  };
  const whole = once(() => start(wasm ?? new URL('./fwgl-formats.wasm', import.meta.url), 'formatsGlue'));
  const gltf = once(() => start(new URL('./fwgl-gltf.wasm', import.meta.url), 'gltfGlue').catch(whole));
  return (onlyGltf: boolean) => (onlyGltf && !wasm && platform.fetchesParts ? gltf() : whole());
}

let load = loaderOf();
let maxMemory = mostMemory;

export function configureFormats(wasm: WasmSource | undefined, memoryLimit: number): void {
  load = loaderOf(wasm);
  maxMemory = memoryLimit;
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
  return Exchange.start(glue, module, maxMemory, stopped);
}
