import { decodeEmbedded, loadNamedImage } from '../assets/images.js';
import type { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Load } from './load.js';

/** What a reader made, and the further files that it needs. See engine/formats/document/load_result.hpp. */
export interface Loaded {
  root: Handle;
  nodeCount: number;
  isVart: boolean;
  animates: boolean;
  hasSystemComponents: boolean;
  lacksShapeBuilder: boolean;
  isAction: boolean;
  warnings: FwglError[];
  images: { texture: Handle; source: string; flags: number; isPath: boolean }[];
  models: { line: number; source: string; inMetres?: boolean }[];
}

export function receiveLoaded(): Loaded {
  const answer = engine.receive();
  return {
    root: answer.number(),
    nodeCount: answer.number(),
    isVart: answer.number() === 1,
    animates: answer.number() === 1,
    hasSystemComponents: answer.number() === 1,
    lacksShapeBuilder: answer.number() === 1,
    isAction: answer.number() === 1,
    warnings: answer.warnings(),
    images: answer.list(() => ({
      texture: answer.number(),
      source: answer.text(),
      flags: answer.number(),
      isPath: answer.number() === 1,
    })),
    models: answer.list(() => {
      const [line, source, hasUnits, inMetres] = [answer.number(), answer.text(), answer.number(), answer.number()];
      return { line, source, inMetres: hasUnits ? inMetres === 1 : undefined };
    }),
  };
}

export function startImages(loaded: Loaded, findBase: () => URL, load: Load): void {
  let base: URL | undefined;
  for (const { texture, source, flags, isPath } of loaded.images) {
    base ??= findBase();
    const image = native.getTextureImage(texture);
    if (image) decodeEmbedded(image, source, base, flags);
    else loadNamedImage(texture, source, base, isPath, flags, load.readTexture);
  }
}
