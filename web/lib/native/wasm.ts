import { FwglError, messageOf, wrongValue } from '../errors.js';
import { locate, nameOf, readBytes, request } from '../files.js';
import { outOfViteCache } from './vite.js';

/** A hash of the package's wasm files, from scripts/lib/build-id.mjs. */
declare const fwglBuildId: string;

/**
 * A wasm file: its address, its bytes, or the compiled module.
 * @public
 */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** The factory function that Emscripten's glue script exports. */
export type Glue<Exports> = (options: {
  wasmMemory?: WebAssembly.Memory;
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): object;
  print(text: string): void;
  printErr(text: string): void;
}) => Promise<Exports>;

function isOfBuild(module: WebAssembly.Module, buildId: string | undefined): boolean {
  return WebAssembly.Module.customSections(module, `fwgl ${buildId}`).length > 0;
}

/** The script that runs a module is not always the one that fetched it, so its release is checked too. */
export function checkScript(module: WebAssembly.Module, buildId: string | undefined): void {
  if (isOfBuild(module, buildId)) return;
  throw new FwglError('INVALID_WASM', "One of the package's scripts is of another release. Is it left in a cache?");
}

export function instantiate<Exports>(
  glue: Glue<Exports>,
  module: WebAssembly.Module,
  wasmMemory?: WebAssembly.Memory,
): Promise<Exports> {
  return new Promise((resolve, reject) => {
    checkScript(module, fwglBuildId);
    glue({
      wasmMemory,
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(module, imports)
          .then((instance) => done(instance, module))
          .catch(reject),
      // Emscripten also throws any error that it prints.
      print: () => {},
      printErr: () => {},
    }).then(resolve, reject);
  });
}

/** The error for a module that could not be instantiated. `entry` is the entry point that needs it. */
export function startError(cause: unknown, entry: string): FwglError {
  if (cause instanceof FwglError) return cause;
  if (cause instanceof RangeError)
    return new FwglError('OUT_OF_MEMORY', `There is no memory to start ${entry} (${cause.message}).`, { cause });
  const message = `This wasm file is not the one that goes with this version of ${entry} (${messageOf(cause)}).`;
  return new FwglError('INVALID_WASM', message, { cause });
}

/** Memoises an async function: all calls share the first one's promise. After a failure, the next call tries again. */
export function once<Arguments extends unknown[], T>(
  work: (...given: Arguments) => Promise<T>,
): (...given: Arguments) => Promise<T> {
  let result: Promise<T> | undefined;
  return (...given) => {
    result ??= work(...given).catch((error: unknown) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}

export function isAddress(source: unknown): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

/**
 * Compiles one of the package's wasm files. A file from another release is refused, since it could fail in any way.
 * @param entry - The entry point that needs it, for error messages.
 */
export async function compile(source: WasmSource, entry = 'fwgl'): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === 'undefined')
    throw new FwglError('INVALID_WASM', 'This browser has no WebAssembly, or has it turned off.');
  let url = isAddress(source) ? locate(source) : undefined;
  // Outside Vite's server nothing is awaited first, so the download has begun when this returns to its caller.
  const moved = url && outOfViteCache(url);
  if (moved) url = await moved;
  const module = await (url ? compileFile(url) : compileGiven(source));
  if (isOfBuild(module, fwglBuildId)) return module;
  if (url?.protocol.startsWith('http')) {
    // The build id in the URL bypasses any stale copy in the browser's cache or a CDN's.
    const uncached = new URL(url);
    uncached.searchParams.set('build', fwglBuildId);
    const fresh = await compileFile(uncached).catch(() => module);
    if (isOfBuild(fresh, fwglBuildId)) return fresh;
  }
  throw new FwglError(
    'INVALID_WASM',
    `${url ? nameOf(url) : givenName} is not the one that goes with this version of ${entry}. Take the scripts and the wasm files from the same package.`,
  );
}

const givenName = 'The wasm given to init';

async function compileGiven(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer) return compileBytes(new Uint8Array(source), givenName);
  if (!ArrayBuffer.isView(source)) throw wrongValue("init's wasm", 'an address, bytes or a WebAssembly.Module', source);
  return compileBytes(new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength), givenName);
}

/** Fetches the file only once, whatever its Content-Type. Streaming compilation needs `application/wasm`. */
async function compileFile(url: URL): Promise<WebAssembly.Module> {
  if (url.protocol === 'file:') return compileBytes(await readBytes(url), nameOf(url));
  const response = await request(url);
  if (response.headers.get('content-type') === 'application/wasm')
    return explained(WebAssembly.compileStreaming(response), nameOf(url));
  return compileBytes(new Uint8Array(await explained(response.arrayBuffer(), nameOf(url))), nameOf(url));
}

function compileBytes(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<WebAssembly.Module> {
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  if (start.startsWith('\0asm')) return explained(WebAssembly.compile(bytes), name);
  const found = start.trimStart().startsWith('<')
    ? 'an HTML page, which many servers send in place of a missing file'
    : 'some other file';
  throw new FwglError(
    'INVALID_WASM',
    `${name} is not WebAssembly but ${found}. Serve the package's wasm files beside its script, or say where they are with init({ wasm }).`,
  );
}

async function explained<T>(work: Promise<T>, name: string): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    const message = messageOf(cause);
    const hint = /3c 21|3c 68/.test(message)
      ? 'It is an HTML page, not WebAssembly'
      : "It may be damaged; the browser may lack wasm SIMD; or the page's content security policy may lack 'wasm-unsafe-eval'";
    throw new FwglError('INVALID_WASM', `${name} could not be compiled. ${hint}. (${message})`, { cause });
  }
}
