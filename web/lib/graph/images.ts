// The images that a subtree uses, and waiting for them to load.

import { recoverHeldImages } from '../assets/held-images.js';
import { isLoading, onImagesSettled, settledOrReleased } from '../assets/image-jobs.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { pauseForCollection } from '../native/pressure.js';
import { WeakList } from '../values/weak-list.js';
import { type GraphNode, isAlive } from './graph-node.js';

export function imagesOf(top: GraphNode): Handle[] {
  native.listImages(top._handle);
  const answer = engine.receive();
  return answer.rest(() => answer.number());
}

/** Resolves when none of the subtree's images is loading, or it has been disposed meanwhile. */
export async function imagesSettled(top: GraphNode): Promise<void> {
  if (pauseForCollection() && !top.disposed) {
    await pauseForCollection();
    if (!isAlive(top)) return;
  }
  for (;;) {
    recoverHeldImages();
    const waiting = imagesOf(top).filter(isLoading);
    if (waiting.length === 0) return;
    await settledOrReleased(waiting);
    if (!isAlive(top)) return;
  }
}

interface ImageWatcher {
  readonly scene: GraphNode;
  /** One of the scene's images has arrived or failed. */
  onImageSettled(): void;
}

const watchers = new WeakList<ImageWatcher>();

/** The watcher is held weakly. */
export function watchImages(watcher: ImageWatcher): void {
  watchers.add(watcher);
}

onImagesSettled((settled) => {
  for (const watcher of watchers.items()) {
    const { scene } = watcher;
    if (isAlive(scene) && imagesOf(scene).some((image) => settled.has(image))) watcher.onImageSettled();
  }
});
