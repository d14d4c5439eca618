import type { Stage } from './live-scene.js';

/** Draws a component again after each change to the scene. */
export function useRevision(stage: Stage): number {
  return stage.revision.value;
}
