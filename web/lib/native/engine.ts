// Starts the engine, and holds its single instance.
import startEngine from '#glue/engine';
import { hasWebGl2 } from '../canvases.js';
import { FwglError, messageOf, wrongValue } from '../errors.js';
import { locate } from '../files.js';
import type { EngineApi, GlLayer, HotApi } from './api.js';
import { Exchange, maxMemoryBytes, minMemoryBytes } from './exchange.js';
import { compileMain, type Part, PartLinker, prefetchParts, startingParts } from './parts.js';
import { configureStandalone } from './standalone.js';
import { isAddress, type WasmSource } from './wasm.js';

/**
 * For {@link init}.
 * @public
 */
export interface InitOptions {
  /**
   * `fwgl.wasm`, the whole engine in one file. By default the engine's parts are fetched on demand, from the same
   * folder as the package's script.
   */
  wasm?: WasmSource;
  /**
   * `fwgl-formats.wasm`, which is fetched when a model first needs it. By default it is in the same folder as `wasm`.
   */
  formatsWasm?: WasmSource;
  /** The engine's memory limit in bytes, from 2 MiB to the default of 2 GiB. */
  maxMemory?: number;
  /** `'cpu'` forces the software renderer, which is otherwise used only where WebGL2 is missing. */
  renderer?: 'auto' | 'cpu';
}

/** A placeholder for an engine that is not running. Any use of it throws. */
function absent<T extends object>(why: () => FwglError): T {
  return new Proxy({} as T, {
    get() {
      throw why();
    },
  });
}

const notStarted = () =>
  new FwglError('NOT_INITIALIZED', 'The engine has not started: put `await init()` before any other use of fwgl.');

export let engine: Exchange<EngineApi> = absent(notStarted);
export let native: EngineApi = absent(notStarted);
export let hot: HotApi = absent(notStarted);

/** Whether canvases are drawn without WebGL2. */
export let usesCpu = false;

let parts: PartLinker;
let starting: Promise<void> | undefined;
let running = false;
let runs = 0;

/** Finalizers and loads that finish late check this first, since nothing would catch their errors. */
export function isRunning(): boolean {
  return running;
}

/** Throws unless the engine is running. Loaders call it so as to fail before they fetch anything. */
export function checkStarted(): void {
  native.scratchAddress();
}

export function hasEnginePart(part: Part): boolean {
  checkStarted();
  return parts.has(part);
}

/** Fetches and links a part. Await it before calling any of the part's functions. */
export async function loadEnginePart(part: Part): Promise<void> {
  checkStarted();
  await parts.load(part);
}

/** Downloads a part in parallel with the file that will need it. Errors are left for `loadEnginePart` to report. */
export function prefetchEnginePart(part: Part): void {
  checkStarted();
  loadEnginePart(part).catch(() => {});
}

export function glLayer(): GlLayer {
  return engine.exports.GL as GlLayer;
}

const lossListeners = new Set<(error: FwglError) => void>();

/** For settling whatever waits on the engine. Returns a function that removes the listener. */
export function onEngineLost(listener: (error: FwglError) => void): () => void {
  lossListeners.add(listener);
  return () => void lossListeners.delete(listener);
}

function lose(cause: unknown): FwglError {
  const lost = () =>
    new FwglError(
      'ENGINE_LOST',
      `The engine stopped on a fault (${messageOf(cause)}). Call init() again, then make the scenes anew.`,
      { cause },
    );
  engine = absent(lost);
  native = absent(lost);
  hot = absent(lost);
  running = false;
  starting = undefined;
  for (const listener of lossListeners) queueMicrotask(() => listener(lost()));
  return lost();
}

async function start(options: InitOptions): Promise<void> {
  if (typeof options !== 'object' || options === null || options instanceof URL || ArrayBuffer.isView(options)) {
    throw wrongValue("init's argument", 'options such as { wasm }', options);
  }
  const { wasm, formatsWasm, maxMemory = maxMemoryBytes, renderer = 'auto' } = options;
  if (!(maxMemory >= minMemoryBytes))
    throw wrongValue('maxMemory', `a number of bytes, at least ${minMemoryBytes}`, maxMemory);
  const limit = Math.min(maxMemory, maxMemoryBytes);
  if (renderer !== 'auto' && renderer !== 'cpu') throw wrongValue('renderer', "'auto' or 'cpu'", renderer);
  const compiling = compileMain(wasm);
  // Testing for WebGL2 starts the browser's GPU process, so it is best done during the download.
  usesCpu = renderer === 'cpu' || !hasWebGl2();
  const firstParts = startingParts(usesCpu);
  if (wasm == null) prefetchParts(firstParts);
  const main = await compiling;
  const started = await Exchange.start<EngineApi>(startEngine, main, lose, limit);
  if (!started.api.startRun)
    throw new FwglError('INVALID_WASM', "This wasm file is not the engine's: init needs fwgl.wasm.");
  started.api.startRun(runs++);
  parts = new PartLinker(main, (part) => started.link(part));
  await parts.start(firstParts);
  const given = [wasm, formatsWasm].map((each) =>
    isAddress(each) && !/^(data|blob):/.test(String(each)) ? locate(each) : undefined,
  );
  configureStandalone(formatsWasm ?? (given[0] && new URL('fwgl-formats.wasm', given[0])), given[1] ?? given[0], limit);

  engine = started;
  native = started.api;
  // JavaScript engines call wasm directly only through a small object that never changes.
  hot = Object.fromEntries(
    Object.entries(started.exports).filter(([name]) => name.startsWith('_')),
  ) as unknown as HotApi;
  running = true;
}

/**
 * Starts the engine. Call it once before anything else. Further calls wait for the same engine and ignore their
 * options, unless the start failed or the engine was lost, in which case they try again.
 * @public
 */
export function init(options: InitOptions = {}): Promise<void> {
  starting ??= start(options).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/**
 * The result of {@link memoryUse}.
 * @public
 */
export interface MemoryUse {
  /** The bytes in use inside the engine. */
  bytes: number;
  /** The size of the engine's wasm memory, which never shrinks. */
  heapBytes: number;
  /** Live nodes, whether in a scene or not. Scenes themselves are not counted. */
  nodes: number;
  /** Distinct meshes. Identical geometry is stored once, however many nodes use it. */
  meshes: number;
  /** Materials that a node or the program still holds. */
  materials: number;
  /** Textures. A {@link Shader} counts as one too. */
  textures: number;
  /** Images. Textures with the same URL share one. */
  images: number;
}

/**
 * Counts what the engine has allocated, inside scenes and outside them. It is slow, and is meant for finding leaks.
 * @public
 */
export function memoryUse(): MemoryUse {
  native.countMemory();
  const [bytes, heapBytes, nodes, meshes, materials, textures, images] = engine.scratch;
  return { bytes, heapBytes, nodes, meshes, materials, textures, images };
}
