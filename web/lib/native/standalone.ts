// What `init` was told about the standalone modules: those that read and write files, and have no scene.
import { maxMemoryBytes } from './exchange.js';
import { compile, once, type WasmSource } from './wasm.js';

export const standalone: {
  maxMemory: number;
  /** Compiles fwgl-formats.wasm, if the program has said where it is. */
  compileFormats?: () => Promise<WebAssembly.Module>;
  /** The URL of a wasm file that the program has given. The others may be beside it. */
  neighbour?: URL;
} = { maxMemory: maxMemoryBytes };

export function configureStandalone(
  formats: WasmSource | undefined,
  neighbour: URL | undefined,
  maxMemory: number,
): void {
  Object.assign(standalone, { maxMemory, neighbour, compileFormats: formats && once(() => compile(formats)) });
}

/** Compiles a wasm file from beside the package's script, or else from beside the one that `init` was given. */
export function packagedWasm(name: string, find: () => URL): () => Promise<WebAssembly.Module> {
  return once(() =>
    compile(find()).catch((error) => {
      if (!standalone.neighbour) throw error;
      return compile(new URL(`fwgl-${name}.wasm`, standalone.neighbour));
    }),
  );
}
