import { retireImages, unlessOutOfMemory } from '../assets/idle-images.js';
import type { GraphNode } from '../graph/graph-node.js';
import { imagesOf } from '../graph/images.js';
import { materials } from './materials/material.js';
import { shaders } from './materials/shader.js';
import { textures } from './materials/texture.js';

/** Disposes a scene or a model, and then evicts from the engine's memory the images that only it was using. */
export function disposeWithImages(top: GraphNode, dispose: () => void): void {
  const images = top.disposed ? [] : unlessOutOfMemory(() => imagesOf(top));
  dispose();
  if (images?.length) unlessOutOfMemory(() => retireImages(images, [textures, shaders], materials));
}
