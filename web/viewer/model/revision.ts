import type { LiveScene } from './live-scene.js';

/** Re-renders a component after each change to the scene. */
export function useRevision(live: LiveScene): number {
  return live.revision.value;
}
