/**
 * Reads FBX, COLLADA, 3DS, X, LWO, B3D, MS3D, MD2 and Ogre models, with Assimp. The loaders of `fwgl` fetch this
 * themselves when a file needs it, so import it only to fetch it early, or to say where its wasm file is.
 * @packageDocumentation
 */

import type { WasmSource } from 'fwgl';
import startAssimp from '#glue/assimp';
import { FwglError, messageOf } from '../errors.js';
import { compile, instantiate, once } from '../native/wasm.js';

/** Options for {@link init}. */
export interface ImportOptions {
  /** `fwgl-import.wasm`. By default it is found beside the package's script. */
  wasm?: WasmSource;
}

/** A file may name another that names a third. */
const maxRounds = 4;
const maxFiles = 64;

const compiled = once((wasm?: WasmSource) => compile(wasm ?? new URL('./fwgl-import.wasm', import.meta.url)));

/** Fetches and compiles the importer. Further calls ignore their options, unless the first failed. */
export async function init(options: ImportOptions = {}): Promise<void> {
  await compiled(options?.wasm);
}

type Files = Map<string, Uint8Array | undefined>;

/**
 * Each try has an instance of its own, since Assimp traps on some files. Files that it asks for are added to `files`.
 */
async function convert(name: string, bytes: Uint8Array, files: Files): Promise<Uint8Array | undefined> {
  const assimp = await instantiate(startAssimp, await compiled()).catch((cause) => {
    const hint = "The page's content security policy may lack 'unsafe-eval', which it needs.";
    throw new FwglError('INVALID_WASM', `Assimp could not be started (${messageOf(cause)}). ${hint}`, { cause });
  });
  const exists = (path: string) => {
    if (!files.has(path) && files.size < maxFiles) files.set(path, undefined);
    return files.get(path) !== undefined;
  };
  try {
    const result = assimp.ConvertFile(name, 'glb2', bytes, exists, (path) => files.get(path));
    return result.IsSuccess() ? result.GetFile(0).GetContent() : undefined;
  } catch {
    return undefined;
  }
}

/** Assimp asks for some files in lower case. The model itself has their stems as they are spelt. */
function respell(path: string, bytes: Uint8Array): string {
  const text = new TextDecoder('latin1').decode(bytes);
  const stem = path.replace(/\.\w*$/, '');
  const at = text.toLowerCase().indexOf(`"${stem}"`);
  return at < 0 ? path : text.slice(at + 1, at + 1 + stem.length) + path.slice(stem.length);
}

/** @internal */
export async function toGlb(
  name: string,
  bytes: Uint8Array,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Uint8Array> {
  const files: Files = new Map();
  let glb: Uint8Array | undefined;
  for (let round = 0; round < maxRounds; round++) {
    const known = files.size;
    glb = await convert(name, bytes, files);
    const asked = [...files.keys()].slice(known);
    await Promise.all(asked.map(async (path) => files.set(path, await read(respell(path, bytes)))));
    if (!asked.some((path) => files.get(path))) break;
  }
  if (glb) return glb;
  throw new FwglError(
    'INVALID_MODEL',
    'Assimp, which reads this format, refuses it and gives no reason. It is damaged, or uses a version or a feature that Assimp lacks. Export the model as glTF.',
  );
}
