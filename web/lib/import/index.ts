/**
 * Reads COLLADA, 3DS, X, LWO, B3D, MS3D, MD2 and Ogre models, with Assimp. The loaders of `fwgl` fetch this
 * themselves when a file needs it, so import it only to fetch it early, or to say where its wasm file is.
 * @packageDocumentation
 */

import type { WasmSource } from 'fwgl';
import { compile, once } from '../native/wasm.js';

/** Options for {@link init}. */
export interface ImportOptions {
  /** `fwgl-import.wasm`. By default it is found beside the package's script. */
  wasm?: WasmSource;
}

/** @internal */
export const compiled = once((wasm?: WasmSource) => compile(wasm ?? new URL('./fwgl-import.wasm', import.meta.url)));

/** Fetches and compiles the importer. Further calls ignore their options, unless the first failed. */
export async function init(options: ImportOptions = {}): Promise<void> {
  await compiled(options?.wasm);
}
