// The one running engine, and its start.
import startEngine from '#glue/engine';
import { hasWebGl2 } from '../canvases.js';
import { FwglError, messageOf, wrongValue } from '../errors.js';
import { locate } from '../files.js';
import { platform } from '../platform.js';
import type { EngineApi, GlLayer, HotApi } from './api.js';
import { Exchange, maxMemoryBytes, minMemoryBytes } from './exchange.js';
import { configureFormats } from './formats.js';
import { allParts, companions, compileMain, compilePart, embeddedPart, type Part } from './parts.js';
import { isAddress, once, type WasmSource } from './wasm.js';

/**
 * For {@link init}.
 * @public
 */
export interface InitOptions {
  /** `fwgl.wasm`, which is the whole engine. By default its parts are fetched from beside the package's script, each when it is needed. */
  wasm?: WasmSource;
  /** `fwgl-formats.wasm`, which is fetched when a model first needs it. By default it is found beside `wasm`. */
  formatsWasm?: WasmSource;
  /** The most bytes that the engine may take, from 2 MiB to the default of 2 GiB. */
  maxMemory?: number;
  /** With `'cpu'`, canvases are drawn without WebGL2, as they are anyway where there is none. */
  renderer?: 'auto' | 'cpu';
}

/** Stands in for the engine while there is none: any use of it throws. */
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

let linkers = new Map<Part, () => Promise<void>>();
let linked = new Set<Part>();
let starting: Promise<void> | undefined;
let running = false;
let runs = 0;

/** Finalizers and late loads ask this first, since they have nobody to throw to. */
export function isRunning(): boolean {
  return running;
}

/** For a loader, which would otherwise fetch its file before it found that there is no engine. */
export function checkStarted(): void {
  native.scratchAddress();
}

export function hasEnginePart(part: Part): boolean {
  checkStarted();
  return linked.has(part);
}

function link(part: Part): Promise<unknown> {
  return Promise.all([part, companions[part]].map((each) => each && linkers.get(each)?.()));
}

/** Comes before any call of a function that is in the part. */
export async function loadEnginePart(part: Part): Promise<void> {
  checkStarted();
  await link(part);
}

/** So that it comes beside the file that will need it. A failure is met again when it is used. */
export function prefetchEnginePart(part: Part): void {
  checkStarted();
  loadEnginePart(part).catch(() => {});
}

export function glLayer(): GlLayer {
  return engine.exports.GL as GlLayer;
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
  // Asking starts the browser's GPU process, which may as well happen during the download.
  usesCpu = renderer === 'cpu' || !hasWebGl2();
  const main = await compiling;
  const started = await Exchange.start<EngineApi>(startEngine, main, limit, lose);
  if (!started.api.startRun)
    throw new FwglError('INVALID_WASM', "This wasm file is not the engine's: init needs fwgl.wasm.");
  started.api.startRun(runs++);
  const parts = new Set<Part>();
  const linkerOf = (part: Part) =>
    once(async () => {
      started.link(await compilePart(main, part));
      parts.add(part);
    });
  linked = parts;
  linkers = new Map(allParts.map((part) => [part, linkerOf(part)]));
  const isNeededNow = (part: Part) => !platform.defersParts || embeddedPart(main, part) || (part === 'cpu' && usesCpu);
  await Promise.all(allParts.filter(isNeededNow).map(link));
  const folder = isAddress(wasm) && !/^(data|blob):/.test(String(wasm)) ? locate(wasm) : undefined;
  configureFormats(formatsWasm ?? (folder && new URL('fwgl-formats.wasm', folder)), limit);

  engine = started;
  native = started.api;
  // An object of its own, small and never changed, is what lets a JavaScript engine call wasm directly.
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
 * What {@link memoryUse} gives.
 * @public
 */
export interface MemoryUse {
  /** In use inside the engine. */
  bytes: number;
  /** Taken from the browser. It never shrinks. */
  heapBytes: number;
  /** Those that are alive, in a scene or not. Scenes themselves are not counted. */
  nodes: number;
  /** Equal geometry is kept once, however many nodes have it. */
  meshes: number;
  /** Those that a node or the program still holds. */
  materials: number;
  /** A {@link Shader} counts as one too. */
  textures: number;
  /** Textures of one address share one. */
  images: number;
}

/**
 * What the engine holds now, in all scenes and outside them. It takes time, so it is for finding leaks.
 * @public
 */
export function memoryUse(): MemoryUse {
  native.countMemory();
  const [bytes, heapBytes, nodes, meshes, materials, textures, images] = engine.scratch;
  return { bytes, heapBytes, nodes, meshes, materials, textures, images };
}
