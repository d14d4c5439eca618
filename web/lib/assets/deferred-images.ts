// Images that only a model's other material variants show. They are neither fetched nor decoded until they are needed.
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { isImageAlive } from './image-jobs.js';

/** One of an image request's flags, as in engine/formats/document/load_result.hpp. */
export const isDeferred = 256;

const deferred = new Map<Handle, () => void>();

export function deferImage(image: Handle, start: () => void): void {
  deferred.set(image, start);
}

/** Does nothing unless the image has been deferred. */
export function resumeImage(image: Handle): void {
  const start = deferred.get(image);
  deferred.delete(image);
  start?.();
}

/** Starts those that a subtree shows, and forgets those that have been freed. */
export function resumeImagesOf(top: Handle): void {
  for (const image of deferred.keys()) if (!isImageAlive(image)) deferred.delete(image);
  if (deferred.size === 0) return;
  native.listImages(top);
  const answer = engine.receive();
  answer.rest(() => answer.number()).forEach(resumeImage);
}
