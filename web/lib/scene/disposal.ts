import type { Branch } from './branch.js';
import { retireImages, unlessOutOfMemory } from './idle-images.js';
import { materials } from './material.js';
import { imagesOf } from './scene-state.js';
import { shaders } from './shader.js';
import { textures } from './texture.js';

/** Disposes a scene or a model, and then lets go of the images that only it was using. */
export function disposeWithImages(top: Branch, dispose: () => void): void {
  const images = top.disposed ? [] : unlessOutOfMemory(() => imagesOf(top));
  dispose();
  if (images?.length) unlessOutOfMemory(() => retireImages(images, [textures, shaders], materials));
}
