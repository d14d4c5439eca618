import type { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';
import { loadNamedImage } from './images.js';

/** What a reader made, and the further files that it needs. See engine/formats/loaded.hpp. */
export interface Loaded {
  root: Handle;
  isVart: boolean;
  warnings: FwglError[];
  textures: { texture: Handle; source: string }[];
  models: { node: Handle; line: number; source: string }[];
}

export function receiveLoaded(): Loaded {
  const answer = engine.receive();
  return {
    root: answer.number(),
    isVart: answer.number() === 1,
    warnings: answer.warnings(),
    textures: answer.list(() => ({ texture: answer.number(), source: answer.text() })),
    models: answer.list(() => ({ node: answer.number(), line: answer.number(), source: answer.text() })),
  };
}

export function startTextures(loaded: Loaded, base: URL, arePaths: boolean): void {
  for (const { texture, source } of loaded.textures) loadNamedImage(texture, source, base, arePaths);
}

export function discard(loaded: Loaded): void {
  if (isRunning()) native.destroyNode(loaded.root);
}
