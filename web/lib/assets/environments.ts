// Environment maps: the built-in one, and prefiltering ahead of the first draw.
import type { Handle } from '../native/api.js';
import { native } from '../native/engine.js';
import { platform } from '../platform.js';
import { yieldIfBusy } from '../time-slice.js';
import { isImageAlive, isLoading, track } from './image-jobs.js';

/** The source that names the built-in environment map, as in engine/scene/assets/studio_address.hpp. */
export const studio = 'studio';

/** Prefilters an image in short tasks, if it is a scene's environment map. A draw finishes whatever is left. */
export async function filterEnvironment(image: Handle, signal: AbortSignal): Promise<void> {
  if (!platform.isInteractive) return;
  do await yieldIfBusy();
  while (!signal.aborted && isImageAlive(image) && native.stepEnvironment(image));
}

/** The same for an image that has already loaded. `scene.ready()` waits for it. */
export function startFiltering(image: Handle): void {
  if (!platform.isInteractive || isLoading(image) || native.describeImage(image) !== 1) return;
  track(image, { name: 'The environment map', subject: 'Texture', run: (signal) => filterEnvironment(image, signal) });
}
