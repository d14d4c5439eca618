import { FwglError, messageOf, wrongValue } from '../errors.js';
import { locate, nameOf, readBytes, request } from '../files.js';

/**
 * A wasm file: its address, its bytes, or the compiled module.
 * @public
 */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** The function that Emscripten's JavaScript exports. */
export type Glue<Exports> = (options: {
  wasmMemory?: WebAssembly.Memory;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  print(text: string): void;
  printErr(text: string): void;
}) => Promise<Exports>;

export function instantiate<Exports>(
  glue: Glue<Exports>,
  module: WebAssembly.Module,
  wasmMemory?: WebAssembly.Memory,
  onInstance?: (instance: WebAssembly.Instance) => void,
): Promise<Exports> {
  return new Promise((resolve, reject) => {
    glue({
      wasmMemory,
      instantiateWasm: (imports, done) =>
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            onInstance?.(instance);
            done(instance);
          })
          .catch(reject),
      // Whatever matters of what it would print is thrown too.
      print: () => {},
      printErr: () => {},
    }).then(resolve, reject);
  });
}

/** Every call waits for the work of the first, unless that has failed. */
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

/** With one fetch, whatever type the server gives the file. */
export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === 'undefined')
    throw new FwglError('INVALID_WASM', 'This browser has no WebAssembly, or has it turned off.');
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer) return compileBytes(new Uint8Array(source), 'The wasm given to init');
  if (ArrayBuffer.isView(source)) {
    return compileBytes(
      new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength),
      'The wasm given to init',
    );
  }
  if (!isAddress(source)) throw wrongValue("init's wasm", 'an address, bytes or a WebAssembly.Module', source);

  const url = locate(source);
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
