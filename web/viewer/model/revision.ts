import type { LiveScene } from './live-scene.js';

/** Draws a component again after each change to the scene. */
export function useRevision(live: LiveScene): number {
  return live.revision.value;
}
